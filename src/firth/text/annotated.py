"""Text in which each word has a lemma or a part of speech: CoNLL, a token a line, and word/TAG.

Each reader gives a line for each sentence, and an empty line where a paragraph or a text ends.
"""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import chain, islice

from firth.data.tokenizer import JOINER
from firth.errors import InputError, listed, plural, warn
from firth.settings import Reading
from firth.text import token_columns

_MISSING = ("", "_", "<unknown>")
# TreeTagger writes these in place of a number's lemma.
_ANY_NUMBER = ("@card@", "@ord@")
_WORD_NUMBER = re.compile(r"(?P<first>\d{1,9})(?:(?P<mark>[-.])(?P<last>\d{1,9}))?")
_SPACES = re.compile(" +")
_ENTITY = re.compile(r"&#?\w+;")
_STRUCTURE = re.compile(r"\s*</?([^\W\d][\w:.-]*)(?:\s+[\w:.-]+\s*=.*|[^>\t]*)>\s*$")
_SENTENCES = ("s", "sentence")
_AROUND_SENTENCES = ("text", "doc", "p", "paragraph", "div")
# These end no sentence, even in a file that has no tags for sentences.
_INSIDE_SENTENCES = ("g", "name", "ne", "phr", "hi", "mw", "w", "np", "vp", "pp", "nc", "vc", "pc")
_SAMPLE_LINES = 500
# A file that marks no sentences is cut after a full stop once this many words wait.
_LONG_SENTENCE = 2000


class Annotations:
    """Turns annotated words into tokens, and remembers what it could not do.

    `columns` are those that --token-columns names, if it is given.
    """

    def __init__(self, settings: Reading):
        self._lemmas, self._keep_pos = settings.token == "lemma", settings.keep_pos
        self._wanted = [
            each.strip().casefold() for tags in settings.pos or () for each in tags.split(",")
        ]
        self.needed = bool(self._lemmas or self._keep_pos or self._wanted)
        named = settings.token_columns
        self.columns = token_columns.TokenColumns.named(named.split(",")) if named else None
        self._matches: dict[str, bool] = {}
        self._words = self._without_lemma = 0

    def token(self, form: str, lemma: str, *tags: str) -> str:
        """The token to count, or "" if the word is left out. Coarser tags come first."""
        if not self.needed:
            return form.replace(" ", JOINER)
        if not any(map(str.isalnum, form)):
            return "" if self._keep_pos else form
        known = [tag for tag in tags if tag not in _MISSING]
        matches = [self._is_wanted(tag) for tag in known]
        if self._wanted and not any(matches):
            return ""
        self._words += 1
        lemma = form if lemma in _ANY_NUMBER else lemma
        if self._lemmas and lemma in _MISSING:
            self._without_lemma += 1
        word = lemma if self._lemmas and lemma not in _MISSING else form
        return JOINER.join([*word.split(), *known[: self._keep_pos]])

    def _is_wanted(self, tag: str) -> bool:
        if tag not in self._matches:
            self._matches[tag] = any(fnmatchcase(tag.casefold(), each) for each in self._wanted)
        return self._matches[tag]

    def absorb(self, other: "Annotations") -> None:
        self._matches |= other._matches
        self._words += other._words
        self._without_lemma += other._without_lemma

    def check(self) -> None:
        """Say what the options asked for and the text did not have."""
        if (self._wanted or self._keep_pos) and not self._matches:
            raise InputError("This text has no parts of speech. Leave out --pos and --keep-pos.")
        tags = [tag.casefold() for tag in self._matches]
        if idle := [p for p in self._wanted if not any(fnmatchcase(tag, p) for tag in tags)]:
            message = f"No word has --pos {listed(idle)}. The tags: {listed(self._matches, 30)}."
            if len(idle) == len(self._wanted):
                raise InputError(message)
            warn(message)
        if self._lemmas and self._without_lemma == self._words:
            raise InputError("This text has no lemmas. Leave out --token=lemma, or try --stem.")
        if self._without_lemma:
            warn(f"Counted as written, having no lemma: {plural(self._without_lemma, 'word')}.")


