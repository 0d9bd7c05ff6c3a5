"""Look at a command's output folder before the work, and guard what it holds."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.opening import describe
from firth.cli.output import print_json, say
from firth.cli.progress import meter
from firth.engines.progress import Progress
from firth.errors import StorageError, plural

replacing_input = click.option(
    "--force", is_flag=True, help="Save over an input, even if some of it is lost."
)


@contextmanager
def saving(output: Path, kind: str, read: Iterable[Any]) -> Iterator[Path]:
    """Give the folder beside the output. Counts that are spooled there are not copied.

    If the output is among the paths that are `read`, a change by another command stops the save.
    """
    from firth.storage.replacing import claiming
    from firth.storage.saving import DESTINATION, check_destination, nearest_existing

    beside = nearest_existing(check_destination(output))
    token = DESTINATION.set(beside)
    try:
        with claiming(output, kind, read=_is_among(output, read)):
            yield beside
    finally:
        DESTINATION.reset(token)


def make_and_save(
    make: Callable[..., Any],
    options: dict[str, Any],
    output: Path,
    kind: str,
    read: Iterable[Any] = (),
    first: str = "Starting",
) -> Any:
    """Call `make` with the options that were typed, and a meter."""
    with saving(output, kind, read) as beside, meter(first) as progress:
        made = make(progress=progress, **{"temp_dir": beside} | flags.typed(options))
        progress(Progress("Saving", 0, None))
        made.save(output)
    return made


def refuse_to_lose(output: Path, inputs: Iterable[Any], kept: str, force: bool) -> None:
    """Refuse to save over an input, unless the result keeps all that a folder of its kind holds.

    `kept` names those kinds.
    """
    from firth.storage.replacing import describe_contents, manifest_at

    held = manifest_at(output) if _is_among(output, inputs) else {}
    if held and held.get("kind") not in kept.split() and not force:
        raise StorageError(
            f"{output} is also an input, and saving there would lose some of it: "
            f"{describe_contents(held)}. Choose another output, or pass --force."
        )


def _is_among(output: Path, paths: Iterable[Any]) -> bool:
    from firth.storage.replacing import place_of

    return place_of(output) in {place_of(path) for path in paths if path is not None}


def report_saved(
    path: Path, made: "firth.Model | firth.Counts | firth.Index", as_json: bool
) -> None:
    if as_json:
        print_json(describe(path))
        return
    words = plural(len(made), "word")
    if isinstance(made, firth.Counts):
        size = plural(made.stored.main.cells.nnz, "cell")
    else:
        size = plural(made.dim, "dimension")
    if isinstance(made, firth.Index):
        say(f"Saved {path}: {plural(len(made.ids), 'document')}, {words} and {size}.")
    else:
        source = f", from {plural(made.corpus['tokens'], 'token')}" if made.corpus else ""
        say(f"Saved {path}: {words} and {size}{source}.")
