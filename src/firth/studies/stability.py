"""How far a model's answers would move with another sample of the same kind of text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from firth.api.signatures import CorpusLike, takes
from firth.api.train import fit, plan_training
from firth.counting.counter import count_blocks, count_tokens
from firth.data.counts import counts_of_words
from firth.data.tokens import FIRST_WORD
from firth.data.vocabulary import Vocabulary, distinct_words
from firth.engines.arrays import Array, balanced_spans, offsets_of
from firth.engines.threads import Workers, serial_blas
from firth.engines.top import check_n
from firth.errors import COLLECTED_WARNINGS, InputError, SettingError, UnknownWordError, warn
from firth.models.adapted import AdaptedModel
from firth.models.base import Model
from firth.models.vectors import as_pairs
from firth.models.weat import with_vectors
from firth.results.contract import Answers, Result
from firth.results.layout import Details, Layout, ResultTable
from firth.settings import (
    Counting,
    Given,
    Options,
    PathLike,
    Phrasing,
    Studying,
    check_number,
    keywords,
    warn_of_no_effect,
)
from firth.studies.corpus import designs
from firth.studies.corpus.groups import one_group
from firth.studies.corpus.labels import Labelled
from firth.studies.corpus.spaces import every_word
from firth.studies.corpus.uses import Uses
from firth.studies.units.choosing import Units
from firth.studies.units.dependence import Dependence
from firth.training.glove import GloveStart
from firth.training.pipeline import Pipeline

_FEW_UNITS, _TOKENS_PER_CHUNK = 20, 1 << 20


class Interval(NamedTuple):
    """A cosine with `other` or, if that is None, a score on the axis, with its 95% interval.

    `mean` is that of the `samples` resamples which had the words. Under two give no interval.
    """

    word: str
    other: str | None
    estimate: float
    low: float | None
    high: float | None
    mean: float | None
    samples: int


class Persistence(NamedTuple):
    """The share of resamples in which a neighbour of `query` stayed among the first n."""

    query: str
    word: str
    cosine: float
    share: float


class _Resampled(NamedTuple):
    unit: str
    units: int
    samples: int
    cosines: list[Interval]
    scores: list[Interval]
    neighbours: list[Persistence]


class Stability(_Resampled, Result):
    """How far cosines, axis scores and neighbours moved in `samples` resamples of `units` units.

    Attributes:
        notes: Sentences that say which unit was taken and why. It is no item of the tuple.
    """

    notes: Sequence[str] = ()

    def layout(self) -> Layout:
        yield Details(zip(self._fields[:3], self, strict=False), notes=list(self.notes))
        yield " ".join([f"{self.samples} resamples of {self.units:,} units.", *self.notes])
        yield ResultTable("cosines", self.cosines, "Cosines, with 95% intervals", kind=Interval)
        yield ResultTable(
            "scores", self.scores, "Scores on the axis, with 95% intervals", kind=Interval
        )
        yield ResultTable(
            "neighbours", self.neighbours, "Neighbours", formats={"share": ".0%"}, kind=Persistence
        )


@takes(keywords.STABILITY)
def stability(
    corpus: CorpusLike,
    words: str | Iterable[str] = (),
    *,
    pairs: Iterable[Sequence[str]] = (),
    axis: Iterable[Sequence[str]] = (),
    n: int = 10,
    samples: int = 30,
    like: Model | PathLike | None = None,
    given: Given,
) -> Stability:
    """Measure how far answers would move with another sample of such text.

    It draws documents with replacement and trains again, with the options of `train`.

    Args:
        corpus: Text in any form that `train` takes.
        words: Follow the neighbours of these words, and their scores on `axis`.
        pairs: Give an interval for the cosine of each of these pairs of words.
        axis: Pairs of opposites that define an axis, as in `Model.axis`.
        n: The number of neighbours to follow.
        samples: The number of times to train again.
        like: A model, or its path, whose settings replace the defaults below.

    Returns:
        A `Stability`.

    Example:
        >>> found = firth.stability("corpus.txt", pairs=[("coffee", "tea")], samples=5)
    """
    asked, between, ends = distinct_words(words), as_pairs(pairs), as_pairs(axis)
    if ends and not asked:
        raise InputError("Name a word to place on the axis.")
    if not asked and not between:
        raise InputError("Name a word, or a pair of them.")
    if check_n(n) != 10 and not asked:
        warn_of_no_effect(["-n"], "unless a word is named")
    check_number("samples", samples, int, low=2, high=10_000)
    if given.get("phrases"):
        raise SettingError(
            "Find the phrases first, with `train --phrases`, and pass that model as --like."
        )
    plan = plan_training(given, like)
    options = plan.options
    with Pipeline(options) as pipeline:
        workers = pipeline.workers
        text = Labelled({"The corpus": corpus}, options, workers)
        counts = count_tokens(text.documents.tokens, options[Counting], workers)
        counts.settings |= options[Phrasing].as_dict()
        model = fit(counts, plan.for_counts(counts), plan.start, pipeline)
        if len(asked) > 1:
            asked = list(with_vectors(model, asked, "those to follow"))
        questions = [*between, *((word, None) for word in asked if ends)]

        def score(model: Model, word: str, other: str | None) -> float:
            if other is None:
                return model.axis(ends, word)[0].score
            return model.similarity(word, other)

        estimates = [score(model, *question) for question in questions]
        near = {word: model.similar(word, n) for word in asked}
        drawn: list[list[float]] = [[] for _ in questions]
        stayed: Counter[tuple[str, str]] = Counter()
        units = _units_of(text, model, workers)
        resampler = _Resampler(text, units, model, GloveStart(plan.start.init), pipeline)
        for other in workers.reported("Resampling", resampler.models(samples), samples):
            for question, values in zip(questions, drawn, strict=True):
                with suppress(UnknownWordError):
                    values.append(score(other, *question))
            for word in near:
                with suppress(UnknownWordError):
                    stayed.update((word, found.word) for found in other.similar(word, n))
    found = [_interval(*q, e, d) for q, e, d in zip(questions, estimates, drawn, strict=True)]
    kept = [Persistence(w, *each, stayed[w, each.word] / samples) for w in near for each in near[w]]
    cosines, scores = Answers(found[: len(between)]), Answers(found[len(between) :])
    result = Stability(units.name, resampler.units, samples, cosines, scores, Answers(kept))
    result.notes = units.notes
    return result


def _units_of(text: Labelled, model: Model, workers: Workers) -> Units:
    sorting = one_group(text.sizes > 0)
    units = Units(text, sorting.members)
    if text.may_choose:
        uses = Uses(text, every_word(text.documents.tokens), model, Studying.window, workers)
        design = designs.of_groups(sorting)
        with serial_blas:
            units.choose(uses, design, lambda own: Dependence(uses, design, own).growth)
    return units


class _Resampler:
    """Makes models with the first one's vocabulary and settings."""

    def __init__(
        self, text: Labelled, units: Units, model: Model, start: GloveStart, pipeline: Pipeline
    ):
        self._model, self._start, self._pipeline = model, start, pipeline
        self._tokens, filled = text.documents.tokens, np.flatnonzero(text.sizes)
        self._starts, self._lengths = offsets_of(text.lengths)[filled], text.lengths[filled]
        self._owners = np.unique(units.numbers[filled], return_inverse=True)[1]
        self.units = int(self._owners.max()) + 1
        if self.units < 2:
            raise InputError(
                f"The text is one {units.name}, and resampling needs many. "
                "See --unit and --documents."
            )
        if self.units < _FEW_UNITS:
            warn(
                f"The unit is the {units.name}, and {self.units} are too few for a sound interval."
            )

    def models(self, samples: int) -> Iterator[Model]:
        stream = np.concatenate(self._tokens.chunks)
        random = np.random.default_rng(self._model.settings["seed"])
        rows = self._model.vocabulary.places(self._tokens.words)
        for _ in range(samples):
            times = np.bincount(random.integers(self.units, size=self.units), minlength=self.units)
            chosen = np.repeat(np.arange(len(self._owners)), times[self._owners])
            runs = balanced_spans(offsets_of(self._lengths[chosen]), _TOKENS_PER_CHUNK)
            with self._pipeline.workers.unreported():
                model = self._trained([stream[self._positions(chosen[run])] for run in runs], rows)
            yield model

    def _positions(self, documents: Array) -> Array:
        lengths = self._lengths[documents]
        shifts = np.repeat(self._starts[documents] - offsets_of(lengths)[:-1], lengths)
        return np.asarray(np.arange(len(shifts)) + shifts)

    def _trained(self, chunks: list[Array], rows: Array) -> Model:
        model, workers = self._model, self._pipeline.workers
        seen = sum(np.bincount(chunk, minlength=len(rows)) for chunk in chunks)
        tokens = replace(self._tokens, chunks=chunks, frequencies=np.asarray(seen))
        totals = np.bincount(rows[FIRST_WORD:], tokens.frequencies[FIRST_WORD:], len(model) + 1)
        vocabulary = Vocabulary(model.words, totals[:-1].astype(np.int64), tokens.tokenizer)
        cells = count_blocks(tokens, rows, len(model), Counting.pick(model.settings), workers)
        repeats = {
            name: size for name, size in model.corpus.items() if name == "repetition_percent"
        }
        settings = model.stored.need_counts("resampling").counts.settings
        counts = counts_of_words(vocabulary, cells, settings, tokens.statistics() | repeats)
        # The first model has given every warning already.
        quiet = COLLECTED_WARNINGS.set([])
        try:
            options = Options(model.settings)
            if isinstance(model, AdaptedModel):
                options = options.changed(prior=model.stored.kept_prior())
            return fit(counts, options, self._start, self._pipeline)
        finally:
            COLLECTED_WARNINGS.reset(quiet)


def _interval(word: str, other: str | None, estimate: float, drawn: list[float]) -> Interval:
    """The resamples' spread around the estimate, and further on the side to which they drift.

    A pair that was chosen for its high cosine owes some of that to luck. Resamples lose about
    half of the luck that another sample would, so the drift counts twice.
    """
    from scipy.special import stdtrit

    if len(drawn) < 2:
        return Interval(word, other, estimate, None, None, None, len(drawn))
    half, mean = float(stdtrit(len(drawn) - 1, 0.975) * np.std(drawn, ddof=1)), np.mean(drawn)
    low, high = sorted([estimate, float(2 * mean - estimate)])
    low, high = max(low - half, -1.0), min(high + half, 1.0)
    return Interval(word, other, estimate, low, high, float(mean), len(drawn))
