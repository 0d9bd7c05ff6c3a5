"""What `train` does unless told otherwise. Unlike the stages' defaults, this may improve."""

import math
from typing import Any

from firth.data.tokenizer import Tokenizer
from firth.settings import (
    Counting,
    DocumentCounting,
    Fitting,
    Lsa,
    Method,
    Phrasing,
    Reading,
    Reweighting,
    Settings,
    Spelling,
    TermWeighting,
    Truncation,
)

COUNTING: tuple[type[Settings], ...] = (Reading, Tokenizer, Phrasing, Counting)

GROUPS: dict[str, tuple[type[Settings], ...]] = {
    "svd": (*COUNTING, Reweighting, Truncation, Spelling),
    "glove": (*COUNTING, Fitting),
}

RECIPES: dict[str, dict[str, Any]] = {
    "svd": {
        "window": 10,
        "weighting": "harmonic",
        "adjacent": True,
        "measure": "soft",
        "subsample": 1e-5,
        "alpha": 0.6,
        "adjacent_weight": 0.7,
        "row_power": 0.1,
    },
    "glove": {"window": 10, "weighting": "harmonic", "x_max": 10.0},
}
# Under this, two samples of one kind of text agree on few of even common words' neighbours.
FEW_TOKENS = 200_000

DOCUMENT_COUNTING: tuple[type[Settings], ...] = (Reading, Tokenizer, DocumentCounting)
INDEXING = (*DOCUMENT_COUNTING, TermWeighting, Lsa)
INDEX_RECIPE: dict[str, Any] = {"scheme": "log-entropy", "unit_length": True, "power": 0.5}

DEFAULT_METHOD = Method.method


def supported_dim(tokens: int | None) -> int:
    """Past about this many, a text's dimensions are mostly noise."""
    return 300 if tokens is None else min(max(25 * round(math.sqrt(tokens) / 110), 25), 300)


def usual_power(dim: int, tokens: int | None) -> float:
    """The more of the dimensions are weak ones, the less they should weigh."""
    return round(min(max(0.4 + 0.15 * math.log(dim / supported_dim(tokens)), 0.25), 0.8), 2)
