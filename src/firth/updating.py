"""Add new text to a model."""

import os
from typing import Any, Unpack

from firth.counts import Counts
from firth.errors import InputError, SettingError
from firth.fitting import Control, fit
from firth.loading import load_model
from firth.merging import combine, refuse_differences
from firth.models.base import Model
from firth.models.rotation import rotation_onto, shared_rows
from firth.models.svd_model import SvdModel
from firth.options import Corpus, UpdateOptions, accept
from firth.pipeline import Pipeline
from firth.settings import Fitting, Reading
from firth.storage.layout import PathLike
from firth.text.corpora import open_corpus
from firth.text.sources import read_corpus

_ANCHORS = 20_000


def update(model: Model | PathLike, corpus: Corpus, **options: Unpack[UpdateOptions]) -> Model:
    """A new model of the old text and this one together. The old text is not needed.

    It starts from the old vectors and faces the same way, so the two can be compared. Words that
    now reach `min_count` are admitted; `merge` says what pruning costs them.
    """
    given: dict[str, Any] = dict(options)
    pipeline = Pipeline.take(given, "scheduler", "device")
    epochs = given.pop("epochs", None)
    given = accept(given, [Reading], "update")
    old: Any = load_model(model) if isinstance(model, str | os.PathLike) else model
    if not isinstance(old, Model):
        raise InputError(f"Only a model can be updated, not {old!r:.60}. Counts can be merged.")
    if "window" not in (counts := old.need_counts("an update").counts).settings:
        raise InputError("This model came from a matrix, so there is no way to count more text.")
    if isinstance(old, SvdModel) and epochs is not None:
        raise SettingError("--epochs belongs to GloVe, and this is an SVD model.")
    if not isinstance(old, SvdModel) and pipeline.device is not None:
        raise SettingError("--device runs the SVD, and this is a GloVe model.")
    settings = old.settings | ({} if epochs is None else {"epochs": Fitting(epochs=epochs).epochs})
    with pipeline:
        counts = _with_text(counts, corpus, given, pipeline)
        if not isinstance(old, SvdModel):
            return fit(counts, settings, Control(init=old), pipeline.workers)
        places = old.vocabulary.places(counts.words)
        guess = old.left().take(places, axis=0, mode="clip")
        guess[places == len(old)] = 0
        new = pipeline.solve(counts, settings, at_most=old.dim < settings["dim"], guess=guess)
    # Common words hold still, which makes them the better anchors.
    rows, places = (each[:_ANCHORS] for each in shared_rows(new, old))
    return new.with_parts(rotation=rotation_onto(new, old, rows, places))


def _with_text(counts: Counts, corpus: Corpus, given: dict[str, Any], pipeline: Pipeline) -> Counts:
    reading = Reading.pick(counts.settings | given)
    opened = open_corpus(corpus, reading, typed_column="column" in given)
    tokens = read_corpus(opened, counts.vocabulary.tokenizer, pipeline.workers)
    if not tokens.total:
        raise InputError("The new text has no words: it is empty, or holds no letters or digits.")
    new = counts.settings | reading.as_dict() | tokens.tokenizer.as_dict()
    refuse_differences(counts.settings, new, "the model", "the new text")
    return combine([counts, tokens], counts.settings, pipeline.workers)
