"""A finished comparison."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, cast

import numpy as np

from firth.errors import UnknownWordError, listed, plural
from firth.results.contract import Answers
from firth.results.csv_files import write_text
from firth.results.layout import Details, Heading, Layout, ResultTable, Row
from firth.results.matches import matches_named
from firth.settings import PathLike
from firth.storage.destination import Destination
from firth.studies.compare import report
from firth.studies.compare.change import CHANGED, TYPICAL, VERDICTS, Change, ChangeSize
from firth.studies.compare.typical import in_top_quarter, verdict
from firth.studies.compare.word_counts import WordCounts, count_words
from firth.studies.corpus.groups import Group
from firth.studies.evidence import Evidence, EvidenceFinder, described
from firth.studies.prepared import PreparedCorpus
from firth.studies.result import StudyResult
from firth.studies.setups import Setup
from firth.studies.significance import LEVEL

_NAMED, _SHOWN = 10, 20
_COLUMNS = "word", "verdict", "change", "low", "high", "typical", "p", "q"


class Comparison(StudyResult):
    """Words ranked by change of use, with the evidence for each.

    `firth.compare` makes one. `comparison[word]` is that word's `Change`, and `in` tells whether
    it was tested.

    Attributes:
        matches: A `Matched` for each word that a pattern or a list stands for.
        unit: What was shuffled.
        wholesale: Whether most words have q under 0.05, so that the groups differ as a whole.
        copies: How many units were exact copies of another in their group, and counted as that one.
        notes: Sentences that say which unit was taken and why, and how else the text was treated.
    """

    _weighted = False
    # For each pattern, phrase or list, what finds its evidence.
    _pooled: Mapping[str, EvidenceFinder] = MappingProxyType({})
    _corpus: PreparedCorpus | None = None

    def __init__(
        self,
        changes: Iterable[tuple[Change, ChangeSize]],
        setup: Setup,
        settings: dict[str, Any],
        cautions: list[str],
        finder: EvidenceFinder,
    ):
        super().__init__(setup, settings)
        ranked = sorted(
            changes, key=lambda pair: (VERDICTS.index(pair[0].verdict), -pair[0].change)
        )
        self._ranked = [change for change, _ in ranked]
        self._sizes = {change.word: size for change, size in ranked}
        self.wholesale = ranked[0][1].excess is not None
        self._groups, self._cautions = setup.grouping.groups, cautions
        self._vocabulary, self._corpus = setup.uses.vocabulary, cast(PreparedCorpus, setup.corpus)
        self._finder, self._by_word = finder, {change.word: change for change in self._ranked}

    @cached_property
    def _counts(self) -> WordCounts | None:
        """Only a report needs them."""
        return count_words(self._corpus, self.settings["min_uses"]) if self._corpus else None

    def __getstate__(self) -> dict[str, Any]:
        return {"_counts": self._counts} | vars(self) | {"_corpus": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A comparison that was pickled without verdicts gets them from its figures."""
        vars(self).update(state)
        if "notes" not in state:
            self.notes = [f"The unit is the {self.unit}."]
            change = np.array([each.change for each in self._ranked])
            seen = np.array([sum(each.frequencies.values()) for each in self._ranked])
            for each, top in zip(self._ranked, in_top_quarter(change, seen), strict=True):
                each.verdict = verdict(each.q, top)

    @property
    def words(self) -> list[Change]:
        """Every word that was tested: the changed, the typical and the rest, each by change."""
        if vars(self).get("_words") != self._ranked:
            self._words = Answers(map(_copied, self._ranked))
        return self._words

    @property
    def groups(self) -> list[Group]:
        """The name and size of each group."""
        return list(self._groups)

    @property
    def cautions(self) -> list[str]:
        """The warnings about what the test could find."""
        return list(self._cautions)

    def __repr__(self) -> str:
        return f"<firth.Comparison: {self.summary()}>"

    def layout(self, n: int | None = None, words: Sequence[str] = ()) -> Layout:
        """With `n`, it has only the first words. `words` are those whose evidence it gives."""
        yield self._details(
            tested=len(self._ranked), wholesale=self.wholesale, cautions=self.cautions
        )
        yield ResultTable("groups", self._groups)
        yield from ("", self.summary())
        yield from matches_named(self.matches)
        chosen = list({each.word: each for each in map(self.__getitem__, words)}.values())
        yield self._ranking(n, chosen if chosen and not n else self._ranked[: n or _SHOWN])
        evidence = [each._asdict() | {"groups": self.evidence(each.word)} for each in chosen]
        yield Details(evidence=evidence)
        for change, found in zip(chosen, evidence, strict=True):
            for each in found["groups"]:
                step = (change.trajectory or {}).get(each.group)
                moved = "" if step is None else f", change from the first group {step:.3f}"
                uses = plural(each.frequency, "use")
                yield Heading(f"{change.word} in {each.group}: {uses}{moved}")
                if each.frequency:
                    yield from described(each, "too few uses")

    def _ranking(self, n: int | None, excerpt: Sequence[Change]) -> ResultTable:
        def rows(changes: Sequence[Change]) -> list[Row]:
            return [each._asdict() | self._sizes[each.word]._asdict() for each in changes]

        shown = [*_COLUMNS, *(f"in {group.name}" for group in self._groups)]
        every, seen = rows(self._ranked[:n]), rows(excerpt)
        return ResultTable("words", every, main=True, flat=_flat, shown=shown, excerpt=seen)

    def summary(self) -> str:
        """A few sentences on which words stand out, and on the unit."""
        changed, typical = (
            [each.word for each in self._ranked if each.verdict == kind]
            for kind in (CHANGED, TYPICAL)
        )
        names = f": {listed(changed, _NAMED)}" if changed else ""
        sentences = [f"{len(changed):,} of {plural(len(self._ranked), 'word')} changed{names}."]
        if typical:
            sentences.append(
                f"{len(typical):,} {'more ' * bool(changed)}differ{'s' * (len(typical) == 1)} "
                "between the groups, without standing out among words as common."
            )
        if self.wholesale:
            sentences.append("Most of the text's words differ, so the groups differ as a whole.")
        sentences.append(f"The false-discovery rate is {LEVEL:.0%}.")
        return " ".join([*sentences, *self.notes])

    def __iter__(self) -> Iterator[Change]:
        return iter(self.words)

    def __contains__(self, word: str) -> bool:
        row = self._vocabulary.find(word)
        return self._pooled_name(word) is not None or (
            row is not None and self._vocabulary.words[row] in self._by_word
        )

    def __getitem__(self, word: str) -> Change:
        spelled = self._pooled_name(word) or self._vocabulary.words[self._vocabulary.row(word)]
        if spelled not in self._by_word:
            if self.settings["targets"]:
                raise UnknownWordError(f"{word!r:.60} is not among the targets that were compared.")
            raise UnknownWordError(
                f"{word!r:.60} was not compared: no two groups have it "
                f"{plural(self.settings['min_uses'], 'time')} among other words. Lower --min-uses."
            )
        return _copied(self._by_word[spelled])

    def _pooled_name(self, word: str) -> str | None:
        """A list is found by its name, or as it was typed."""
        names = (word, word.partition("=")[0].strip()) if isinstance(word, str) else ()
        return next((name for name in names if name in self._pooled), None)

    def size(self, word: str) -> ChangeSize:
        """The interval of a word's change and, if most words changed, how far it exceeds theirs."""
        return self._sizes[self[word].word]

    def evidence(self, word: str, n: int = 8) -> list[Evidence]:
        """For each group: the word's n neighbours and n distinctive contexts, and example lines."""
        if name := self._pooled_name(word):
            return self._pooled[name].evidence(len(self._vocabulary), n)
        return self._finder.evidence(self._vocabulary.row(self[word].word), n)

    def report(
        self, path: PathLike, *, words: str | Iterable[str] = (), force: bool = False
    ) -> None:
        """Write one HTML file that says in sentences what was found, with the evidence.

        It shows and prints `words` and the first 15. Other findings appear when they are looked up.
        """
        destination = Destination(path, "html", ["html"], force)
        chosen = [self[word] for word in ([words] if isinstance(words, str) else words)]
        facts = report.Facts(
            self._ranked,
            self._sizes,
            self.groups,
            self.settings,
            self.cautions,
            self.notes,
            self.evidence,
            self._counts,
        )
        destination.write(write_text, report.page(facts, self._ranking(None, self._ranked), chosen))


def _flat(row: Row) -> Row:
    """A column for each group's frequency, and for each step of the trajectory."""
    return (
        {name: row[name] for name in ("word", "change", "p", "q")}
        | {f"in {name}": times for name, times in row["frequencies"].items()}
        | {f"change by {name}": step for name, step in (row["trajectory"] or {}).items()}
        | {name: row[name] for name in (*ChangeSize._fields, "verdict")}
    )


def _copied(change: Change) -> Change:
    return change._judged(change.verdict)
