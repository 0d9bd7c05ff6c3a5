"""One request to train: its settings, checked before any text is read, and again by the counts."""

from dataclasses import replace
from typing import Any

from firth.data.counts import Counts
from firth.data.vocabulary import Vocabulary
from firth.errors import SettingError, listed, warn
from firth.factorize import glove, svd
from firth.factorize.lanczos import capacity
from firth.settings import (
    Adapting,
    Core,
    Counting,
    Given,
    GloveSettings,
    Method,
    Options,
    Reading,
    Reweighting,
    Truncation,
    flag,
    keywords,
)
from firth.settings.recipes import COUNTING, supported_dim
from firth.training.defaults import BY_SIZE, settle_defaults
from firth.training.glove import GloveStart
from firth.training.method import check_core
from firth.training.pipeline import Pipeline


class Plan:
    """Made from the options that were given, and the settings of a model to follow.

    Attributes:
        options: The settings, but for those that wait for the counts.
        start: The models that a run of GloVe starts from.
    """

    def __init__(self, given: Given, like: dict[str, Any], start: GloveStart):
        self._given, self._like, self.start = given, like | start.inherited(), start
        chosen = Method.pick(self._like | given)
        if chosen.recipe == "plain" and self._like:
            raise SettingError("--recipe and --like each say where to start. Give one.")
        _refuse_other_methods(chosen.method, given)
        groups = keywords.TRAIN.methods[chosen.method].groups
        self.by_svd = chosen.method == "svd"
        self.options = given.resolve(settle_defaults(given, self._like), groups=groups)
        if not self.by_svd:
            start.check(self.options[GloveSettings])
        elif self.options.is_set("dim"):
            check_core(self.options)

    def for_counts(self, counts: Counts) -> Options:
        """All the settings, with those that wait for the counts."""
        if not self.by_svd:
            return self.options
        given = self._given
        options = self.options.changed(**settle_defaults(given, self._like, counts) | given)
        left_out = "adjacent" in given and not options[Counting].adjacent
        if len(counts.stored.blocks) > 1 and not left_out:
            return options
        options.warn_of_unused(Reweighting, "adjacent_weight", "without --adjacent")
        wanted = options[Counting].adjacent and options[Reweighting].adjacent_weight
        if wanted and counts.stored.of_windows and not counts.settings["baskets"]:
            warn(
                "These counts lack the word before and the word after, so the vectors use the "
                "window alone. For better analogies, count with --adjacent."
            )
        return options.changed(adjacent_weight=0)

    def chosen_by_size(self, settled: Options) -> tuple[str, ...] | None:
        """The settings that the size of the text chose, and that an update chooses again."""
        names = tuple(n for n in BY_SIZE if settled.is_set(n) and not self.options.is_set(n))
        return names if self.by_svd else None

    @property
    def needs_whole_counts(self) -> bool:
        """GloVe and a prior take the cells in orders of their own."""
        return not self.by_svd or self.options[Adapting].prior is not None

    def check_size(self, pipeline: Pipeline, vocabulary: Vocabulary) -> int:
        """Refuse a vocabulary that is too large for the memory, or give the vectors' dimension."""
        words, budget = len(vocabulary), pipeline.workers.budget
        if not self.by_svd:
            glove.check_size((words, words), dim := self.options[GloveSettings].dim, budget)
            return dim
        size, settings = min(self.options[Core].core or words, words), self.options[Truncation]
        if not self.options.is_set("dim") and self.options[Method].recipe == "tuned":
            tokens = int(vocabulary.known_frequencies("Training").sum())
            settings = replace(settings, dim=supported_dim(tokens))
        svd.check_size((size, size), settings, budget)
        blocks = 3 if self.options[Counting].adjacent else 1
        pipeline.multiplier.check_size((size, blocks * size), capacity(size, settings.dim + 1))
        return settings.dim

    def check_counted(self, counts: Counts) -> None:
        """Compare the settings of counts that were made earlier with those that are wanted."""

        def differences(wanted: dict[str, Any]) -> str:
            return listed(
                f"{flag(name)} {counts.settings.get(name)!r:.40} (not {wanted[name]!r:.40})"
                for group in COUNTING
                for name in group.options()
                if name in wanted and wanted[name] != counts.settings.get(name)
            )

        # Blocks that are there can be left unused.
        asked = {k: v for k, v in self._given.items() if (k, v) != ("adjacent", False)}
        if conflict := differences(asked):
            raise SettingError(
                f"These counts were made with {conflict}. To change that, count the text again."
            )
        inherited = self._like.keys() - {*self._given, *Reading.options()}
        if conflict := differences({name: self._like[name] for name in inherited}):
            warn(f"Unlike the model of --like, these counts were made with {conflict}.")


def _refuse_other_methods(method: str, given: Given) -> None:
    for name, value in given.items():
        owners = [key for key, each in keywords.TRAIN.methods.items() if name in each.options]
        if owners and method not in owners and value is not None:
            hint = " GloVe's exponent is --weight-power." if name in ("alpha", "power") else ""
            hint = " The SVD needs no epochs, so leave it out." if name == "epochs" else hint
            raise SettingError(f"{flag(name)} belongs to --method={owners[0]}, not {method}.{hint}")
