"""Read a test set as its authors publish it: word pairs, analogies, relations or categories."""

import re
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from firth.errors import InputError
from firth.evaluation.columns import SetColumns, number_in
from firth.storage.files import read_lines
from firth.storage.separators import cells_of, find_separator, trimmed

# A space also stands inside cells, so it wins no tie.
_SEPARATORS = "\t;, "
_PART_OF_SPEECH = re.compile(r"(?<=.)[-_/](?:[nvjar]|noun|verb|adj|adv)$", re.IGNORECASE)
_CATEGORY = re.compile(r"categor|class|group|cluster|label|kind", re.IGNORECASE)
# Each relation gives a question for every two of its pairs.
_MOST_RELATED = 1000


class Pair(NamedTuple):
    a: str
    b: str
    score: float


class Question(NamedTuple):
    """a is to b as c is to d. Each has one word, or several that would do."""

    section: str
    words: tuple[tuple[str, ...], ...]


class Member(NamedTuple):
    word: str
    category: str


class _Row(NamedTuple):
    line: int
    section: str
    text: str


SplitLines = list[tuple[_Row, list[str]]]
Items = list[Pair] | list[Question] | list[Member]


def files_in(folder: Path) -> list[Path]:
    found = (path for path in sorted(folder.rglob("*")) if path.is_file())
    notes = re.compile(r"\.|readme|licen[cs]e|metadata|__macosx", re.IGNORECASE)
    return [path for path in found if not any(map(notes.match, path.relative_to(folder).parts))]


def read_set(path: Path, score_column: str | None = None) -> Items:
    if path.is_dir():
        return _folder(path)
    rows = list(_rows(read_lines(path)))
    separator = find_separator([row.text for row in rows[:100]], _SEPARATORS, _has_several) or "\t"
    table = [(row, fields) for row in rows if (fields := trimmed(cells_of(row.text, separator)))]
    if not table:
        raise InputError(f"{path} has no word pairs or analogies.")
    columns = SetColumns(str(path), [fields for _, fields in table])
    body = table[bool(columns.header) :]
    headings = [columns.header[at] for at in columns.words] if columns.header else []
    if len(headings) > 1 and any(map(_CATEGORY.match, headings)) and not columns.scores:
        return _members(path, body, columns)
    if columns.scores or score_column is not None or (len(columns.words) == columns.width == 3):
        return _pairs(path, body, columns, score_column)
    if len(columns.words) == 2:
        return _two_words(path, body, columns)
    return _questions(path, body, columns)


def _folder(folder: Path) -> list[Question]:
    """BATS has a file for each relation, and each becomes a section."""
    questions = []
    for path in files_in(folder):
        for item in read_set(path):
            if not isinstance(item, Question):
                raise InputError(f"{path} holds no analogies. Evaluate each such file by itself.")
            questions.append(item._replace(section=path.stem))
    if not questions:
        raise InputError(f"{folder} holds no test set.")
    return questions


def _rows(lines: list[str]) -> Iterator[_Row]:
    section = ""
    for number, line in enumerate(lines, 1):
        if line.startswith(": "):
            section = line[2:].strip(" \t,;")
        elif line.strip() and not line.startswith("#"):
            yield _Row(number, section, line)


def _has_several(cells: list[str]) -> bool:
    """A decimal comma parts nothing."""
    cells = trimmed(cells)
    decimal = len(cells) == 2 and cells[1].isdecimal() and re.search(r"\s[-+]?\d+$", cells[0])
    return len(cells) > 1 and not decimal


def _misfit(path: Path, row: _Row, wanted: str) -> InputError:
    return InputError(
        f"{path}, line {row.line}: expected {wanted}, and found {row.text!r:.80}. "
        "Mend the line, or start it with # to skip it."
    )


def _pairs(path: Path, table: SplitLines, columns: SetColumns, chosen: str | None) -> list[Pair]:
    places, pairs = [*columns.pair(), columns.score(chosen)], []
    for row, fields in table:
        a, b, text = (fields[at] if at < len(fields) else "" for at in places)
        shifted = len(fields) > columns.width and len(columns.scores) < 3
        if not (a and b) or shifted or (score := number_in(text)) is None:
            raise _misfit(path, row, "two words and a score")
        pairs.append(Pair(a, b, score))
    if all(_PART_OF_SPEECH.search(word) for pair in pairs for word in pair[:2]):
        return [
            Pair(_PART_OF_SPEECH.sub("", a), _PART_OF_SPEECH.sub("", b), s) for a, b, s in pairs
        ]
    return pairs


def _cells(path: Path, table: SplitLines, columns: SetColumns, wanted: str) -> list[list[str]]:
    for row, fields in table:
        if len(fields) != columns.width or not all(fields):
            raise _misfit(path, row, wanted)
    return [[fields[at] for at in columns.words] for _, fields in table]


def _members(path: Path, table: SplitLines, columns: SetColumns) -> list[Member]:
    """The header names the category. A row that has no word only announces one."""
    kind = next(at for at in columns.words if _CATEGORY.match(columns.header[at]))
    others = [at for at in columns.words if at != kind]
    word = next((at for at in others if "word" in columns.header[at].lower()), others[0])
    filled = [fields for _, fields in table if len(fields) > max(word, kind) and fields[word]]
    if not filled:
        raise InputError(f"{path} lists no word with a category.")
    return [_member(fields[word], fields[kind]) for fields in filled]


def _member(word: str, category: str) -> Member:
    return Member(word, normalize("NFKC", category).casefold().rstrip("."))


def _two_words(path: Path, table: SplitLines, columns: SetColumns) -> list[Question] | list[Member]:
    """Categories and their words, if the first column repeats; or else a relation."""
    cells = _cells(path, table, columns, "two words")
    if 2 * len({first for first, _ in cells}) <= len(cells):
        return [_member(word, category) for category, word in cells]
    if not 1 < len(cells) <= _MOST_RELATED:
        raise InputError(
            f"{path} has two words on each line, and is not a relation of 2 to {_MOST_RELATED:,} "
            "pairs. If it lists words by category, add the header: word, category."
        )
    pairs = [((a,), tuple(filter(None, b.split("/")))) for a, b in cells]
    return [Question("", (*first, *second)) for first, second in permutations(pairs, 2)]


def _questions(path: Path, table: SplitLines, columns: SetColumns) -> list[Question]:
    if len(columns.words) != 4:
        raise _misfit(path, table[0][0], "two words and a score, or four words")
    cells = zip(table, _cells(path, table, columns, "four words"), strict=True)
    return [Question(row.section, tuple((w,) for w in words)) for (row, _), words in cells]
