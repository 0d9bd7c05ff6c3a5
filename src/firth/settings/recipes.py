"""What `train` does unless told otherwise. Unlike the stages' defaults, this may improve."""

import math
from typing import Any

from firth.settings.counting import Counting, Phrasing
from firth.settings.declaring import Settings
from firth.settings.reading import Reading, Tokenizing

COUNTING: tuple[type[Settings], ...] = (Reading, Tokenizing, Phrasing, Counting)

RECIPES: dict[str, dict[str, Any]] = {
    "svd": {
        "window": 10,
        "weighting": "harmonic",
        "adjacent": True,
        "measure": "soft",
        "subsample": 1e-5,
        "alpha": 0.6,
        "adjacent_weight": 0.85,
        "row_power": 0.1,
        "core": 20_000,
    },
    "glove": {"window": 10, "weighting": "harmonic", "x_max": 10.0},
}

INDEX_RECIPE: dict[str, Any] = {
    "scheme": "log-entropy",
    "unit_length": True,
    "power": 0.5,
    "ranking": "hybrid",
}


def supported_dim(tokens: int | None) -> int:
    """Past about this many, a text's dimensions are mostly noise."""
    return 300 if tokens is None else min(max(25 * round(math.sqrt(tokens) / 110), 25), 300)


def usual_power(dim: int, tokens: int | None) -> float:
    """The more of the dimensions are weak ones, the less they should weigh."""
    return round(min(max(0.42 + 0.15 * math.log(dim / supported_dim(tokens)), 0.25), 0.8), 2)
