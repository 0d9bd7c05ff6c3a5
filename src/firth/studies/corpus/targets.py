"""The targets of a question, each with its uses in the study's groups."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from firth.engines.arrays import Array
from firth.errors import InputError, UnknownWordError, listed, warn
from firth.results.contract import Answers
from firth.results.matches import Matched
from firth.studies.corpus.documents import WholeDocuments
from firth.studies.corpus.occurrences import Occurrences
from firth.studies.corpus.uses import Uses
from firth.text.targets import Found

WHOLE_DOCUMENTS = "(whole documents)"


class Target(NamedTuple):
    """A word of the vocabulary, or else whatever was `found` in the text, or else every document.

    Attributes:
        row: Its row in what `among` gives.
        positions: Those of its uses that are in a group.
        own_rows: Its words' rows in the vocabulary, which are no answer to a question about it.
    """

    name: str
    row: int
    positions: Array
    own_rows: Array
    found: Found | None = None
    matches: Sequence[Matched] = ()

    def among(self, uses: Uses) -> Uses:
        """The uses, or a copy that has this target's. A copy is as large as the text."""
        if self.found is not None:
            return uses.about(self.found)
        return uses if self.row < len(uses.vocabulary) else WholeDocuments(uses)


def whole_documents(uses: Uses, members: Array, lengths: Array) -> Target:
    ends = np.cumsum(lengths)[members >= 0]
    return Target(WHOLE_DOCUMENTS, len(uses.vocabulary), ends, np.zeros(0, np.int64))


def find_targets(
    text: Occurrences, members: Array, typed: Sequence[str], required: bool
) -> dict[str, Target]:
    """The target for each thing that was typed. Two spellings of one word give the same.

    One that the text lacks has no uses, and is named in a warning. If one is `required`, it
    is an error that the text lacks them all.
    """
    by_meaning: dict[str, Target] = {}
    targets, absent = {}, {}
    for each in typed:
        row = text.vocabulary.find(text.vocabulary.meant(each))
        meant = (text.quoter if row is None else text).vocabulary.meant(each)
        if meant not in by_meaning:
            by_meaning[meant] = target = _target(text, members, each, row)
            if target.found is not None and not len(target.found.starts):
                absent[each] = text.quoter.targets.why_absent(each)
        targets[each] = by_meaning[meant]
    if len({target.name for target in by_meaning.values()}) < len(by_meaning):
        raise InputError("Each list needs a name of its own, which is not another target.")
    if absent:
        _tell_of_absent(text, absent, required and len(absent) == len(by_meaning))
    return targets


def distinct(targets: Iterable[Target]) -> list[Target]:
    return list({target.name: target for target in targets}.values())


def matches_of(targets: Iterable[Target]) -> list[Matched]:
    return Answers(each for target in distinct(targets) for each in target.matches)


def _target(text: Occurrences, members: Array, typed: str, row: int | None) -> Target:
    if row is not None:
        positions = text.positions(row)
        inside = members[text.documents_of(positions)] >= 0
        return Target(typed, row, positions[inside], np.array([row]))
    found, size = text.quoter.find(typed), len(text.vocabulary)
    inside = members[text.documents_of(found.starts + 1)] >= 0
    starts, lengths = found.starts[inside], found.lengths[inside]
    steps = range(int(lengths.max(initial=1)))
    rows = np.unique(np.concatenate([text.stream[starts[lengths > at] + 1 + at] for at in steps]))
    matched = text.quoter.targets.matched(starts, lengths) if found.pooled else {}
    matches = [Matched(found.name, *each) for each in matched.items()]
    positions = (starts + 1).astype(text.positions(0).dtype)
    return Target(found.name, size, positions, rows[rows < size], found, matches)


def _tell_of_absent(text: Occurrences, reasons: dict[str, str | None], fatal: bool) -> None:
    """`reasons` has None for a single word."""
    words = [word for word, reason in reasons.items() if reason is None]
    facts = [reason for reason in reasons.values() if reason]
    if len(words) == 1 or (words and fatal):
        facts.insert(0, text.vocabulary.why_unknown(words[0]))
    elif words:
        facts.insert(0, f"The text lacks these words: {listed(words, 30)}.")
    if fatal:
        raise UnknownWordError(" ".join(facts))
    warn(" ".join(facts))
