"""How far words lean toward a concept in each group of text, with intervals."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np

from firth.data.vocabulary import distinct_words
from firth.engines.arrays import Array
from firth.engines.threads import serial_blas
from firth.errors import InputError, listed, warn
from firth.models.weat import warn_of_shared
from firth.settings import Measuring, warn_of_no_effect
from firth.studies.corpus.uses import Uses
from firth.studies.measure.axes import Axis, angle
from firth.studies.measure.baseline import Baselines
from firth.studies.measure.leans import Leans
from firth.studies.measure.result import Measurement, PerUse
from firth.studies.prepared import PreparedCorpus

_FEW_UNITS = 4


class Question(NamedTuple):
    """The words and sets to measure, and the seed words of one axis or two."""

    words: list[str]
    sets: dict[str, list[str]]
    low: list[str]
    high: list[str]
    second_low: list[str]
    second_high: list[str]

    @classmethod
    def checked(cls, words: Any, sets: Any, *poles: Any) -> Self:
        if not isinstance(sets, Mapping | None):
            raise InputError('sets must be a dictionary, as in {"drinks": ["tea", "coffee"]}.')
        named = {str(name): distinct_words(each) for name, each in (sets or {}).items()}
        asked = cls(distinct_words(words), named, *map(distinct_words, poles))
        if not (asked.words or named) or not all(named.values()):
            raise InputError("Name a word to measure, or a set that has words.")
        if not (asked.low and asked.high) or bool(asked.second_low) != bool(asked.second_high):
            raise InputError("An axis needs words at both ends: --low and --high.")
        return asked


def measure_leans(corpus: PreparedCorpus, question: Question, settings: Measuring) -> Measurement:
    own, named = question.words, question.sets
    asked = distinct_words([*own, *(word for each in named.values() for word in each)])
    if len(named) != 2:
        of_weat = "permutations", "seed"
        idle = [name for name in of_weat if getattr(settings, name) != getattr(Measuring, name)]
        warn_of_no_effect(idle, "unless two sets give WEAT")
    corpus.refuse_coded_groups()
    setup = corpus.by_groups.with_words(asked)
    same = setup.uses.first_spellings(asked)
    own, asked = (distinct_words(map(same.__getitem__, each)) for each in (own, asked))
    named = {name: distinct_words(map(same.__getitem__, each)) for name, each in named.items()}
    if len(named) == 2:
        warn_of_shared(*named.values())
    facts = question._replace(words=own, sets=named)._asdict() | settings.as_dict()
    found, ordinary = setup.uses.of_each(asked), setup.uses.ordinary(setup.grouping.members)

    def along(axis: Axis) -> tuple[Measurement, Leans]:
        each_use = {word: per_use(setup.uses, each, axis.direction) for word, each in found.items()}
        shared = per_use(setup.uses, ordinary, axis.direction)
        baselines = Baselines(shared, setup.grouping, subtracted=not settings.raw)
        leans = Leans(each_use, named, baselines, setup.grouping, settings)
        result = Measurement(setup, facts, each_use)
        result.baselines = baselines.table()
        result.scores, result.differences = leans.scores(), leans.differences()
        result.trends, result.weat = leans.trends(), leans.weat()
        result.poles, result.seeds = axis.poles(setup.uses.centre), axis.seeds(means)
        return result, leans

    with serial_blas:
        in_groups = map(setup.group_means, found.values())
        means = np.concatenate([each[uses >= settings.min_uses] for each, uses in in_groups])
        result, leans = along(first := Axis(setup.uses.space, question.low, question.high))
        if question.second_low:
            second = Axis(setup.uses.space, question.second_low, question.second_high, "--second-")
            result.second, result.angle = along(second)[0], angle(first.direction, second.direction)
    _warn_of_limits(result, named, leans.members, setup.units.advice)
    return result


def per_use(uses: Uses, positions: Array, direction: Array) -> PerUse:
    leans, documents = uses.along(positions, direction), uses.documents_of(positions)
    return PerUse(documents[np.isfinite(leans)], leans[np.isfinite(leans)])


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
