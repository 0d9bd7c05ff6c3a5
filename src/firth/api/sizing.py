"""The settings of an SVD model that follow the size of its text, in training and in updates."""

from firth.data.counts import Counts
from firth.data.tokens import original_tokens
from firth.models.base import Model
from firth.settings import Denoising, Options, Truncation
from firth.settings.recipes import MOST_DENOISED_TOKENS, RECIPES, supported_dim, usual_power


def left_to_size(options: Options) -> tuple[str, ...]:
    """The names of those that nobody set. A power that is set takes the place of denoising."""
    names = ("dim",) if options.is_set("power") else ("dim", "denoise", "power")
    return tuple(name for name in names if not options.is_set(name))


def following_size(model: Model) -> tuple[str, ...]:
    """The names of those that a model chose itself.

    A model that does not record them is judged by whether it has the values that it would choose.
    """
    if model._by_size is not None:
        return model._by_size
    settings, counts = model.settings, model.counts
    if counts is None or settings.get("measure") != RECIPES["svd"]["measure"]:
        return ()
    if sized(Options(settings), counts, ("dim",))[Truncation].dim != settings["dim"]:
        return ()
    usual = sized(Options(settings), counts, every := ("dim", "denoise", "power"))
    weighing = usual[Denoising].denoise, usual[Truncation].power
    return every if weighing == (settings.get("denoise", 0), settings["power"]) else ("dim",)


def sized(options: Options, counts: Counts, names: tuple[str, ...]) -> Options:
    """Give these settings the values that suit the text of `counts`."""
    tokens = original_tokens(counts.corpus)
    if "dim" in names:
        options = options.changed(dim=supported_dim(tokens or None))
    if "denoise" in names:
        options = options.changed(
            denoise=float(counts._of_windows and tokens <= MOST_DENOISED_TOKENS)
        )
    if "power" in names:
        usual = usual_power(options[Truncation].dim, tokens or None)
        options = options.changed(power=0.0 if options[Denoising].denoise else usual)
    return options
