"""`firth plot`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import axes, flags
from firth.cli.opening import asked_words, model_argument, model_at
from firth.cli.output import say
from firth.cli.repeats import RefusingRepeats
from firth.cli.studies import picture_file

_OPENING = "use", "max_words", "encoding", "encoding_errors"


@click.group(cls=RefusingRepeats)
def plot() -> None:
    """Draw a model, as a PNG, SVG or PDF file."""


def _plot(name: str, *options: Callable[[Any], Any]) -> Callable[[Callable[..., Any]], None]:
    """Make a command of a function that returns the figure."""

    def register(draw: Callable[..., Any]) -> None:
        @plot.command(name, help=draw.__doc__)
        @flags.all_of(model_argument, *options, flags.output("FILE"), flags.force, flags.opening)
        def run(path: Path, output: Path, force: bool, **given: Any) -> None:
            write = picture_file(output, force)
            how = {key: given.pop(key) for key in _OPENING}
            if name in ("spectrum", "heat-map", "cost"):
                flags.warn_of_typed(["use"], "on this plot")
            model = model_at(path, **how)
            if "words" in given:
                given["words"] = asked_words(model, given["words"], given.pop("words_file"))
            write(draw(model, **given))
            say(f"Wrote {output}.")

    return register


@_plot("spectrum")
def _spectrum(model: "firth.Model") -> Any:
    """The singular values, and the explained variance at each rank."""
    return firth.plot.spectrum(model)


@_plot(
    "heat-map",
    flags.words,
    click.option(
        "--context", type=flags.word, multiple=True, help="A column.  [default: the words]"
    ),
    click.option("--dim", type=int, help="The rank of the reconstruction.  [default: the model's]"),
)
def _heat_map(
    model: "firth.Model", words: list[str], context: tuple[str, ...], dim: int | None
) -> Any:
    """Chosen words as counts, PPMI and the reconstruction."""
    if dim is not None and isinstance(model, firth.SvdModel):
        model = model.truncate(dim)
    else:
        flags.warn_of_typed(["dim"], "unless the SVD made the model")
    return firth.plot.heat_map(model, words, context or None)


@_plot("word-map", flags.words)
def _word_map(model: "firth.Model", words: list[str]) -> Any:
    """Words in two dimensions, or one word among its neighbours."""
    return firth.plot.word_map(model, words)


@_plot("axis", flags.words, axes.as_pairs("pair", "--pair", required=True))
def _axis(model: "firth.Model", words: list[str], pair: tuple[tuple[str, str], ...]) -> Any:
    """Words along an axis."""
    return firth.plot.axis(model, pair, words or None)


@_plot("cost")
def _cost(model: "firth.Model") -> Any:
    """GloVe's cost in each epoch."""
    return firth.plot.cost(model)
