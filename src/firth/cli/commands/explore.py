"""`firth explore`."""

from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags, studies
from firth.cli.opening import held_at, model_argument, model_at, quoted
from firth.cli.output import say
from firth.settings import keywords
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
@flags.of(keywords.EXPLORE)
@studies.groups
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

    The page is served to this machine alone, and needs no network. With --corpus and --by, a word's
    page has its rate, its neighbours and its lean in each group.
    """
    from firth.explorer.query import as_flags
    from firth.explorer.server import listen, make_server
    from firth.explorer.views import Views

    grouping = flags.typed({n: how.pop(n) for n in (*keywords.EXPLORE.options, "breaks", "groups")})
    if not (corpus and grouping.keys() & {"by", "fields"}):
        flags.warn_of_typed(grouping, "without --by or --fields" if corpus else "without --corpus")
        grouping = {}
    with listen(port) as listener:
        held = held_at(path, **how)
        if not isinstance(held, firth.Model | firth.Index):
            held = model_at(path)
        text = quoted(held, corpus, column)
        server = make_server(Views(held, str(path), text, as_flags(flags.typed(how)), grouping))
        address = "http://{}:{}/".format(*listener.getsockname())
        say(f"Exploring {path} at {address} (Ctrl-C stops it)")
        if not no_browser:
            import webbrowser
            from threading import Thread

            # A browser that runs in the terminal does not return until it is closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run([listener])
