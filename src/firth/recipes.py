"""What `train` does unless told otherwise. Unlike the stages' defaults, this may improve."""

from typing import Any

from firth.settings import (
    Counting,
    DocumentCounting,
    Fitting,
    Lsa,
    Reading,
    Reweighting,
    Settings,
    TermWeighting,
    Truncation,
)
from firth.tokenizer import Tokenizer

COUNTING: tuple[type[Settings], ...] = (Reading, Tokenizer, Counting)

GROUPS: dict[str, tuple[type[Settings], ...]] = {
    "svd": (*COUNTING, Reweighting, Truncation),
    "glove": (*COUNTING, Fitting),
}

RECIPES: dict[str, dict[str, Any]] = {
    "svd": {"window": 5, "weighting": "linear", "subsample": 1e-5, "alpha": 0.75, "power": 0.35},
    "glove": {"window": 10, "weighting": "harmonic", "x_max": 10.0},
}

DOCUMENT_COUNTING: tuple[type[Settings], ...] = (Reading, Tokenizer, DocumentCounting)
INDEXING = (*DOCUMENT_COUNTING, TermWeighting, Lsa)
INDEX_RECIPE: dict[str, Any] = {"scheme": "log-entropy", "unit_length": True, "power": 0.5}

DEFAULT_METHOD = "svd"
