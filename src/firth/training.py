"""All the stages in one call, with a tuned recipe."""

import os
from typing import Any, Unpack

from firth.counts import Counts
from firth.errors import InputError, SettingError, listed, plural, warn
from firth.factorize import adagrad, truncated
from firth.fitting import Control, fit
from firth.loading import load
from firth.models.base import IMPORTED, Model
from firth.models.index import Index
from firth.options import Corpus, TrainOptions, accept, warn_of_idle, warn_of_windows
from firth.pipeline import Pipeline
from firth.recipes import (
    COUNTING,
    DEFAULT_METHOD,
    FEW_TOKENS,
    GROUPS,
    RECIPE_NAMES,
    RECIPES,
    supported_dim,
    usual_power,
)
from firth.settings import Fitting, Reading, Truncation, check_choice, flag
from firth.storage.folder import is_firth_folder
from firth.storage.layout import PathLike
from firth.table import Table


def train(
    corpus: Corpus | Counts,
    *,
    like: Model | PathLike | None = None,
    **options: Unpack[TrainOptions],
) -> Model:
    """Turn a corpus into word vectors.

    `corpus` is a path, or an iterable of paths, of strings (documents) or of token lists. It may
    also be counts, or a saved folder that holds counts. Options override the recipe or, with
    `like`, the settings of that model. `recipe="plain"` starts from the stages' defaults.
    """
    given: dict[str, Any] = dict(options)
    pipeline = Pipeline.take(given, "scheduler", "device")
    workers = pipeline.workers
    steered = [name for name in Control._fields if given.get(name) is not None]
    steered += [] if pipeline.device is None else ["device"]
    control = Control.take(given)
    model = settings_of(like) | control.inherited()
    method = given.pop("method", model.get("method", DEFAULT_METHOD))
    method = check_choice("method", method, tuple(RECIPES))
    recipe = check_choice("recipe", given.pop("recipe", RECIPE_NAMES[0]), RECIPE_NAMES)
    if recipe == "plain" and model:
        raise SettingError("--recipe and --like each say where to start. Give one.")
    _refuse_other_methods(method, [*given, *steered])
    given = accept(given, GROUPS[method], "train")
    tuned = recipe == "tuned" and model.get("method") != method
    # A setting that a model of this method does not record had its textbook value.
    settings = (RECIPES[method] if tuned else {}) | model | given
    if given.get("adjacent") and "adjacent_weight" not in given and method == "svd":
        settings["adjacent_weight"] = (
            settings.get("adjacent_weight") or RECIPES[method]["adjacent_weight"]
        )
    if "vocab" in given and "min_count" not in given:
        settings.pop("min_count", None)
    for group in GROUPS[method]:
        warn_of_idle(given, group.pick(settings))
    warn_of_windows(given, settings.get("baskets", False))
    if method == "glove":
        control.check(Fitting.pick(settings))

    def check(words: int) -> None:
        if method == "glove":
            adagrad.check_size((words, words), Fitting.pick(settings).dim, workers.budget)
        else:
            truncated.check_size((words, words), Truncation.pick(settings), workers.budget)

    with pipeline:
        counts = _counts_in(corpus)
        if counts is None:
            counts = pipeline.count(corpus, settings, check, "column" in given)
        else:
            _check_already_counted(counts, given, model)
        _warn_if_small(counts)
        if method == "glove":
            return fit(counts, settings, control, workers)
        settings = _suited(settings, given, counts)
        if tuned:
            tokens = counts.corpus.get("tokens")
            settings.setdefault("dim", supported_dim(tokens))
            settings.setdefault("power", usual_power(Truncation.pick(settings).dim, tokens))
        return pipeline.solve(counts, settings)


def settings_of(like: Model | PathLike | None) -> dict[str, Any]:
    model = load(like) if isinstance(like, str | os.PathLike) else like
    if model is not None and not isinstance(model, Model | Counts | Table):
        raise SettingError(f"--like needs a model or its folder; it is {like!r:.60}.")
    if model is not None and model.settings.get("method") == IMPORTED:
        raise SettingError("--like needs a model that Firth trained; these vectors were imported.")
    return {} if model is None else dict(model.settings)


def _suited(settings: dict[str, Any], given: dict[str, Any], counts: Counts) -> dict[str, Any]:
    """Leave out the ingredients that these counts cannot supply."""
    off = (
        [] if counts.corpus else [name for name in ("subsample", "row_power") if name not in given]
    )
    if given.get("adjacent") is False or len(counts.blocks) == 1:
        off.append("adjacent_weight")
        wanted = settings.get("adjacent") and settings.get("adjacent_weight")
        if wanted and "window" in counts.settings and not counts.settings["baskets"]:
            warn(
                "These counts lack the word before and the word after, so the vectors use the "
                "window alone. For better analogies, count with --adjacent."
            )
    return settings | dict.fromkeys(off, 0)


def _warn_if_small(counts: Counts) -> None:
    tokens = counts.corpus.get("tokens", FEW_TOKENS)
    if tokens < FEW_TOKENS and "window" in counts.settings and not counts.settings["baskets"]:
        warn(
            f"A corpus of {plural(tokens, 'token')} is too small for stable neighbours: more text "
            "of the same kind would change most of them. Trust only the commonest words."
        )


def _refuse_other_methods(method: str, names: list[str]) -> None:
    owned = {each: {name for g in groups for name in g.names()} for each, groups in GROUPS.items()}
    owned["svd"].add("device")
    owned["glove"] |= set(Control._fields)
    for name in names:
        if name not in owned[method] and (owners := [m for m in owned if name in owned[m]]):
            hint = " GloVe's exponent is --weight-power." if name in ("alpha", "power") else ""
            raise SettingError(f"{flag(name)} belongs to --method {owners[0]}, not {method}.{hint}")


def _counts_in(corpus: Any) -> Counts | None:
    if isinstance(corpus, list) and len(corpus) == 1 and isinstance(corpus[0], os.PathLike):
        corpus = corpus[0]
    if isinstance(corpus, str | os.PathLike) and is_firth_folder(corpus):
        corpus = load(corpus)
    if isinstance(corpus, Model):
        return corpus.need_counts("training again").counts
    if isinstance(corpus, Index):
        raise InputError("train starts from text or counts, and this is an index.")
    if isinstance(corpus, Table):
        raise InputError("train starts from text or counts. To compress a table, use firth.svd.")
    return corpus if isinstance(corpus, Counts) else None


def _check_already_counted(counts: Counts, given: dict[str, Any], model: dict[str, Any]) -> None:
    def differences(wanted: dict[str, Any]) -> str:
        return listed(
            f"{flag(name)} {counts.settings.get(name)!r:.40} (not {wanted[name]!r:.40})"
            for group in COUNTING
            for name in group.names()
            if name in wanted and wanted[name] != counts.settings.get(name)
        )

    # Blocks that are there can be left unused.
    if conflict := differences({k: v for k, v in given.items() if (k, v) != ("adjacent", False)}):
        raise SettingError(
            f"These counts were made with {conflict}. To change that, count the text again."
        )
    if conflict := differences({k: model[k] for k in model.keys() - {*given, *Reading.names()}}):
        warn(f"Unlike the model of --like, these counts were made with {conflict}.")
