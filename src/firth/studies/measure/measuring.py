"""How far words lean toward a concept in each group of text, with intervals."""

from collections.abc import Iterable, Mapping

import numpy as np

from firth.api.signatures import takes
from firth.data.vocabulary import distinct_words
from firth.engines.arrays import Array
from firth.engines.threads import Workers, serial_blas
from firth.errors import InputError, listed, warn
from firth.models.base import Model
from firth.models.weat import warn_of_shared
from firth.results.rows import Answers
from firth.settings import Given, Measuring, PathLike, Running, keywords
from firth.studies.measure.axes import Axis, angle
from firth.studies.measure.baseline import Baselines
from firth.studies.measure.leans import Leans
from firth.studies.measure.result import Measurement, PerUse
from firth.studies.prepared import Corpora, Study, in_space_of, name_of

_FEW_UNITS = 4


@takes(keywords.MEASURE)
def measure(
    *corpora: Corpora,
    low: str | Iterable[str],
    high: str | Iterable[str],
    words: str | Iterable[str] = (),
    sets: Mapping[str, Iterable[str]] | None = None,
    second_low: str | Iterable[str] = (),
    second_high: str | Iterable[str] = (),
    using: Model | PathLike | None = None,
    groups: Iterable[object] = (),
    breaks: Iterable[int] = (),
    given: Given,
) -> Measurement:
    """Measure how far words lean toward one end of an axis, in each group of text.

    A use of a word is the direction of its contexts, and its lean is its cosine with the axis. A
    word's lean is the mean over its uses, so it does not depend on how common the word is. The mean
    lean of all the words in a group is its baseline, which is reported once and subtracted.

    Args:
        corpora: One corpus, whose groups come from `by` or `fields`; or a corpus for each group, or
            one dictionary of them by name.
        low: The seed words of the end of the axis that has negative leans.
        high: The seed words of the other end. They need not pair up with those of `low`.
        words: The words to measure.
        sets: Named sets of words, each measured as the mean of its words. Two sets also give WEAT.
        second_low: With `second_high`, the seed words of a second axis.
        second_high: The high end of that axis.
        using: A model, or its path, whose vectors give the space. By default the text gives it.
        groups: Measure only these groups, in this order.
        breaks: Put years into periods that start at these.

    Returns:
        A `Measurement`.

    Example:
        >>> found = firth.measure("corpus.txt", low="man", high="woman", words=["coffee", "tea"])
        >>> lean = found.scores[0].estimate
    """
    if not isinstance(sets, Mapping | None):
        raise InputError('sets must be a dictionary, as in {"drinks": ["tea", "coffee"]}.')
    named = {str(name): distinct_words(each) for name, each in (sets or {}).items()}
    own, ends = (
        distinct_words(words),
        list(map(distinct_words, (low, high, second_low, second_high))),
    )
    asked = distinct_words([*own, *(word for each in named.values() for word in each)])
    if not asked or not all(named.values()):
        raise InputError("Name a word to measure, or a set that has words.")
    if not (ends[0] and ends[1]) or bool(ends[2]) != bool(ends[3]):
        raise InputError("An axis needs words at both ends: --low and --high.")
    options, model = in_space_of(using, given)
    if len(named) != 2:
        options.warn_of_unused(Measuring, "permutations seed", "unless two sets give WEAT")
    settings = options[Measuring]
    with Workers.of(options[Running]) as workers:
        study = Study(
            corpora,
            options,
            settings,
            workers,
            groups=groups,
            breaks=breaks,
            using=model,
            words=asked,
            matched=True,
        )
    same = study.uses.first_spellings(asked)
    own, asked = (distinct_words(map(same.__getitem__, each)) for each in (own, asked))
    named = {name: distinct_words(map(same.__getitem__, each)) for name, each in named.items()}
    if len(named) == 2:
        warn_of_shared(*named.values())
    recorded = dict(zip(("low", "high", "second_low", "second_high"), ends, strict=True))
    facts = {"words": own, "sets": named, "using": name_of(using)} | recorded
    found, ordinary = study.uses.of_each(asked), study.uses.ordinary(study.grouping.members)

    def along(axis: Axis) -> tuple[Measurement, Leans]:
        each_use = {word: per_use(study, *each, axis.direction) for word, each in found.items()}
        shared = per_use(study, ordinary, study.uses.documents_of(ordinary), axis.direction)
        baselines = Baselines(shared, study.grouping, subtracted=not settings.raw)
        leans = Leans(each_use, named, baselines, study.grouping, settings)
        result = Measurement(study, facts, each_use)
        result.baselines = Answers(baselines.table())
        result.scores, result.differences = leans.scores(), leans.differences()
        result.trends, result.weat = leans.trends(), leans.weat()
        result.poles, result.seeds = axis.poles(study.uses.centre), axis.seeds(means)
        return result, leans

    with serial_blas:
        means = np.concatenate([_means(study, *each, settings.min_uses) for each in found.values()])
        result, leans = along(first := Axis(study.uses.space, ends[0], ends[1]))
        if ends[2]:
            second = Axis(study.uses.space, ends[2], ends[3], "--second-")
            result.second, result.angle = along(second)[0], angle(first.direction, second.direction)
    _warn_of_limits(result, named, leans.members, study.units.advice)
    return result


def per_use(study: Study, positions: Array, documents: Array, direction: Array) -> PerUse:
    leans = study.uses.along(positions, direction)
    return PerUse(documents[np.isfinite(leans)], leans[np.isfinite(leans)])


def _means(study: Study, positions: Array, documents: Array, fewest: int) -> Array:
    """A word's mean use in each group that has enough of them."""
    sums, uses = study.uses.add(positions, study.grouping.members[documents], len(study.names))
    return np.asarray(sums[uses >= fewest, : study.uses.dim] / uses[uses >= fewest, None])


def _warn_of_limits(
    result: Measurement, sets: dict[str, list[str]], members: dict[str, list[str]], advice: str
) -> None:
    for name, words in sets.items():
        if lost := [word for word in words if word not in members[name]]:
            warn(
                f"The set {name!r:.40} leaves out words that are too rare in some groups, so that "
                f"the same words stand for it in each: {listed(lost, 30)}."
            )
    if few := [group.name for group in result.groups if group.units < _FEW_UNITS]:
        warn(
            f"The unit is the {result.unit}, and there are fewer than {_FEW_UNITS} in "
            f"{listed(few)}, so intervals there are wide or missing. {advice}"
        )
