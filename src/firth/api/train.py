"""All the stages in one call, with a tuned recipe."""

import os
from functools import partial
from typing import Any

from firth.api.glove import glove_start
from firth.api.load import load, settings_of
from firth.api.priors import check_prior, prior_vectors
from firth.api.signatures import CorpusLike, takes
from firth.data.base import made_from
from firth.data.counts import Counts
from firth.data.table import Table
from firth.data.tokens import original_tokens
from firth.errors import InputError, SettingError, plural, warn
from firth.models.base import Model
from firth.models.reliability import expected_repeatability
from firth.search.index import Index
from firth.settings import (
    Adapting,
    Counting,
    Given,
    Method,
    Options,
    PathLike,
    Placement,
    keywords,
)
from firth.storage.folder import is_firth_folder
from firth.training.compiling import compiling
from firth.training.counting import count_corpus
from firth.training.glove import GloveStart, fit_glove
from firth.training.method import fit_svd
from firth.training.pipeline import Pipeline
from firth.training.plan import Plan
from firth.training.prior import adapt, recorded

# Under this share of neighbours that would recur, training warns.
_UNSTABLE = 0.2
# For a model that has no measure of that share, the size of the text stands in.
_FEW_TOKENS = 200_000


@takes(keywords.TRAIN)
def train(
    corpus: CorpusLike | Counts,
    *,
    like: Model | PathLike | None = None,
    counts: bool = True,
    given: Given,
) -> Model:
    """Turn a corpus into word vectors.

    It counts which words occur together, reweights the counts and compresses them. The defaults are
    a tuned recipe, which may improve in later releases. An option marked "svd only" or "glove only"
    belongs to that `method`.

    Args:
        corpus: A path to a text file, table, folder or glob; or an iterable of strings, one for
            each document, of token lists, or of `Path` objects; or a pandas Series or data frame.
            It may also be `Counts`, or a saved folder that holds them.
        like: A model, or its path, whose settings replace the defaults below.
        counts: With False the model has only its vectors, and the SVD never holds all the counts,
            which spares a large text most of its memory and disk.

    Returns:
        An `SvdModel`; a `GloveModel` with `method="glove"`; or an `AdaptedModel` with `prior`.

    Example:
        >>> model = firth.train("corpus.txt", window=5, phrases=True)
        >>> neighbours = model.similar("coffee")
        >>> model.save("model")
    """
    if not isinstance(counts, bool):
        raise SettingError(
            "`counts` is True or False. To start from counts, give them as the corpus."
        )
    plan = plan_training(given, like)
    if not counts:
        plan.options.warn_of_unused(Counting, "keep_rare", "with --no-counts")
    with Pipeline(plan.options) as pipeline, compiling(pipeline.workers, solver=plan.by_svd):
        if (counted := _counts_in(held := _opened(corpus))) is None:
            check, kept = partial(plan.check_size, pipeline), counts or plan.needs_whole_counts
            counted = count_corpus(corpus, plan.options, pipeline, check, kept=kept)
        else:
            plan.check_counted(counted)
            if not plan.by_svd:
                plan.options.warn_of_unused(Placement, "scheduler", "when GloVe starts from counts")
        options = plan.for_counts(counted)
        model = fit(counted, options, plan.start, pipeline)
    model.stored.by_size = plan.chosen_by_size(options)
    _warn_if_unstable(model)
    if not counts:
        model.stored.drop_counts()
    return made_from(model, held)


def plan_training(given: Given, like: object) -> Plan:
    """Open the models that the options name, and refuse what cannot work."""
    plan = Plan(given, settings_of(like), glove_start(given))
    if plan.by_svd:
        check_prior(plan.options)
    return plan


def fit(counts: Counts, options: Options, start: GloveStart, pipeline: Pipeline) -> Model:
    """From counts to a model: by GloVe, or by the SVD and then its prior, if it has one."""
    if options[Method].method == "glove":
        return fit_glove(counts, options, start, pipeline.workers)
    if (prior := options[Adapting].prior) is None:
        return fit_svd(counts, options, pipeline)
    found, source = prior_vectors(prior, counts.vocabulary, pipeline.workers)
    own = fit_svd(counts, options, pipeline)
    return adapt(own, found, options[Adapting], recorded(source), pipeline.multiplier)


def _warn_if_unstable(model: Model) -> None:
    if not model.corpus or model.settings.get("prior"):
        return
    size = plural(model.corpus["tokens"], "token")
    if copied := model.corpus.get("copied_tokens"):
        size += f", {copied:,} of them in copies of other documents,"
    fact = f"A corpus of {size} is too small for stable neighbours"
    if (share := expected_repeatability(model)) is None:
        if original_tokens(model.corpus) < _FEW_TOKENS:
            warn(f"{fact}. Measure how many would recur with `firth stability`.")
    elif share < _UNSTABLE:
        warn(
            f"{fact}: about {share:.0%} of the commonest words' neighbours would recur in another "
            "sample of such text. Try --prior, or check each with `firth similar --reliability`."
        )


def _opened(corpus: Any) -> Any:
    """What is saved in the folder that was named, or else the corpus itself."""
    if isinstance(corpus, list) and len(corpus) == 1 and isinstance(corpus[0], os.PathLike):
        corpus = corpus[0]
    if isinstance(corpus, str | os.PathLike) and is_firth_folder(corpus):
        return load(corpus)
    return corpus


def _counts_in(corpus: Any) -> Counts | None:
    if isinstance(corpus, Model):
        return corpus.stored.need_counts("training again").counts
    if isinstance(corpus, Index):
        raise InputError("train starts from text or counts, and this is an index.")
    if isinstance(corpus, Table):
        raise InputError("train starts from text or counts. To compress a table, use firth.svd.")
    return corpus if isinstance(corpus, Counts) else None