def conll(name: str, lines: Iterable[str], annotations: Annotations) -> Iterator[str]:
    """A word in several parts counts as it is written or, if its annotation is needed, as those."""
    words: list[str] = []
    covered, columns = 0, annotations.columns
    for number, line in enumerate(lines, 1):
        is_hash_sign = columns and columns.form == 0 and line.startswith("#") and "\t" in line
        if not line.strip() or (line.startswith("#") and not is_hash_sign):
            if words and not line.strip():
                yield " ".join(words)
                words, covered = [], 0
            elif line.startswith(("# newdoc", "# newpar")):
                yield ""
            elif not annotations.columns:
                columns = token_columns.from_header(name, line) or columns
            continue
        cells = line.split("\t") if "\t" in line else _SPACES.split(line.strip())
        columns = columns or token_columns.of_conll(cells)
        place = _WORD_NUMBER.fullmatch(
            cells[columns.id] if columns.id is not None and columns.id < len(cells) else ""
        )
        if len(cells) < columns.width or (columns.id is not None and not place):
            numbered = "" if columns.id is None else " with the word's number among them,"
            raise InputError(
                f"{name}, line {number:,}: expected {plural(columns.width, 'column')} or more,"
                f"{numbered} and found {line!r:.60}. Name the columns with --token-columns or, if "
                "the word comes first, pass --format=vertical."
            )
        if place and place["mark"]:
            if place["mark"] != "-" or annotations.needed:
                continue
            covered = int(place["last"])
        elif place and 0 < int(place["first"]) <= covered:
            continue
        words.append(annotations.token(*columns.word(cells)))
    if words:
        yield " ".join(words)


def vertical(name: str, lines: Iterable[str], annotations: Annotations) -> Iterator[str]:
    """A token on each line, among tags as in XML, as TreeTagger and CWB have them."""
    lines = iter(lines)
    top = list(islice(lines, _SAMPLE_LINES))
    headers = (token_columns.from_header(name, line) for line in top)
    columns = (
        annotations.columns
        or next(filter(None, headers), None)
        or token_columns.of_vertical([line for line in top if not _STRUCTURE.match(line)])
    )
    words: list[str] = []
    in_sentence = False
    for line in chain(top, lines):
        if line.startswith(("<!", "<?", "# global.columns")) and "\t" not in line:
            continue
        cells = line.strip().split("\t" if "\t" in line else None)
        structure = _STRUCTURE.match(line)
        element = structure[1].lower() if structure else ""
        if cells and not structure and cells[0] != "-DOCSTART-":
            form, lemma, *tags = map(_unescaped, columns.word(cells))
            words.append(annotations.token(form, lemma, *tags))
            too_long = len(words) >= _LONG_SENTENCE and form == "."
            if not too_long and (in_sentence or "SENT" not in tags):
                continue
        elif element in _SENTENCES:
            in_sentence = "</" not in line and "/>" not in line
        elif element in _AROUND_SENTENCES:
            in_sentence = False
        elif in_sentence or element in _INSIDE_SENTENCES:
            continue
        if words:
            yield " ".join(words)
            words = []
        if cells[:1] == ["-DOCSTART-"] or (structure and element not in _SENTENCES):
            yield ""
    if words:
        yield " ".join(words)


def tagged(name: str, lines: Iterable[str], annotations: Annotations) -> Iterator[str]:
    """The tag follows a word's last slash or its last underscore, whichever the file uses."""
    lines = iter(lines)
    top = list(islice(lines, _SAMPLE_LINES))
    mark = _tag_mark(" ".join(top).split())
    total = untagged = 0
    for line in chain(top, lines):
        parts = [item.rpartition(mark) for item in line.split()]
        total += len(parts)
        untagged += sum(not form and tag.isalnum() for form, _, tag in parts)
        yield " ".join(
            annotations.token(form.replace("\\/", "/"), "", tag)
            if form
            else annotations.token(tag, "")
            for form, _, tag in parts
        )
    if 2 * untagged > total:
        warn(f"Most words of {name} have no tag, as in word/TAG. Check --format.")


def _tag_mark(items: Sequence[str]) -> str:
    """The mark that more items have or, if as many have both, the one that more often is last."""
    surplus = sum(("_" in item) - ("/" in item) for item in items)
    later = sum(item.rfind("_") > item.rfind("/") for item in items)
    return "_" if surplus > 0 or (surplus == 0 and 2 * later > len(items)) else "/"


def _unescaped(cell: str) -> str:
    """Only an entity with its semicolon is decoded, so that R&D and &copy=1 stay as they are."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell) if "&" in cell else cell
