"""Fit GloVe to counts, and open the models that a run starts from."""

import os
from typing import Any

from firth.api.load import as_model
from firth.api.signatures import takes
from firth.api.stages import as_counts
from firth.data.counts import Counts
from firth.engines.threads import Workers
from firth.errors import SettingError
from firth.models.base import Model
from firth.models.glove import GloveModel
from firth.settings import Given, GloveRun, Running, flag, keywords
from firth.storage.saving import check_destination
from firth.training.glove import GloveStart, fit_glove


@takes(keywords.GLOVE)
def glove(counts: Counts | Any, *, given: Given) -> GloveModel:
    """Fit GloVe vectors to counts.

    A run that is resumed gives the same bytes as one that never stopped.

    Args:
        counts: `Counts`, or a dense or sparse matrix of counts.

    Returns:
        A `GloveModel`.

    Example:
        >>> model = firth.glove(firth.count("corpus.txt"), x_max=10, epochs=5)
    """
    control = glove_start(given)
    options = given.resolve(control.inherited())
    with Workers.of(options[Running]) as workers:
        return fit_glove(as_counts(counts), options, control, workers)


def glove_start(given: Given) -> GloveStart:
    """Check the options that steer the run, and open the models that they name."""
    run = GloveRun.pick(given)
    init, resume, checkpoint = run.init, run.resume, run.checkpoint
    if init is not None and resume is not None:
        raise SettingError("--init starts a new run and --resume goes on with one. Give one.")
    if checkpoint is not None:
        check_destination(checkpoint)
    elif run.checkpoint_every != GloveRun.checkpoint_every:
        raise SettingError("--checkpoint-every needs --checkpoint, the folder to save in.")
    earlier = _opened("resume", resume)
    if earlier is not None and not isinstance(earlier, GloveModel):
        raise SettingError("--resume needs a GloVe model. To start from another, use --init.")
    return GloveStart(_opened("init", init), earlier, checkpoint, run.checkpoint_every)


def _opened(name: str, model: object) -> Model | None:
    if not isinstance(model, str | os.PathLike | Model | None):
        raise SettingError(f"{flag(name)} needs a model or its folder; it is {model!r:.60}.")
    return None if model is None else as_model(model, flag(name))
