"""Rank words by how differently groups of text use them."""

import math
from collections.abc import Sequence

import numpy as np

from firth.engines.arrays import Array, spans
from firth.engines.threads import serial_blas
from firth.errors import InputError, listed, plural, warn
from firth.settings import Comparing
from firth.studies.compare.change import Change, ChangeSize
from firth.studies.compare.permutation import (
    Outcome,
    distances,
    examine,
    lengths,
    smallest_p,
    with_estimate_of,
)
from firth.studies.compare.result import Comparison
from firth.studies.compare.typical import FEWEST_WORDS, excess, in_top_quarter, typical, verdict
from firth.studies.corpus.targets import Target, matches_of
from firth.studies.corpus.uses import Uses
from firth.studies.evidence import EvidenceFinder
from firth.studies.prepared import PreparedCorpus
from firth.studies.setups import Setup
from firth.studies.significance import LEVEL, q_values

_WORDS_PER_TASK = 16
# So many targets that the vocabulary lacks get a reason each.
_EXPLAINED = 3

Tested = dict[int, tuple[Array, Outcome]]


def compare_groups(
    corpus: PreparedCorpus, asked: list[str], settings: Comparing, also: Sequence[str] = ()
) -> Comparison:
    """`also` has patterns, phrases or lists to test beside every word, or the `asked` ones."""
    names = corpus.two_groups()
    corpus.warn_of_weights("compare")
    setup, uses = corpus.by_groups, corpus.by_groups.uses
    if not (tested := setup.kept(_test_words, settings)):
        raise InputError(
            f"The groups share no word: none occurs {plural(settings.min_uses, 'time')}, among "
            f"other words, in two of {listed(names)}. Use more text, or lower --min-uses."
        )
    rows, results = np.array(list(tested)), list(tested.values())
    means, words = (
        np.array([each.means for _, each in results]),
        [uses.vocabulary.words[r] for r in rows],
    )
    finder, finders = EvidenceFinder(uses, names, rows, means), {}
    pooled = _pooled(setup, asked, also)
    places = {}
    for typed, target in pooled.items():
        own = target.among(uses)
        seed = np.uint64(settings.seed)
        if target.name not in finders and (
            test := _test(own, target.row, setup.runs, settings, seed)
        ):
            places[typed] = len(results)
            results.append(test)
            words.append(target.name)
            finders[target.name] = finder.with_target(own, target, test[1].means)
    if lost := [
        target.name
        for target in pooled.values()
        if len(target.positions) and target.name not in finders
    ]:
        _tell(_too_rare(lost, settings), fatal=len(lost) == len(asked) and not also)
    single = [word for word in asked if word not in pooled]
    kept = _chosen(rows, single, uses, settings, bool(places)) if single or not asked else []
    if not (kept := [*kept, *places.values()]):
        raise InputError("None of the targets could be compared.")
    outcomes = [outcome for _, outcome in results]
    p = np.array([each.p for each in outcomes])
    q = q_values(p[kept])
    # A word with varied contexts has short means, which cannot lie far apart, so the distance is
    # set against their length. The usual length is added, or function words would lead.
    distance, noise, length = np.array([(o.change, o.chance, o.length) for o in outcomes]).T
    usual = max(float(np.median(length)), 1e-9)
    change = distance / (length + usual)
    seen = np.array([1 / np.mean(1 / s[np.isfinite(o.noise)]) for s, o in results])
    top = in_top_quarter(change, seen)
    changes = [
        _change(words[at], names, *results[at], each, usual, top[at])
        for at, each in zip(kept, q.tolist(), strict=True)
    ]
    sizes = [_size(outcomes[at], usual) for at in kept]
    if len(p) >= FEWEST_WORDS and np.mean(q_values(p) < LEVEL) > 0.5:
        figures = [each[kept] for each in (typical(change, seen), *excess(distance, noise, seen))]
        more = np.column_stack([*figures, q_values(figures[-1])]).tolist()
        sizes = [ChangeSize(*size[:2], *each) for size, each in zip(sizes, more, strict=True)]
    found = int(np.count_nonzero(q < LEVEL))
    for caution in (cautions := _cautions(setup, len(q), found)):
        warn(caution)
    recorded = settings.as_dict() | {"targets": asked}
    result = Comparison(zip(changes, sizes, strict=True), setup, recorded, cautions, finder)
    result.matches, result._pooled = matches_of(pooled.values()), finders
    return result


def _pooled(setup: Setup, asked: Sequence[str], also: Sequence[str]) -> dict[str, Target]:
    """Those of these that are patterns, phrases or lists."""
    known, text = setup.uses.vocabulary, setup.uses.quoter.targets
    several = [
        each for each in [*asked, *also] if known.find(each) is None and text.why_absent(each)
    ]
    return setup.targets(several, required=bool(asked) and set(asked) <= set(several))


