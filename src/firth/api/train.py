"""All the stages in one call, with a tuned recipe."""

import os
from typing import Any

from firth.api.adapt import adapt, check_prior, prior_vectors
from firth.api.compiling import compiling
from firth.api.glove import GloveStart, fit_glove
from firth.api.keywords import CorpusLike, takes
from firth.api.load import load, settings_of
from firth.api.pipeline import Pipeline, check_core
from firth.api.sizing import left_to_size, sized
from firth.data.counts import Counts
from firth.data.table import Table
from firth.data.tokens import original_tokens
from firth.errors import InputError, SettingError, listed, plural, warn
from firth.factorize import glove, svd
from firth.models.base import Model
from firth.models.reliability import expected_repeatability
from firth.search.index import Index
from firth.settings import (
    Adapting,
    Core,
    Counting,
    Given,
    GloveSettings,
    Method,
    Options,
    PathLike,
    Placement,
    Reading,
    Reweighting,
    Running,
    Truncation,
    flag,
    keywords,
)
from firth.settings.recipes import (
    COUNTING,
    GROUPS,
    RECIPES,
)
from firth.storage.folder import is_firth_folder

# Under this share of neighbours that would recur, training warns.
_UNSTABLE = 0.2
# For a model that has no measure of that share, the size of the text stands in.
_FEW_TOKENS = 200_000


@takes(keywords.TRAIN)
def train(
    corpus: CorpusLike | Counts, *, like: Model | PathLike | None = None, given: Given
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

    Returns:
        An `SvdModel`; a `GloveModel` with `method="glove"`; or an `AdaptedModel` with `prior`.

    Example:
        >>> model = firth.train("corpus.txt", window=5, phrases=True)
        >>> neighbours = model.similar("coffee")
        >>> model.save("model")
    """
    options, start = resolve_training(given, inherited := settings_of(like))
    by_svd = options[Method].method == "svd"
    with Pipeline(options) as pipeline, compiling(pipeline.workers, solver=by_svd):

        def check(words: int) -> None:
            shape, budget = (words, words), pipeline.workers.budget
            if options[Method].method == "glove":
                glove.check_size(shape, options[GloveSettings].dim, budget)
            else:
                size = min(options[Core].core or words, words)
                svd.check_size((size, size), options[Truncation], budget)

        if (counts := _counts_in(held := _opened(corpus))) is None:
            counts = pipeline.count(corpus, options, check)
        else:
            _check_already_counted(counts, given, inherited | start.inherited())
            if options[Method].method == "glove":
                options.warn_of_unused(Placement, "scheduler", "when GloVe starts from counts")
        model = compress(counts, options, start, pipeline)
    _warn_if_unstable(model)
    return model._made_from(held)


def resolve_training(given: Given, like: dict[str, Any]) -> tuple[Options, GloveStart]:
    """Options override the settings of `like`, which stand in for the recipe of their method."""
    start = GloveStart.of(given)
    model = like | start.inherited()
    chosen = Method.pick(model | dict(given))
    if chosen.recipe == "plain" and model:
        raise SettingError("--recipe and --like each say where to start. Give one.")
    _refuse_other_methods(chosen.method, given)
    # A setting that a model of this method does not record had its textbook value.
    tuned = chosen.recipe == "tuned" and model.get("method") != chosen.method
    base = (RECIPES[chosen.method] if tuned else {}) | model
    if given.get("adjacent") and not base.get("adjacent_weight"):
        base["adjacent_weight"] = RECIPES["svd"]["adjacent_weight"]
    if "power" in given:
        # It says how dimensions are weighed, in place of a model's way.
        base.pop("denoise", None)
    if "vocab" in given:
        base.pop("min_count", None)
    options = given.resolve(base, groups=(*GROUPS[chosen.method], Running))
    if chosen.method == "glove":
        start.check(options[GloveSettings])
    else:
        check_prior(options)
        if options.is_set("dim"):
            check_core(options)
    return options.changed(recipe="tuned" if tuned else "plain"), start


def compress(counts: Counts, options: Options, start: GloveStart, pipeline: Pipeline) -> Model:
    """From counts to a model, by either method."""
    if options[Method].method == "glove":
        return fit_glove(counts, options, start, pipeline.workers)
    free = left_to_size(options) if options[Method].recipe == "tuned" else ()
    options = sized(_suited(options, counts), counts, free)
    model: Model
    if (prior := options[Adapting].prior) is None:
        model = pipeline.solve(counts, options)
    else:
        found = prior_vectors(prior, counts._vocabulary)
        own = pipeline.solve(counts, options)
        model = adapt(own, found, options[Adapting], prior, pipeline.workers)
    model._by_size = free
    return model


def _suited(options: Options, counts: Counts) -> Options:
    """Leave out the ingredients that these counts cannot supply."""
    counting, given = options[Counting], options.given
    off = [] if counts.corpus else [n for n in ("subsample", "row_power") if n not in given]
    if len(counts._blocks) == 1 or ("adjacent" in given and not counting.adjacent):
        off.append("adjacent_weight")
        options.warn_of_unused(Reweighting, "adjacent_weight", "without --adjacent")
        wanted = counting.adjacent and options[Reweighting].adjacent_weight
        if wanted and counts._of_windows and not counts.settings["baskets"]:
            warn(
                "These counts lack the word before and the word after, so the vectors use the "
                "window alone. For better analogies, count with --adjacent."
            )
    return options.changed(**dict.fromkeys(off, 0))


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


def _refuse_other_methods(method: str, given: Given) -> None:
    for name, value in given.items():
        owners = [key for key, each in keywords.TRAIN.methods.items() if name in each.options]
        if owners and method not in owners and value is not None:
            hint = " GloVe's exponent is --weight-power." if name in ("alpha", "power") else ""
            hint = " The SVD needs no epochs, so leave it out." if name == "epochs" else hint
            raise SettingError(f"{flag(name)} belongs to --method={owners[0]}, not {method}.{hint}")


def _opened(corpus: Any) -> Any:
    """What is saved in the folder that was named, or else the corpus itself."""
    if isinstance(corpus, list) and len(corpus) == 1 and isinstance(corpus[0], os.PathLike):
        corpus = corpus[0]
    if isinstance(corpus, str | os.PathLike) and is_firth_folder(corpus):
        return load(corpus)
    return corpus


def _counts_in(corpus: Any) -> Counts | None:
    if isinstance(corpus, Model):
        return corpus._need_counts("training again").counts
    if isinstance(corpus, Index):
        raise InputError("train starts from text or counts, and this is an index.")
    if isinstance(corpus, Table):
        raise InputError("train starts from text or counts. To compress a table, use firth.svd.")
    return corpus if isinstance(corpus, Counts) else None


def _check_already_counted(counts: Counts, given: Given, model: dict[str, Any]) -> None:
    def differences(wanted: dict[str, Any]) -> str:
        return listed(
            f"{flag(name)} {counts.settings.get(name)!r:.40} (not {wanted[name]!r:.40})"
            for group in COUNTING
            for name in group.options()
            if name in wanted and wanted[name] != counts.settings.get(name)
        )

    # Blocks that are there can be left unused.
    if conflict := differences({k: v for k, v in given.items() if (k, v) != ("adjacent", False)}):
        raise SettingError(
            f"These counts were made with {conflict}. To change that, count the text again."
        )
    if conflict := differences({k: model[k] for k in model.keys() - {*given, *Reading.options()}}):
        warn(f"Unlike the model of --like, these counts were made with {conflict}.")
