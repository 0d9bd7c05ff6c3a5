"""Rank words by how differently groups of text use them."""

import math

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
from firth.studies.corpus.uses import Uses
from firth.studies.evidence import EvidenceFinder
from firth.studies.prepared import PreparedCorpus, Setup
from firth.studies.significance import LEVEL, q_values

_WORDS_PER_TASK = 16
# So many targets that the vocabulary lacks get a reason each.
_EXPLAINED = 3

Tested = dict[int, tuple[Array, Outcome]]


def compare_groups(corpus: PreparedCorpus, asked: list[str], settings: Comparing) -> Comparison:
    if len(names := corpus.sorting.names) < 2:
        raise InputError(
            f"A comparison needs two groups, and there is only {names[0]!r:.60}. Give two corpora, "
            "or take the groups from a column with --by or from file names with --fields."
        )
    setup, uses = corpus.by_groups, corpus.by_groups.uses
    if not (tested := setup.kept(_test_words, settings)):
        raise InputError(
            f"The groups share no word: none occurs {plural(settings.min_uses, 'time')}, among "
            f"other words, in two of {listed(names)}. Use more text, or lower --min-uses."
        )
    rows, outcomes = np.array(list(tested)), [outcome for _, outcome in tested.values()]
    finder = EvidenceFinder(uses, names, rows, np.array([each.means for each in outcomes]))
    p, kept = np.array([each.p for each in outcomes]), _chosen(rows, asked, uses, settings)
    q, words = q_values(p[kept]), uses.vocabulary.words
    # A word with varied contexts has short means, which cannot lie far apart, so the distance is
    # set against their length. The usual length is added, or function words would lead.
    distance, noise, length = np.array([(o.change, o.chance, o.length) for o in outcomes]).T
    usual = max(float(np.median(length)), 1e-9)
    change = distance / (length + usual)
    seen = np.array([1 / np.mean(1 / s[np.isfinite(o.noise)]) for s, o in tested.values()])
    top = in_top_quarter(change, seen)
    changes = [
        _change(words[rows[at]], names, *tested[rows[at]], each, usual, top[at])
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
    return Comparison(zip(changes, sizes, strict=True), setup, recorded, cautions, finder)


def _size(outcome: Outcome, usual: float) -> ChangeSize:
    low, high = (float(end) / (outcome.length + usual) for end in outcome.interval or (0, 0))
    return ChangeSize(low, high) if outcome.interval else ChangeSize(None, None)


def _chosen(rows: Array, targets: list[str], uses: Uses, settings: Comparing) -> list[int]:
    """The places among the tested `rows` of the words to report."""
    places = {row: at for at, row in enumerate(rows.tolist())}
    vocabulary = uses.vocabulary
    found = {word: places.get(vocabulary.find(vocabulary.meant(word))) for word in targets}
    if lost := [word for word, at in found.items() if at is None]:
        absent = [word for word in lost if vocabulary.find(vocabulary.meant(word)) is None]
        facts = list(map(vocabulary.why_unknown, absent[:_EXPLAINED]))
        if absent[_EXPLAINED:]:
            facts.append(f"Nor are these in it: {listed(absent[_EXPLAINED:], 30)}.")
        if rare := [word for word in lost if word not in absent]:
            facts.append(
                f"No two groups have these targets {plural(settings.min_uses, 'time')} among other "
                f"words, so they were not compared: {listed(rare, 30)}. Lower --min-uses."
            )
        fact = " ".join(facts)
        if len(lost) == len(targets):
            raise InputError(fact)
        warn(fact)
    return sorted({at for at in found.values() if at is not None} or places.values())


def _test_words(setup: Setup, settings: Comparing) -> Tested:
    uses, runs = setup.uses, setup.runs
    common = int(np.count_nonzero(uses.totals >= 2 * settings.min_uses))
    seeds = np.random.SeedSequence(settings.seed).generate_state(common, np.uint64)

    def test(rows: slice) -> Tested:
        tested = {}
        for row in range(rows.start, rows.stop):
            seen, distinct = uses.frequencies(row)
            if np.count_nonzero(wanted := distinct >= settings.min_uses) > 1:
                sample = uses.sample(row, wanted, runs)
                if np.count_nonzero(sample.sizes) > 1:
                    outcome = examine(sample, settings.permutations, seeds[row])
                    if runs is not None:
                        outcome = with_estimate_of(uses.sample(row, wanted), outcome)
                    tested[row] = seen, outcome
        return tested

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
