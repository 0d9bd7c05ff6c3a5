"""Rank words by how differently groups of text use them."""

import math
from collections.abc import Iterable

import numpy as np

from firth.analysis.change import LEVEL, Change, ChangeSize
from firth.analysis.comparison import Comparison
from firth.analysis.evidence import EvidenceFinder
from firth.analysis.groups import Group
from firth.analysis.labels import DOCUMENT
from firth.analysis.permutation import Outcome, distances, examine, q_values, smallest_p
from firth.analysis.study import Corpora, Study
from firth.analysis.typical import FEWEST_WORDS, against_typical
from firth.analysis.uses import Uses
from firth.api.keywords import takes
from firth.data.vocabulary import distinct_words
from firth.engines.arrays import Array, spans
from firth.engines.threads import Workers, serial_blas
from firth.errors import InputError, listed, plural, warn
from firth.settings import Comparing, Given, Running, keywords

_WORDS_PER_TASK = 16

Tested = dict[int, tuple[Array, Outcome]]


@takes(keywords.COMPARE)
def compare(
    *corpora: Corpora,
    groups: Iterable[object] = (),
    breaks: Iterable[int] = (),
    targets: str | Iterable[str] = (),
    given: Given,
) -> Comparison:
    """Test each word for a change of use between groups of text.

    Args:
        corpora: A corpus for each group, or one dictionary of them by name; or one corpus, whose
            groups come from `by` or `fields`.
        groups: Compare only these groups, in this order.
        breaks: Put years into periods that start at these.
        targets: Report only these words, so that q allows only for their tests.

    Returns:
        A `Comparison`.

    Example:
        >>> found = firth.compare({"early": "corpus.txt", "late": "corpus.txt"})
        >>> first = found.words[0]
    """
    options, asked = given.resolve(), distinct_words(targets)
    with Workers.of(options[Running]) as workers:
        settings = options[Comparing]
        study = Study(corpora, options, settings, workers, groups=groups, breaks=breaks, fewest=2)
        with serial_blas:
            tested = _test_words(uses := study.uses, settings, workers)
    names = study.names
    if not tested:
        raise InputError(
            f"The groups share no word: none occurs {plural(settings.min_uses, 'time')}, among "
            f"other words, in two of {listed(names)}. Use more text, or lower --min-uses."
        )
    rows, outcomes = np.array(list(tested)), [outcome for _, outcome in tested.values()]
    finder = EvidenceFinder(uses, names, rows, np.array([each.means for each in outcomes]))
    p, kept = np.array([each.p for each in outcomes]), _chosen(rows, asked, uses, settings)
    q, words = q_values(p[kept]), uses.vocabulary.words
    changes = [
        _change(words[rows[at]], names, *tested[rows[at]], each)
        for at, each in zip(kept, q.tolist(), strict=True)
    ]
    sizes = [ChangeSize(*outcomes[at].interval or (None, None)) for at in kept]
    if len(p) >= FEWEST_WORDS and np.mean(q_values(p) < LEVEL) > 0.5:
        change, chance = np.array([(each.change, each.chance) for each in outcomes]).T
        seen = np.array([1 / np.mean(1 / s[np.isfinite(o.noise)]) for s, o in tested.values()])
        figures = [each[kept] for each in against_typical(change, chance, seen)]
        more = np.column_stack([*figures, q_values(figures[-1])]).tolist()
        sizes = [ChangeSize(*size[:2], *each) for size, each in zip(sizes, more, strict=True)]
    found = int(np.count_nonzero(q < LEVEL))
    for caution in (cautions := _cautions(study.grouping.groups, study.text.unit, len(q), found)):
        warn(caution)
    facts = study.grouping.groups, study.settings | {"targets": asked}, cautions, study.copies
    return Comparison(zip(changes, sizes, strict=True), *facts, uses.vocabulary, finder)


def _chosen(rows: Array, targets: list[str], uses: Uses, settings: Comparing) -> list[int]:
    """The places among the tested `rows` of the words to report."""
    places = {row: at for at, row in enumerate(rows.tolist())}
    found = {
        word: places.get(uses.vocabulary.find(uses.vocabulary.meant(word))) for word in targets
    }
    if lost := [word for word, at in found.items() if at is None]:
        fact = (
            f"No two groups have these targets {plural(settings.min_uses, 'time')} among other "
            f"words, so they were not compared: {listed(lost, 30)}. Lower --min-uses."
        )
        if len(lost) == len(targets):
            raise InputError(fact)
        warn(fact)
    return sorted({at for at in found.values() if at is not None} or places.values())


def _test_words(uses: Uses, settings: Comparing, workers: Workers) -> Tested:
    frequencies = uses.vocabulary.known_frequencies("compare")
    common = int(np.count_nonzero(frequencies >= 2 * settings.min_uses))
    seeds = np.random.SeedSequence(settings.seed).generate_state(common, np.uint64)

    def test(rows: slice) -> Tested:
        tested = {}
        for row in range(rows.start, rows.stop):
            seen, distinct = uses.frequencies(row)
            if np.count_nonzero(wanted := distinct >= settings.min_uses) > 1:
                sample = uses.sample(row, wanted)
                if np.count_nonzero(sample.sizes) > 1:
                    tested[row] = seen, examine(sample, settings.permutations, seeds[row])
        return tested

    parts = workers.map(test, spans(common, _WORDS_PER_TASK), "Testing")
    return {row: found for part in parts for row, found in part.items()}


def _change(word: str, names: list[str], seen: Array, outcome: Outcome, q: float) -> Change:
    trajectory = None
    if len(names) > 2:
        first = np.flatnonzero(np.isfinite(outcome.noise))[0]
        steps = zip(names, distances(outcome.means, outcome.noise)[first].tolist(), strict=True)
        trajectory = {name: None if math.isnan(step) else step + 0.0 for name, step in steps}
    frequencies = dict(zip(names, seen.tolist(), strict=True))
    return Change(word, outcome.change, outcome.p, q, frequencies, trajectory)


def _cautions(groups: list[Group], unit: str, words: int, found: int) -> list[str]:
    sizes = [group.units for group in groups]
    if (needed := math.ceil(smallest_p(sizes) * words / LEVEL)) <= 1:
        return []
    extent = (
        "any finding"
        if needed > words
        else f"any finding, unless {needed:,} of the {words:,} words changed at once"
    )
    advice = (
        "Split the text into more documents"
        if unit == DOCUMENT
        else "Add more, or pass --unit=document if documents are independent of each other"
    )
    fact = (
        f"There are too few units for a word to be a finding by itself. The {found:,} findings "
        "pass only together, which shows that the groups differ as a whole, and not which words "
        "changed their meaning: go by the ranking and the evidence"
        if found
        else f"There are too few units for {extent}"
    )
    return [
        f"{fact}. The unit is the {unit}, the groups have "
        f"{listed(sizes)}, and no p can be under {smallest_p(sizes):.2g}. {advice}."
    ]
