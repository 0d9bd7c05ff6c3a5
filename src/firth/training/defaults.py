"""What `train` does about each setting that its caller does not give."""

from collections.abc import Mapping
from typing import Any

from firth.data.counts import Counts
from firth.data.tokens import original_tokens
from firth.settings import Denoising, Method, Options, Truncation
from firth.settings.recipes import RECIPES, supported_dim, usual_power

BY_SIZE = ("dim", "denoise", "power")


def settle_defaults(
    given: Mapping[str, Any], like: dict[str, Any], counts: Counts | None = None
) -> dict[str, Any]:
    """The values that the `given` settings are laid over. The rest keep their textbook values.

    `like` has the settings of a model to follow. Without `counts`, those that depend on the text
    are still left out.
    """
    chosen = Method.pick({**like, **given})
    # A setting that a model of this method does not record had its textbook value.
    tuned = chosen.recipe == "tuned" and like.get("method") != chosen.method
    values = (RECIPES[chosen.method] if tuned else {}) | like
    if given.get("adjacent") and not values.get("adjacent_weight"):
        values["adjacent_weight"] = RECIPES["svd"]["adjacent_weight"]
    if "vocab" in given:
        values.pop("min_count", None)
    if "power" in given:
        # It says how dimensions are weighed, in place of a model's way.
        values.pop("denoise", None)
    if counts is None:
        return values
    if not counts.corpus:
        # These need the words' frequencies in a text.
        values |= {"subsample": 0, "row_power": 0}
    if tuned:
        known = {**values, **given}
        wanted = ("dim",) if "power" in known else BY_SIZE
        values |= sized(Options(known), counts, tuple(name for name in wanted if name not in known))
    return values


def sized(options: Options, counts: Counts, names: tuple[str, ...]) -> dict[str, Any]:
    """The values of `names` that suit the size of the text, beside the other `options`."""
    tokens = original_tokens(counts.corpus)
    usual: dict[str, Any] = {}
    if "dim" in names:
        usual["dim"] = supported_dim(tokens or None)
    if "denoise" in names:
        usual["denoise"] = float(counts.stored.of_windows)
    if "power" in names:
        options = options.changed(**usual)
        power = usual_power(options[Truncation].dim, tokens or None)
        usual["power"] = 0.0 if options[Denoising].denoise else power
    return usual
