"""Add new text to a model or an index."""

from collections.abc import Iterable

from firth.api.adapt import adapt, prior_vectors
from firth.api.glove import GloveStart, fit_glove
from firth.api.keywords import CorpusLike, takes
from firth.api.load import as_model, opened
from firth.api.merge import combine, refuse_differences
from firth.api.pipeline import Pipeline
from firth.api.update_index import update_index
from firth.data.counts import Counts
from firth.errors import InputError, SettingError
from firth.models.adapted import AdaptedModel
from firth.models.base import Model
from firth.models.glove import GloveModel
from firth.models.index import Index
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
def update(
    model: Model | Index | PathLike,
    corpus: CorpusLike | None,
    *,
    remove: str | Iterable[str | int] = (),
    rebuild: bool = False,
    given: Given,
) -> Model | Index:
    """Add new text to a model, or change an index's documents. The old text is not needed.

    A model's new vectors face the same way as the old ones, so the two can be compared. Words that
    now reach `min_count` are admitted; `merge` says what pruning costs them. In an index, a new
    document replaces one that has its id.

    Args:
        model: A model that has its counts, an index, or the path of either.
        corpus: The new text, in any form that `train` takes. For an index it may be None.
        remove: The ids of documents to remove from an index.
        rebuild: Solve an index's space afresh, from what the index stores.

    Returns:
        A new model or index, of the old and the new text together.

    Example:
        >>> newer = firth.update("model", ["coffee and tea"])
    """
    ids = [remove] if isinstance(remove, str | int) else list(remove)
    if isinstance(held := opened(model), Index):
        return update_index(held, corpus, list(map(str, ids)), rebuild, given)
    old = as_model(held if isinstance(held, Model) else model, "update")
    if ids or rebuild or given.get("id_column") or corpus is None:
        raise SettingError(
            "A model needs new text. --remove, --rebuild and --id-column are for an index."
        )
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
    reading, source = options[Reading], open_corpus(corpus, options)
    tokens = read_corpus(source, counts._vocabulary.tokenizer, pipeline.workers)
    if not tokens.total:
        raise InputError("The new text has no words: it is empty, or holds no letters or digits.")
    new = counts.settings | reading.as_dict() | tokens.tokenizer.as_dict()
    refuse_differences(counts.settings, new, "the model", "the new text")
    return combine([counts, tokens], counts.settings, pipeline.workers)