def _too_rare(words: list[str], settings: Comparing) -> str:
    return (
        f"No two groups have these targets {plural(settings.min_uses, 'time')} among other words, "
        f"so they were not compared: {listed(words, 30)}. Lower --min-uses."
    )


def _tell(fact: str, *, fatal: bool) -> None:
    if fatal:
        raise InputError(fact)
    warn(fact)


def _size(outcome: Outcome, usual: float) -> ChangeSize:
    low, high = (float(end) / (outcome.length + usual) for end in outcome.interval or (0, 0))
    return ChangeSize(low, high) if outcome.interval else ChangeSize(None, None)


def _chosen(
    rows: Array, targets: list[str], uses: Uses, settings: Comparing, others: bool
) -> list[int]:
    """The places among the tested `rows` of the words to report. There may be `others` too."""
    places = {row: at for at, row in enumerate(rows.tolist())}
    vocabulary = uses.vocabulary
    found = {word: places.get(vocabulary.find(vocabulary.meant(word))) for word in targets}
    if lost := [word for word, at in found.items() if at is None]:
        absent = [word for word in lost if vocabulary.find(vocabulary.meant(word)) is None]
        facts = list(map(vocabulary.why_unknown, absent[:_EXPLAINED]))
        if absent[_EXPLAINED:]:
            facts.append(f"Nor are these in it: {listed(absent[_EXPLAINED:], 30)}.")
        if rare := [word for word in lost if word not in absent]:
            facts.append(_too_rare(rare, settings))
        _tell(" ".join(facts), fatal=len(lost) == len(targets) and not others)
    return sorted({at for at in found.values() if at is not None} if targets else places.values())


def _test(
    uses: Uses, row: int, runs: Array | None, settings: Comparing, seed: np.uint64
) -> tuple[Array, Outcome] | None:
    """A word's uses in each group and its outcome, unless too few groups have it."""
    seen, distinct = uses.frequencies(row)
    if np.count_nonzero(wanted := distinct >= settings.min_uses) < 2:
        return None
    if np.count_nonzero((sample := uses.sample(row, wanted, runs)).sizes) < 2:
        return None
    outcome = examine(sample, settings.permutations, seed)
    return seen, outcome if runs is None else with_estimate_of(uses.sample(row, wanted), outcome)


def _test_words(setup: Setup, settings: Comparing) -> Tested:
    uses, runs = setup.uses, setup.runs
    common = int(np.count_nonzero(uses.totals >= 2 * settings.min_uses))
    seeds = np.random.SeedSequence(settings.seed).generate_state(common, np.uint64)

    def test(rows: slice) -> Tested:
        every = range(rows.start, rows.stop)
        found = ((row, _test(uses, row, runs, settings, seeds[row])) for row in every)
        return {row: each for row, each in found if each}

    with setup.corpus.workers() as workers, serial_blas:
        parts = workers.map(test, spans(common, _WORDS_PER_TASK), "Testing")
        return {row: found for part in parts for row, found in part.items()}


def _change(
    word: str, names: list[str], seen: Array, outcome: Outcome, q: float, usual: float, in_top: bool
) -> Change:
    """`usual` is the median of the words' lengths."""
    trajectory = None
    if len(names) > 2:
        first = np.flatnonzero(np.isfinite(outcome.noise))[0]
        apart, long = (each(outcome.means, outcome.noise)[first] for each in (distances, lengths))
        steps = zip(names, (apart / (long + usual)).tolist(), strict=True)
        trajectory = {name: None if math.isnan(step) else step + 0.0 for name, step in steps}
    frequencies = dict(zip(names, seen.tolist(), strict=True))
    change = outcome.change / (outcome.length + usual)
    return Change(word, change, outcome.p, q, frequencies, trajectory)._judged(verdict(q, in_top))


def _cautions(setup: Setup, words: int, found: int) -> list[str]:
    sizes = [group.units for group in setup.grouping.groups]
    if (needed := math.ceil(smallest_p(sizes) * words / LEVEL)) <= 1:
        return []
    extent = (
        "any finding"
        if needed > words
        else f"any finding, unless {needed:,} of the {words:,} words changed at once"
    )
    fact = (
        f"There are too few units for a word to be a finding by itself. The {found:,} words "
        "with q under 0.05 pass only together, which shows that the groups differ as a whole, and "
        "not which words changed their meaning: go by the ranking and the evidence"
        if found
        else f"There are too few units for {extent}"
    )
    return [
        f"{fact}. The unit is the {setup.units.name}, the groups have "
        f"{listed(sizes)}, and no p can be under {smallest_p(sizes):.2g}. {setup.units.advice}"
    ]
