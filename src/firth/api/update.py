"""Add new text to a model or an index."""

from collections.abc import Iterable

from firth.api.index import update_index
from firth.api.load import as_model, opened
from firth.api.merge import combine, refuse_differences
from firth.api.priors import prior_for_update
from firth.api.signatures import CorpusLike, takes
from firth.data.base import made_from
from firth.data.counts import Counts
from firth.errors import InputError, SettingError
from firth.models.adapted import AdaptedModel
from firth.models.base import Model
from firth.models.glove import GloveModel
from firth.models.svd import SvdModel
from firth.search.index import Index
from firth.settings import (
    Adapting,
    Given,
    Options,
    PathLike,
    Placement,
    Reading,
    Truncation,
    keywords,
)
from firth.text.corpus import explaining_inherited_where
from firth.text.opening import open_corpus
from firth.text.reading import read_corpus
from firth.training.defaults import sized
from firth.training.glove import GloveStart, fit_glove
from firth.training.method import fit_svd
from firth.training.pipeline import Pipeline
from firth.training.prior import PriorName, adapt, recorded
from firth.training.updating import following_size, solve_again


@takes(keywords.UPDATE)
def update(
    model: Model | Index | PathLike,
    corpus: CorpusLike | None,
    *,
    remove: str | Iterable[str | int] = (),
    replace: bool = False,
    rebuild: bool = False,
    dim: int | None = None,
    prior: Model | PathLike | None = None,
    given: Given,
) -> Model | Index:
    """Add new text to a model, or change an index's documents. The old text is not needed.

    A model's new vectors face the same way as the old ones, so the two can be compared. Words that
    now reach `min_count` are admitted; `merge` says what pruning costs them. In an index, a new
    document replaces one that has its id, and one that fails the index's `where` is removed.

    Args:
        model: A model that has its counts, an index, or the path of either.
        corpus: The new text, in any form that `train` takes. For an index it may be None.
        remove: The ids of documents to remove from an index.
        replace: In an index, let a file replace one of the same name from another folder.
        rebuild: Solve an index's space afresh, from what the index stores.
        dim: An SVD model's number of dimensions. By default it keeps one that it was given, and
            otherwise follows the size of the text.
        prior: The model's prior, if it is no longer where it was in training.

    Returns:
        A new model or index, of the old and the new text together.

    Example:
        >>> newer = firth.update("model", ["coffee and tea"])
    """
    ids = [remove] if isinstance(remove, str | int) else list(remove)
    if isinstance(held := opened(model), Index):
        if dim is not None or prior is not None:
            raise SettingError("--dim and --prior are for a model, and this is an index.")
        made = update_index(held, corpus, list(map(str, ids)), rebuild, replace, given)
        return made_from(made, held)
    old = as_model(held if isinstance(held, Model) else model, "update")
    if ids or rebuild or replace or given.get("id_column") or corpus is None:
        raise SettingError(
            "A model needs new text. --remove, --replace, --rebuild and --id-column are for an "
            "index."
        )
    return made_from(_update_model(old, corpus, dim, prior, given), old)


def _update_model(
    old: Model, corpus: CorpusLike, dim: int | None, prior: object, given: Given
) -> Model:
    if not (counts := old.stored.need_counts("an update").counts).stored.of_windows:
        raise InputError("This model came from a matrix, so there is no way to count more text.")
    if not isinstance(old, GloveModel) and "epochs" in given:
        raise SettingError("--epochs belongs to GloVe, and this is an SVD model.")
    if prior is not None and not isinstance(old, AdaptedModel):
        raise SettingError("This model was trained with no prior. To use --prior, train again.")
    options, free = given.resolve(old.settings), following_size(old)
    if isinstance(old, GloveModel):
        if options[Placement].device is not None:
            raise SettingError("--device runs the SVD, and this is a GloVe model.")
        if dim is not None:
            raise SettingError("A GloVe model keeps its dimensions. Leave out --dim.")
        options.warn_of_unused(Placement, "scheduler", "when a GloVe model is updated")
    if dim is not None:
        options = options.changed(dim=Truncation(dim=dim).dim)
        free = tuple(name for name in free if name != "dim")
    with Pipeline(options) as pipeline:
        unpacking = counts.stored.main.cells.preparing_random_access(pipeline.workers)
        with explaining_inherited_where(options), unpacking:
            counts = _with_text(counts, corpus, options, pipeline)
        options = options.changed(**sized(options, counts, free))
        new: Model
        if isinstance(old, AdaptedModel):
            # The prior's space holds still, so nothing needs rotating.
            found, source = prior_for_update(old, prior, counts.vocabulary, pipeline.workers)
            own = fit_svd(counts, options, pipeline, at_most=True)
            named = PriorName.of(old) if source is None else recorded(source)
            new = adapt(own, found, options[Adapting], named, pipeline.multiplier)
        elif isinstance(old, SvdModel):
            new = solve_again(old, counts, options, pipeline, asked=dim is not None)
        else:
            return fit_glove(counts, options, GloveStart(init=old), pipeline.workers)
    new.stored.by_size = free
    return new


def _with_text(counts: Counts, corpus: CorpusLike, options: Options, pipeline: Pipeline) -> Counts:
    reading, source = options[Reading], open_corpus(corpus, options)
    tokens = read_corpus(source, counts.vocabulary.tokenizer, pipeline.workers)
    if not tokens.total:
        raise InputError("The new text has no words: it is empty, or holds no letters or digits.")
    new = counts.settings | reading.as_dict() | tokens.tokenizer.as_dict()
    refuse_differences(counts.settings, new, "the model", "the new text")
    return combine([counts, tokens], counts.settings, pipeline.workers)
