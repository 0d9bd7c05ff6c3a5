"""Plots of a model."""

from collections.abc import Iterable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from firth.api.load import as_model
from firth.data.vocabulary import distinct_words
from firth.errors import InputError
from firth.models import pictures
from firth.models.base import Model
from firth.models.glove import GloveModel
from firth.models.svd import SvdModel
from firth.models.vectors import as_pairs
from firth.plot.figures import BLUE, GREY, ORANGE, Canvas, Given

_NEIGHBOURS = 20


def spectrum(model: Model, *, ax: Given = None) -> Figure:
    """The singular values, and the explained variance at each rank."""
    if not isinstance(model := as_model(model, "A plot"), SvdModel):
        raise InputError("Only a model made by an SVD has singular values.")
    left, right = (canvas := Canvas(ax, (9, 3.4), 2, 2)).panels
    ranks, squares = np.arange(1, model.dim + 1), np.square(model.singular_values)
    _curve(left, ranks, model.singular_values, "dimension", "singular value")
    kept = 100 * model.energy * squares.cumsum() / squares.sum()
    _curve(right, ranks, kept, "dimensions kept", "explained variance (%)")
    return canvas.figure


def cost(model: Model, *, ax: Given = None) -> Figure:
    """GloVe's cost in each epoch."""
    if not isinstance(model := as_model(model, "A plot"), GloveModel):
        raise InputError("Only a model made with --method=glove has a cost for each epoch.")
    (axes,) = (canvas := Canvas(ax, (5.5, 3.4))).panels
    _curve(axes, range(1, len(model.costs) + 1), model.costs, "epoch", "cost")
    return canvas.figure


def word_map(model: Model, words: str | Iterable[str], *, ax: Given = None) -> Figure:
    """Words on their own first two principal components. One word is shown among its neighbours."""
    model, named = as_model(model, "A plot"), distinct_words(words)
    around = [found.word for found in model.similar(named, _NEIGHBOURS)] if len(named) == 1 else []
    (axes,) = (canvas := Canvas(ax, (7.2, 5.2))).panels
    for place in pictures.word_map(model, [*named, *around]):
        colour = ORANGE if around and place.word in named else BLUE
        axes.plot([place.x, place.edge_x], [place.y, place.edge_y], color=GREY, linewidth=0.5)
        axes.plot(place.x, place.y, "o", color=colour, markersize=5)
        axes.text(*place[4:6], place.label, ha="center", va="center", size=11, parse_math=False)
    axes.set(xlim=(0, pictures.MAP_WIDTH), ylim=(pictures.MAP_HEIGHT, 0), aspect="equal")
    axes.set_axis_off()
    return canvas.figure


def axis(
    model: Model,
    pairs: Iterable[Sequence[str]],
    words: str | Iterable[str] | None = None,
    *,
    ax: Given = None,
) -> Figure:
    """Words along an axis, as `model.axis` scores them."""
    ends = as_pairs(pairs)
    found = as_model(model, "A plot").axis(ends, words)
    if not 1 <= len(found) <= pictures.MAX_MAP_WORDS:
        raise InputError(f"The plot of an axis takes 1 to {pictures.MAX_MAP_WORDS} words.")
    (axes,) = (canvas := Canvas(ax, (6, 1 + 0.26 * len(found)))).panels
    places, scores = range(len(found)), [each.score for each in found]
    axes.barh(places, scores, 0.65, color=[BLUE if score > 0 else ORANGE for score in scores])
    axes.set_yticks(places, [pictures.shortened(each.word) for each in found], parse_math=False)
    low, high = (
        pictures.shortened(", ".join(dict.fromkeys(side))) for side in zip(*ends, strict=True)
    )
    axes.set_xlabel(f"{low}  \u2190  cosine  \u2192  {high}", parse_math=False)
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.margins(y=0.02)
    return canvas.figure


def heat_map(
    model: Model,
    words: str | Iterable[str],
    contexts: str | Iterable[str] | None = None,
    *,
    ax: Given = None,
) -> Figure:
    """Cells as counts, as PPMI and, for an SVD, in the model's table and its reconstruction."""
    rows = distinct_words(words)
    columns = rows if contexts is None else distinct_words(contexts)
    panels = pictures.heat(as_model(model, "A plot"), rows, columns)
    across = 3 if len(panels) == 3 else 2
    down = -(-len(panels) // across)
    size = across * (1.9 + 0.5 * len(columns)), down * (1.3 + 0.36 * len(rows))
    canvas = Canvas(ax, size, len(panels), across)
    for axes, (title, cells) in zip(canvas.panels, panels.items(), strict=True):
        shades = pictures.shades(cells)
        axes.imshow(shades, cmap="RdBu", vmin=-1.15, vmax=1.15, aspect="auto")
        for (row, column), value in np.ndenumerate(cells):
            text = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.1f}" if value else "0"
            colour = "white" if abs(shades[row, column]) > 0.6 else "black"
            axes.text(column, row, text, ha="center", va="center", size=8, color=colour)
        above, beside = ([*map(pictures.shortened, each)] for each in (columns, rows))
        axes.set_xticks(range(len(above)), above, rotation=40, ha="right", parse_math=False)
        axes.set_yticks(range(len(beside)), beside, parse_math=False)
        axes.set_title(title)
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0)
    return canvas.figure


def _curve(axes: Axes, x: Iterable[float], y: Iterable[float], across: str, up: str) -> None:
    points = list(x)
    axes.plot(points, list(y), "o-" if len(points) <= 40 else "-", color=BLUE, markersize=4)
    axes.set(xlabel=across, ylabel=up, ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.grid(axis="y", alpha=0.3)
