"""How far words lean toward a concept in each group of text, with intervals."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

import numpy as np

from firth.data.vocabulary import distinct_words
from firth.engines.arrays import Array
from firth.engines.threads import serial_blas
from firth.errors import InputError, listed, warn
from firth.models.weat import warn_of_shared
from firth.settings import Measuring, check_number, warn_of_no_effect
from firth.studies.corpus.formula import parse
from firth.studies.corpus.targets import WHOLE_DOCUMENTS, Target, distinct, matches_of
from firth.studies.corpus.uses import Uses
from firth.studies.measure.adjusted import AdjustedLeans
from firth.studies.measure.axes import Axis, angle
from firth.studies.measure.baseline import Baselines
from firth.studies.measure.leans import Leans
from firth.studies.measure.nearness import Nearness
from firth.studies.measure.result import Measurement
from firth.studies.measure.rows import PerUse
from firth.studies.prepared import PreparedCorpus
from firth.studies.setups import SHORTENED, Setup
from firth.text.targets import distinct_targets

_FEW_UNITS = 4
_NEIGHBOURS, _MOST_NEIGHBOURS = 10, 1000


class Question(NamedTuple):
    """The targets and sets, the seed words of any axes, and what else is to be measured."""

    words: list[str]
    sets: dict[str, list[str]]
    low: list[str]
    high: list[str]
    second_low: list[str]
    second_high: list[str]
    near: list[str]
    neighbours: int
    formula: str | None

    @classmethod
    def checked(
        cls, words: Any, sets: Any, neighbours: int | None, formula: str | None, **lists: Any
    ) -> Self:
        """`lists` are the seed words and `near`. With neither, neighbours are what is wanted."""
        if not isinstance(sets, Mapping | None):
            raise InputError('sets must be a dictionary, as in {"drinks": ["tea", "coffee"]}.')
        named = {str(name): distinct_words(each) for name, each in (sets or {}).items()}
        seeds: dict[str, Any] = {name: distinct_words(each) for name, each in lists.items()}
        usual = 0 if any(seeds.values()) else _NEIGHBOURS
        n = usual if neighbours is None else neighbours
        n = check_number("neighbours", n, int, low=0 if not usual else 1, high=_MOST_NEIGHBOURS)
        asked = cls(distinct_targets(words), named, **seeds, neighbours=n, formula=formula)
        if not all(named.values()):
            raise InputError("Name a word to measure, or a set that has words.")
        first, second = ((asked.low, asked.high), (asked.second_low, asked.second_high))
        if (any(first + second) and not all(first)) or any(second) != all(second):
            raise InputError("An axis needs words at both ends: --low and --high.")
        if named and not asked.low:
            raise InputError(
                "A set's lean needs an axis with words at both ends. To pool words' uses, give a "
                "list as the word, as in --word drinks=tea,coffee."
            )
        if formula is not None and (not asked.low or asked.near or n):
            raise InputError(
                "--formula adjusts leans, so it needs --low and --high, and takes no --near or "
                "--neighbours. With no axis, use `firth regress`."
            )
        return asked


def measure_leans(corpus: PreparedCorpus, question: Question, settings: Measuring) -> Measurement:
    _warn_of_idle(question, settings)
    if question.formula is None:
        corpus.refuse_coded_groups()
        setup = corpus.by_groups
    else:
        terms = tuple(parse(question.formula))
        setup = corpus.by_formula(terms, corpus.groups_beside(terms))
    targets, question, sets = _targets_of(setup, question)
    whole = targets[0].name == WHOLE_DOCUMENTS
    # A group's own level is the answer about its documents.
    settings = replace(settings, raw=True) if whole else settings
    facts, space = question._asdict() | settings.as_dict(), setup.uses.space
    with serial_blas:
        axes = [Axis(space, question.low, question.high)] if question.low else []
        if question.second_low:
            axes.append(Axis(space, question.second_low, question.second_high, "--second-"))
        wanted = question.near or question.neighbours
        nearness = Nearness(setup, question.near, question.neighbours, settings) if wanted else None
        each_use, means = _gathered(setup, targets, axes, nearness, settings.min_uses)
        ordinary = None if whole else setup.uses.ordinary(setup.grouping.members)
        result, *others = [Measurement(setup, facts, each) for each in each_use or [{}]]
        for each, axis, leans in zip([result, *others], axes, each_use, strict=False):
            shared = None if ordinary is None else per_use(setup.uses, ordinary, axis.direction)
            fill = _by_group if question.formula is None else _by_formula
            fill(each, setup, leans, sets, shared, settings)
            each.poles, each.seeds = axis.poles(setup.uses.centre), axis.seeds(means)
    if others:
        result.second, result.angle = others[0], angle(axes[0].direction, axes[1].direction)
    if nearness is not None:
        result.neighbours, result.similarities = nearness.neighbours, nearness.similarities
        result.contrasts, result.similarity_differences = nearness.contrasts, nearness.differences
    result.matches = matches_of(targets)
    result.notes = [note for note in result.notes if not (whole and note == SHORTENED)]
    _warn_of_few_units(result, setup.units.advice)
    return result


def per_use(uses: Uses, positions: Array, direction: Array) -> PerUse:
    leans, documents = uses.along(positions, direction), uses.documents_of(positions)
    return PerUse(documents[np.isfinite(leans)], leans[np.isfinite(leans)])


def _targets_of(
    setup: Setup, question: Question
) -> tuple[list[Target], Question, dict[str, list[str]]]:
    """The distinct targets, the question without repeats, and the names in each set."""
    asked = distinct_words([*question.words, *(w for each in question.sets.values() for w in each)])
    if not asked:
        return [setup.whole_documents()], question, {}
    found = setup.targets(asked)
    firsts = {target.name: typed for typed, target in reversed(found.items())}

    def once(words: list[str]) -> list[str]:
        return distinct_words(firsts[found[word].name] for word in words)

    typed = {name: once(words) for name, words in question.sets.items()}
    sets = {name: [found[word].name for word in words] for name, words in typed.items()}
    if len(sets) == 2:
        warn_of_shared(*sets.values())
    return distinct(found.values()), question._replace(words=once(question.words), sets=typed), sets


def _gathered(
    setup: Setup, targets: list[Target], axes: Sequence[Axis], nearness: Nearness | None, least: int
) -> tuple[list[dict[str, PerUse]], Array]:
    """For each axis, the lean of every use; and the mean use behind each lean of a group."""
    each_use: list[dict[str, PerUse]] = [{} for _ in axes]
    means = []
    for target in targets:
        uses = target.among(setup.uses)
        for leans, axis in zip(each_use, axes, strict=True):
            leans[target.name] = per_use(uses, target.positions, axis.direction)
        in_groups, seen = setup.group_means(uses, target.positions)
        means.append(in_groups[seen >= least])
        if nearness is not None:
            nearness.add(target, uses)
    return each_use, np.concatenate(means)


def _by_group(
    result: Measurement,
    setup: Setup,
    each_use: dict[str, PerUse],
    sets: dict[str, list[str]],
    shared: PerUse | None,
    settings: Measuring,
) -> None:
    ordinary = shared or each_use[WHOLE_DOCUMENTS]
    baselines = Baselines(ordinary, setup.grouping, subtracted=not settings.raw)
    leans = Leans(each_use, sets, baselines, setup.grouping, settings)
    result.baselines = baselines.table() if shared else []
    result.scores, result.differences = leans.scores(), leans.differences()
    result.trends, result.weat = leans.trends(), leans.weat()
    for name, words in sets.items():
        if lost := [word for word in words if word not in leans.members[name]]:
            warn(
                f"The set {name!r:.40} leaves out words that are too rare in some groups, so that "
                f"the same words stand for it in each: {listed(lost, 30)}."
            )


def _by_formula(
    result: Measurement,
    setup: Setup,
    each_use: dict[str, PerUse],
    sets: dict[str, list[str]],
    shared: PerUse | None,
    settings: Measuring,
) -> None:
    rare = {word for word, each in each_use.items() if len(each.leans) < settings.min_uses}
    usable = {name: [w for w in words if w not in rare] or words for name, words in sets.items()}
    for name, words in sets.items():
        if lost := [word for word in words if word not in usable[name]]:
            warn(f"The set {name!r:.40} leaves out words that are too rare: {listed(lost, 30)}.")
    adjusted = AdjustedLeans(setup, shared, not settings.raw, settings.min_uses)
    result.coefficients, result.fitted, result.baseline_coefficients = adjusted.tables(
        each_use, usable
    )
    result._expected = adjusted.baselines()


def _warn_of_idle(question: Question, settings: Measuring) -> None:
    if len(question.sets) != 2 or question.formula is not None:
        idle = ["permutations"] if question.neighbours else ["permutations", "seed"]
        changed = [name for name in idle if getattr(settings, name) != getattr(Measuring, name)]
        warn_of_no_effect(changed, "unless two sets give WEAT")


def _warn_of_few_units(result: Measurement, advice: str) -> None:
    if few := [group.name for group in result.groups if group.units < _FEW_UNITS]:
        if result.times is not None and len(result.groups) > 2:
            advice = "Join a short period to its neighbour with --breaks."
            if {each.versus for each in result.differences} == {few[0]}:
                advice = f"Every difference is from {few[0]}, and so is as uncertain. {advice}"
        warn(
            f"The unit is the {result.unit}, and there are fewer than {_FEW_UNITS} in "
            f"{listed(few)}, so intervals there are wide or missing. {advice}"
        )
