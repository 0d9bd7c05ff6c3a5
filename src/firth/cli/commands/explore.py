"""`firth explore`."""

from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.opening import held_at, model_argument, model_at, quoted
from firth.cli.output import say
from firth.settings import flag
from firth.storage.urls import Name


@click.command()
@model_argument
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    show_default=True,
    help="0 is any free one.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@flags.quoted_corpus
@flags.opening
def explore(
    path: Path,
    port: int,
    no_browser: bool,
    corpus: tuple[Name, ...],
    column: tuple[str, ...],
    **how: Any,
) -> None:
    """Explore a model or an index in the browser.

    The page is served to this machine alone, and needs no network.
    """
    from firth.explorer.server import listen, serve
    from firth.explorer.views import Views

    with listen(port) as listener:
        held = held_at(path, **how)
        if not isinstance(held, firth.Model | firth.Index):
            held = model_at(path)
        text = quoted(held, corpus, column)
        typed = [
            str(part) for name, value in flags.typed(how).items() for part in (flag(name), value)
        ]
        views = Views(held, str(path), text, typed)
        address = "http://{}:{}/".format(*listener.getsockname())
        say(f"Exploring {path} at {address} (Ctrl-C stops it)")
        if not no_browser:
            import webbrowser
            from threading import Thread

            # A browser that runs in the terminal does not return until it is closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        serve(views, listener)
