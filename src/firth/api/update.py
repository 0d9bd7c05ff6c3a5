"""Add new text to a model."""

from firth.api.adapt import adapt, prior_vectors
from firth.api.glove import GloveStart, fit_glove
from firth.api.keywords import CorpusLike, takes
from firth.api.load import as_model
from firth.api.merge import combine, refuse_differences
from firth.api.pipeline import Pipeline
from firth.data.counts import Counts
from firth.errors import InputError, SettingError
from firth.models.adapted import AdaptedModel
from firth.models.base import Model
from firth.models.glove import GloveModel
from firth.models.rotation import rotation_onto, shared_rows
from firth.models.svd import SvdModel
from firth.settings import (
    Adapting,
    Given,
    Options,
    PathLike,
    Placement,
    Reading,
    keywords,
)
from firth.text.corpora import open_corpus
from firth.text.reading import read_corpus

_ANCHORS = 20_000


@takes(keywords.UPDATE)
def update(model: Model | PathLike, corpus: CorpusLike, *, given: Given) -> Model:
    """Add new text to a model. The old text is not needed.

    The new vectors face the same way as the old ones, so the two can be compared. Words that now
    reach `min_count` are admitted; `merge` says what pruning costs them.

    Args:
        model: A model that has its counts, or its path.
        corpus: The new text, in any form that `train` takes.

    Returns:
        A new model of the old and the new text together.

    Example:
        >>> newer = firth.update("model", ["coffee and tea"])
    """
    old = as_model(model, "update")
    if not (counts := old._need_counts("an update").counts)._of_windows:
        raise InputError("This model came from a matrix, so there is no way to count more text.")
    if not isinstance(old, GloveModel) and "epochs" in given:
        raise SettingError("--epochs belongs to GloVe, and this is an SVD model.")
    options = given.resolve(old.settings)
    if isinstance(old, GloveModel):
        if options[Placement].device is not None:
            raise SettingError("--device runs the SVD, and this is a GloVe model.")
        options.warn_of_unused(Placement, "scheduler", "when a GloVe model is updated")
    with Pipeline(options) as pipeline:
        counts = _with_text(counts, corpus, options, pipeline)
        if isinstance(old, AdaptedModel):
            # The prior's space holds still, so nothing needs rotating.
            found = prior_vectors(old._kept_prior(), counts._vocabulary)
            own = pipeline.solve(counts, options, at_most=True)
            return adapt(own, found, options[Adapting], old.prior["name"], pipeline.workers)
        if not isinstance(old, SvdModel):
            return fit_glove(counts, options, GloveStart(init=old), pipeline.workers)
        new = pipeline.solve(counts, options, at_most=old.dim < old.settings["dim"], old=old)
    # Common words hold still, which makes them the better anchors.
    anchors, targets = (model._commonest(_ANCHORS) for model in (new, old))
    return new._rotated(rotation_onto(anchors, targets, *shared_rows(anchors, targets)))


def _with_text(counts: Counts, corpus: CorpusLike, options: Options, pipeline: Pipeline) -> Counts:
    reading, opened = options[Reading], open_corpus(corpus, options)
    tokens = read_corpus(opened, counts._vocabulary.tokenizer, pipeline.workers)
    if not tokens.total:
        raise InputError("The new text has no words: it is empty, or holds no letters or digits.")
    new = counts.settings | reading.as_dict() | tokens.tokenizer.as_dict()
    refuse_differences(counts.settings, new, "the model", "the new text")
    return combine([counts, tokens], counts.settings, pipeline.workers)
