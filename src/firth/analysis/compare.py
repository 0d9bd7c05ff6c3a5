"""Rank words by how differently groups of text use them."""

import math
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from firth.analysis.change import LEVEL, Change
from firth.analysis.comparison import Comparison
from firth.analysis.evidence import EvidenceFinder
from firth.analysis.groups import Group, check_number_of, group_documents
from firth.analysis.labels import DOCUMENT, Labelled
from firth.analysis.permutation import Outcome, distances, examine, q_values, smallest_p
from firth.analysis.uses import Uses
from firth.api.keywords import CorpusLike, takes
from firth.engines.arrays import Array, spans
from firth.engines.threads import Workers
from firth.errors import InputError, SettingError, listed, plural, warn
from firth.settings import Comparing, Given, Reading, Running, check_number, keywords

_WORDS_PER_TASK = 16

Tested = dict[int, tuple[Array, Outcome]]


@takes(keywords.COMPARE)
def compare(
    *corpora: CorpusLike | Mapping[str, CorpusLike],
    groups: Iterable[object] = (),
    breaks: Iterable[int] = (),
    given: Given,
) -> Comparison:
    """Test each word for a change of use between groups of text.

    Args:
        corpora: A corpus for each group, or one dictionary of them by name; or one corpus, whose
            groups come from `by` or `fields`.
        groups: Compare only these groups, in this order.
        breaks: Put years into periods that start at these.

    Returns:
        A `Comparison`.

    Example:
        >>> found = firth.compare({"early": "corpus.txt", "late": "corpus.txt"})
        >>> first = found.words[0]
    """
    options = given.resolve()
    with Workers.of(options[Running]) as workers:
        settings, named = options[Comparing], _named(corpora)
        chosen = [groups] if isinstance(groups, str) else list(map(str, groups))
        years = [
            check_number("breaks", year, int)
            for year in (breaks if isinstance(breaks, Iterable) else [breaks])
        ]
        if settings.period and years:
            raise SettingError("--period and --breaks each say where periods start. Give one.")
        if settings.by is None and options[Reading].fields is None:
            if settings.period or years:
                raise SettingError("Periods need years. Say where they are with --by or --fields.")
            check_number_of(list(named))
        text = Labelled(named, options, workers, keep_text=True, by=settings.by)
        grouping = group_documents(text, list(named), chosen, settings.period, years)
        uses = Uses(text, grouping, settings, workers)
        tested = _test_words(uses, settings, workers)

    names = [group.name for group in grouping.groups]
    if not tested:
        raise InputError(
            f"The groups share no word: none occurs {plural(settings.min_uses, 'time')}, among "
            f"other words, in two of {listed(names)}. Use more text, or lower --min-uses."
        )
    for caution in (cautions := _cautions(grouping.groups, text.unit, len(tested))):
        warn(caution)
    q = q_values(np.array([outcome.p for _, outcome in tested.values()])).tolist()
    changes = [
        _change(uses.vocabulary.words[row], names, *tested[row], each)
        for row, each in zip(tested, q, strict=True)
    ]
    means = np.array([outcome.means for _, outcome in tested.values()])
    finder = EvidenceFinder(uses, text.documents, names, np.array(list(tested)), means)
    recorded = settings.as_dict() | {
        "unit": text.unit,
        "by": text.by,
        "breaks": years,
        "dim": uses.dim,
    }
    recorded |= options[Reading].as_dict() | uses.vocabulary.tokenizer.as_dict()
    facts = grouping.groups, recorded, cautions, int(np.count_nonzero(~grouping.original))
    return Comparison(changes, *facts, uses.vocabulary, finder)


def _named(corpora: tuple[Any, ...]) -> dict[str, CorpusLike]:
    """A path is called by its last part if that is enough, and text in memory by its number."""
    if len(corpora) == 1 and isinstance(corpora[0], Mapping):
        return {str(name): corpus for name, corpus in corpora[0].items()}
    if not corpora:
        raise InputError("Give the corpora to compare.")
    whole = [
        os.fspath(corpus).replace(os.sep, "/")
        if isinstance(corpus, str | os.PathLike)
        else f"corpus {number}"
        for number, corpus in enumerate(corpora, 1)
    ]
    short = [name.rstrip("/").rpartition("/")[2] for name in whole]
    counted = [f"{name} ({number})" for number, name in enumerate(short, 1)]
    names = next(each for each in (short, whole, counted) if len(set(each)) == len(corpora))
    return dict(zip(names, corpora, strict=True))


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


def _cautions(groups: list[Group], unit: str, words: int) -> list[str]:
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
    return [
        f"There are too few units for {extent}. The unit is the {unit}, the groups have "
        f"{listed(sizes)}, and no p can be under {smallest_p(sizes):.2g}. {advice}."
    ]
