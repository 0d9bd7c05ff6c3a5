"""A finished comparison."""

from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from firth.analysis import report
from firth.analysis.change import LEVEL, Change
from firth.analysis.evidence import Evidence, EvidenceFinder
from firth.analysis.groups import Group
from firth.data import markup
from firth.data.answers import Answers
from firth.data.copies import Copied, Lent, lend
from firth.data.vocabulary import Vocabulary
from firth.errors import UnknownWordError, plural
from firth.formats.destination import Destination
from firth.formats.labels import csv_cells
from firth.settings import PathLike


class _LentAnswers(Lent[Change], Answers[Change]):
    """A notebook shows it as a table."""


class Comparison:
    """Words ranked by change of use, with the evidence for each.

    `firth.compare` makes one. `comparison[word]` is that word's `Change`, and `in` tells whether
    it was tested.

    Attributes:
        unit: What was shuffled.
        copies: How many units were exact copies of another in their group, and counted as that one.
    """

    settings = Copied[dict[str, Any]]("The options of the comparison, as a dictionary.")

    def __init__(
        self,
        changes: Iterable[Change],
        groups: list[Group],
        settings: dict[str, Any],
        cautions: list[str],
        copies: int,
        vocabulary: Vocabulary,
        finder: EvidenceFinder,
    ):
        self._ranked = sorted(changes, key=lambda c: (c.q >= LEVEL, -c.change))
        self._groups, self._cautions, self.copies = groups, cautions, copies
        self.settings, self.unit = settings, str(settings["unit"])
        self._vocabulary, self._finder = vocabulary, finder
        self._by_word = {change.word: change for change in self._ranked}

    @property
    def words(self) -> list[Change]:
        """Every word that was tested: those with q under 0.05 first, each part by change."""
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
        rows = [change._columns() for change in self._ranked[:20]]
        return markup.table(rows, self.summary(), p=".2g", q=".2g")

    def summary(self) -> str:
        """A sentence or two on how many words changed."""
        found = sum(change.q < LEVEL for change in self._ranked)
        wholesale = " Most did, so the groups differ as a whole: go by the size of a change."
        copies = f" Exact copies count as one unit: {self.copies:,} were set aside."
        sentences = [
            f"{found:,} of {plural(len(self._ranked), 'word')} changed, at a false-discovery rate "
            f"of {LEVEL:.0%}. The unit that was shuffled is the {self.unit}.",
            copies if self.copies else "",
            wholesale if found > len(self._ranked) / 2 else "",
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
            raise UnknownWordError(
                f"{word!r:.60} was not compared: no two groups have it "
                f"{plural(self.settings['min_uses'], 'time')} among other words. Lower --min-uses."
            )
        return _copied(self._by_word[spelled])

    def evidence(self, word: str, n: int = 8) -> list[Evidence]:
        """For each group: the word's n neighbours and n distinctive contexts, and example lines."""
        return self._finder.evidence(self._vocabulary.row(self[word].word), n)

    def to_csv(self, path: PathLike, *, force: bool = False) -> None:
        """Write every tested word, as UTF-8 with a byte-order mark."""
        Destination(path, "csv", ["csv"], force).write(_write_text, self._csv())

    def report(
        self, path: PathLike, *, words: str | Iterable[str] = (), force: bool = False
    ) -> None:
        """One HTML file, with evidence for the first words of the ranking and for `words`."""
        destination = Destination(path, "html", ["html"], force)
        chosen = [self[word] for word in ([words] if isinstance(words, str) else words)]
        facts = report.Facts(
            self._ranked, self.groups, self.settings, self.cautions, self.summary()
        )
        destination.write(_write_text, report.page(facts, chosen, self.evidence, self._csv()))

    def _csv(self) -> str:
        """With a byte-order mark, without which Excel misreads UTF-8."""
        rows: list[dict[str, Any]] = [
            change._columns()
            | {f"change by {g}": by for g, by in (change.trajectory or {}).items()}
            for change in self._ranked
        ]
        lines = [",".join(csv_cells(list(rows[0])))]
        for word, row in zip(csv_cells([row.pop("word") for row in rows]), rows, strict=True):
            numbers = (
                "" if v is None else format(v, (".6g" if isinstance(v, float) else ""))
                for v in row.values()
            )
            lines.append(",".join([word, *numbers]))
        return "\ufeff" + "\n".join(lines) + "\n"


def _copied(change: Change) -> Change:
    steps = change.trajectory
    return Change(*change[:4], dict(change.frequencies), steps and dict(steps))


def _write_text(text: str, file: BinaryIO) -> None:
    file.write(text.encode(errors="replace"))
