"""A finished comparison."""

from collections.abc import Iterable, Iterator
from typing import Any

from firth.analysis import report
from firth.analysis.change import FORMATS, LEVEL, Change, ChangeSize
from firth.analysis.evidence import Evidence, EvidenceFinder
from firth.analysis.groups import Group
from firth.data import markup
from firth.data.answers import Answers
from firth.data.copies import Copied, Lent, lend
from firth.data.vocabulary import Vocabulary
from firth.errors import UnknownWordError, plural
from firth.formats.destination import Destination
from firth.formats.tidy import csv_file, csv_text, write_text
from firth.settings import PathLike


class _LentAnswers(Lent[Change], Answers[Change]):
    """A notebook shows it as a table."""


class Comparison:
    """Words ranked by change of use, with the evidence for each.

    `firth.compare` makes one. `comparison[word]` is that word's `Change`, and `in` tells whether
    it was tested.

    Attributes:
        unit: What was shuffled.
        wholesale: Whether most words changed, so that each is judged against the typical change.
        copies: How many units were exact copies of another in their group, and counted as that one.
    """

    settings = Copied[dict[str, Any]]("The options of the comparison, as a dictionary.")

    def __init__(
        self,
        changes: Iterable[tuple[Change, ChangeSize]],
        groups: list[Group],
        settings: dict[str, Any],
        cautions: list[str],
        copies: int,
        vocabulary: Vocabulary,
        finder: EvidenceFinder,
    ):
        ranked = sorted(changes, key=lambda pair: _rank(*pair))
        self._ranked = [change for change, _ in ranked]
        self._sizes = {change.word: size for change, size in ranked}
        self.wholesale = ranked[0][1].excess is not None
        self._groups, self._cautions, self.copies = groups, cautions, copies
        self.settings, self.unit = settings, str(settings["unit"])
        self._vocabulary, self._finder = vocabulary, finder
        self._by_word = {change.word: change for change in self._ranked}

    @property
    def words(self) -> list[Change]:
        """Every word that was tested: those with q under 0.05 first, each part by change.

        If the change is `wholesale`, they are in the order of their excess.
        """
        return lend(self, "words", lambda: map(_copied, self._ranked), _LentAnswers)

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

    def _repr_html_(self) -> str:
        return markup.table(list(map(self._row, self._ranked[:20])), self.summary(), **FORMATS)

    def summary(self) -> str:
        """A sentence or two on how many words changed."""
        found = sum(change.q < LEVEL for change in self._ranked)
        wholesale = " Most did, so the groups differ as a whole: go by the size of a change."
        if self.wholesale:
            beyond = sum((size.excess_q or 0) < LEVEL for size in self._sizes.values())
            wholesale = (
                " Most of the text's words did, so the groups differ as a whole. Words are ranked "
                "by their excess over the typical change at their frequency, which singles out "
                f"{plural(beyond, 'word')}."
            )
        copies = f" Exact copies count as one unit: {self.copies:,} were set aside."
        sentences = [
            f"{found:,} of {plural(len(self._ranked), 'word')} changed, at a false-discovery rate "
            f"of {LEVEL:.0%}. The unit that was shuffled is the {self.unit}.",
            copies if self.copies else "",
            wholesale if self.wholesale or found > len(self._ranked) / 2 else "",
        ]
        return "".join(sentences)

    def __iter__(self) -> Iterator[Change]:
        return iter(self.words)

    def __contains__(self, word: str) -> bool:
        row = self._vocabulary.find(word)
        return row is not None and self._vocabulary.words[row] in self._by_word

    def __getitem__(self, word: str) -> Change:
        spelled = self._vocabulary.words[self._vocabulary.row(word)]
        if spelled not in self._by_word:
            if self.settings["targets"]:
                raise UnknownWordError(f"{word!r:.60} is not among the targets that were compared.")
            raise UnknownWordError(
                f"{word!r:.60} was not compared: no two groups have it "
                f"{plural(self.settings['min_uses'], 'time')} among other words. Lower --min-uses."
            )
        return _copied(self._by_word[spelled])

    def size(self, word: str) -> ChangeSize:
        """The interval of a word's change and, if most words changed, how far it exceeds theirs."""
        return self._sizes[self[word].word]

    def _row(self, change: Change) -> dict[str, Any]:
        """As a table shows it."""
        size, columns = self._sizes[change.word], change._columns()
        first = {"word": change.word, "change": change.change}
        return first | size._asdict() | {"excess_p": None} | columns

    def evidence(self, word: str, n: int = 8) -> list[Evidence]:
        """For each group: the word's n neighbours and n distinctive contexts, and example lines."""
        return self._finder.evidence(self._vocabulary.row(self[word].word), n)

    def to_csv(self, path: PathLike, *, force: bool = False) -> None:
        """Write every tested word, as UTF-8 with a byte-order mark."""
        csv_file(path, force).write(write_text, self._csv())

    def report(
        self, path: PathLike, *, words: str | Iterable[str] = (), force: bool = False
    ) -> None:
        """One HTML file, with evidence for `words`, and for every finding as far as 10 MB allow."""
        destination = Destination(path, "html", ["html"], force)
        chosen = [self[word] for word in ([words] if isinstance(words, str) else words)]
        facts = report.Facts(
            self._ranked,
            list(map(self._row, self._ranked)),
            self.groups,
            self.settings,
            self.cautions,
            self.summary(),
        )
        destination.write(write_text, report.page(facts, chosen, self.evidence, self._csv()))

    def _csv(self) -> str:
        rows = [
            change._columns()
            | {f"change by {g}": by for g, by in (change.trajectory or {}).items()}
            | self._sizes[change.word]._asdict()
            for change in self._ranked
        ]
        return csv_text(rows, 6)


def _rank(change: Change, size: ChangeSize) -> tuple[bool, float]:
    return (change.q >= LEVEL, -change.change) if size.excess is None else (False, -size.excess)


def _copied(change: Change) -> Change:
    steps = change.trajectory
    return Change(*change[:4], dict(change.frequencies), steps and dict(steps))
