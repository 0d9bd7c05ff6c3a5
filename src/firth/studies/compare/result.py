"""A finished comparison."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from firth.data.defensive import Copied
from firth.errors import UnknownWordError, listed, need, plural
from firth.results import markup
from firth.results.files import csv_file, csv_text, write_text
from firth.results.rows import Answers
from firth.settings import PathLike
from firth.storage.destination import Destination
from firth.studies.compare import report
from firth.studies.compare.change import (
    CHANGED,
    FORMATS,
    LEVEL,
    TYPICAL,
    VERDICTS,
    Change,
    ChangeSize,
)
from firth.studies.compare.typical import in_top_quarter, verdict
from firth.studies.corpus.groups import Group
from firth.studies.evidence import Evidence, EvidenceFinder
from firth.studies.prepared import Study

_NAMED = 10


class Comparison:
    """Words ranked by change of use, with the evidence for each.

    `firth.compare` makes one. `comparison[word]` is that word's `Change`, and `in` tells whether
    it was tested.

    Attributes:
        unit: What was shuffled.
        wholesale: Whether most words have q under 0.05, so that the groups differ as a whole.
        copies: How many units were exact copies of another in their group, and counted as that one.
        notes: Sentences that say which unit was taken and why, and how else the text was treated.
    """

    settings = Copied[dict[str, Any]]("The options of the comparison, as a dictionary.")

    def __init__(
        self,
        changes: Iterable[tuple[Change, ChangeSize]],
        study: Study,
        settings: dict[str, Any],
        cautions: list[str],
        finder: EvidenceFinder,
    ):
        ranked = sorted(
            changes, key=lambda pair: (VERDICTS.index(pair[0].verdict), -pair[0].change)
        )
        self._ranked = [change for change, _ in ranked]
        self._sizes = {change.word: size for change, size in ranked}
        self.wholesale = ranked[0][1].excess is not None
        self._groups, self._cautions = study.grouping.groups, cautions
        self.settings, self.unit = study.settings | settings, study.units.name
        self.copies, self._vocabulary = study.units.copies, study.uses.vocabulary
        self.notes: Sequence[str] = study.notes
        self._finder, self._by_word = finder, {change.word: change for change in self._ranked}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A comparison that was pickled without verdicts gets them from its figures."""
        vars(self).update(state)
        if "notes" not in state:
            self.notes = [f"The unit is the {self.unit}."]
            change, seen = np.array(
                [(c.change, sum(c.frequencies.values())) for c in self._ranked]
            ).T
            for each, top in zip(self._ranked, in_top_quarter(change, seen), strict=True):
                each.verdict = verdict(each.q, top)

    @property
    def words(self) -> list[Change]:
        """Every word that was tested: the changed, the typical and the rest, each by change."""
        return Answers(map(_copied, self._ranked))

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
                "between the groups, but no more than is typical of words as common."
            )
        if self.wholesale:
            sentences.append("Most of the text's words differ, so the groups differ as a whole.")
        sentences.append(f"The false-discovery rate is {LEVEL:.0%}.")
        return " ".join([*sentences, *self.notes])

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
        first = {"word": change.word, "verdict": change.verdict, "change": change.change}
        return first | {"low": size.low, "high": size.high, "typical": size.typical} | columns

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

    def to_pandas(self) -> Any:
        """Every tested word as a data frame, with the columns of `to_csv`."""
        return need("pandas", "to_pandas").DataFrame(self._table())

    def _csv(self) -> str:
        return csv_text(self._table(), 6)

    def _table(self) -> list[dict[str, Any]]:
        return [
            change._columns()
            | {f"change by {g}": by for g, by in (change.trajectory or {}).items()}
            | self._sizes[change.word]._asdict()
            | {"verdict": change.verdict}
            for change in self._ranked
        ]


def _copied(change: Change) -> Change:
    return change._judged(change.verdict)
