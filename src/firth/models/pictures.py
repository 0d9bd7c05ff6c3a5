"""The numbers behind a map and a heat map, for both the plots and the explorer."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from firth.engines.arrays import Array
from firth.errors import InputError
from firth.models.base import Model
from firth.models.svd import SvdModel
from firth.models.vectors import Vectors
from firth.settings import Reweighting
from firth.weighting.association import associations

MAX_HEAT_WORDS, MAX_MAP_WORDS = 30, 200
# A map is laid out on a page of this size, on which a label is 1 high and a letter about 0.6 wide.
MAP_WIDTH, MAP_HEIGHT, _LETTER, _LONGEST_LABEL = 36.0, 26.0, 0.6, 20
# A label this near to a point seems to name it.
_BESIDE = 0.8


class Place(NamedTuple):
    """A word's point on the page, and the middle of a label that keeps clear of the others.

    A line from the point to the label's edge shows that they belong together.
    """

    word: str
    x: float
    y: float
    label: str
    label_x: float
    label_y: float
    edge_x: float
    edge_y: float


def word_map(model: Vectors, words: Sequence[str], width: float = MAP_WIDTH) -> list[Place]:
    """The words' unit vectors on their own first two principal components."""
    words = _some(words, MAX_MAP_WORDS, "A map")
    vectors = np.array([model.space.direction(word) for word in words], np.float64)
    left, values, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    points = np.pad(left * values, ((0, 0), (0, 1)))[:, :2]
    points *= np.where(points[0] > 0, -1, 1)
    points -= (points.min(axis=0) + points.max(axis=0)) / 2
    page = np.array([width, MAP_HEIGHT])
    # One scale for both directions keeps distances comparable.
    points = page / 2 + points / max((np.ptp(points, axis=0) / (page - [7, 4])).max(), 1e-6)
    labels = [shortened(word) for word in words]
    middles = spread_labels(points, labels, page)
    reach = _sizes_of(labels) / 2
    ends = np.hstack([middles, points.clip(middles - reach, middles + reach)])
    parts = zip(words, points.tolist(), labels, ends.tolist(), strict=True)
    return [Place(word, x, y, label, *end) for word, (x, y), label, end in parts]


def shortened(word: str, most: int = _LONGEST_LABEL) -> str:
    word = "".join(letter if letter.isprintable() else " " for letter in word)
    return word if len(word) <= most else word[: most - 1] + "\u2026"


def _sizes_of(labels: Sequence[str]) -> Array:
    return np.array([[_LETTER * len(label), 1.05] for label in labels])


def spread_labels(points: Array, labels: Sequence[str], page: Array) -> Array:
    """Each label in turn takes the nearest spot that covers least, and is by no other point."""
    sizes = _sizes_of(labels)
    angles = np.arange(8) * np.pi / 4
    compass = np.round(np.column_stack([np.cos(angles), np.sin(angles)]))
    gaps = np.repeat([0.45, 1.2, 2.2, 3.2], len(compass))[:, None]
    boxes, extents = points, np.full_like(points, 0.5)
    for point, size in zip(points, sizes, strict=True):
        spots = point + np.tile(compass, (4, 1)) * (size / 2 + gaps)
        spots = spots.clip(size / 2, page - size / 2)
        overlaps = ((size + extents) / 2 - np.abs(spots[:, None] - boxes)).clip(0).prod(axis=2)
        apart = np.linalg.norm((np.abs(spots[:, None] - points) - size / 2).clip(0), axis=2)
        rivals = ((apart < _BESIDE) & (points != point).any(axis=1)).sum(axis=1)
        spot = spots[np.argmin(overlaps.sum(axis=1) + 0.02 * gaps[:, 0] + 0.05 * rivals)]
        boxes, extents = np.vstack([boxes, spot]), np.vstack([extents, size])
    return boxes[len(points) :]


def heat(model: Model, words: Sequence[str], contexts: Sequence[str]) -> dict[str, Array]:
    """The chosen cells at each stage that the model has, by the stage's title."""
    counts = model.stored.need_counts("a heat map").counts
    words, contexts = (_some(each, MAX_HEAT_WORDS, "A heat map") for each in (words, contexts))
    rows = [model.vocabulary.row(word) for word in words]
    columns = np.array([counts.stored.main.contexts.row(context) for context in contexts])
    panels = {title: np.zeros((len(rows), len(columns))) for title in ("Counts", "PPMI")}
    for at, row in enumerate(rows):
        cells = counts.stored.main.cells.row(row)
        for panel, measure in zip(panels.values(), ("count", "ppmi"), strict=True):
            dense = np.zeros(len(counts.contexts))
            dense[cells.indices] = associations(counts, cells, measure)
            panel[at] = dense[columns]
    if isinstance(model, SvdModel):
        if Reweighting.pick(model.settings) != Reweighting():
            panels["The model's table"] = model._weighted_rows("a heat map").columns(columns)[rows]
        panels[f"Rank-{model.dim} reconstruction"] = model.reconstruct(words, contexts)
    return panels


def shades(cells: Array) -> Array:
    """From -1 to 1. They are square roots, so that one large cell does not leave the rest white."""
    return np.asarray(np.sign(cells) * np.sqrt(np.abs(cells) / (np.abs(cells).max() or 1)))


def _some(words: Sequence[str], most: int, what: str) -> Sequence[str]:
    if not 1 <= len(words) <= most:
        raise InputError(f"{what} takes 1 to {most} words, and {len(words):,} were given.")
    return words
