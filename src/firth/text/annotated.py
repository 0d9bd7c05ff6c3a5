"""Text in which each word has a lemma or a part of speech: CoNLL, a token a line, and word/TAG.

Each reader gives a line for each sentence, and an empty line where a paragraph or a text ends.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase

from firth.data.tokenizer import JOINER
from firth.errors import InputError, listed, plural, warn
from firth.settings import Reading

_MISSING = ("", "_", "<unknown>")
_STRUCTURE = re.compile(r"<[/?!]?([\w:-]+)[^>]*>\s*$")
_INSIDE_SENTENCES = ("g", "name", "ne", "phr", "hi", "mw", "w")
# A file that marks no sentences is cut after a full stop once this many words wait.
_LONG_SENTENCE = 2000


class Annotations:
    """Turns annotated words into tokens, and remembers what it could not do."""

    def __init__(self, settings: Reading):
        self._lemmas, self._keep_pos = settings.token == "lemma", settings.keep_pos
        self._wanted = [
            each.strip().casefold() for tags in settings.pos or () for each in tags.split(",")
        ]
        self.needed = bool(self._lemmas or self._keep_pos or self._wanted)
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
        if self._lemmas and lemma in _MISSING:
            self._without_lemma += 1
        word = lemma if self._lemmas and lemma not in _MISSING else form
        return JOINER.join([*word.split(), *known[: self._keep_pos]])

    def _is_wanted(self, tag: str) -> bool:
        if tag not in self._matches:
            self._matches[tag] = any(fnmatchcase(tag.casefold(), each) for each in self._wanted)
        return self._matches[tag]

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
    from conllu.exceptions import ParseException
    from conllu.parser import parse_line

    words: list[str] = []
    covered, fields = 0, ("id", "form", "lemma", "upos", "xpos")
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.startswith("#"):
            if words and not line.strip():
                yield " ".join(words)
                words, covered = [], 0
            elif line.startswith(("# newdoc", "# newpar")):
                yield ""
            continue
        try:
            word = parse_line(line, fields)
            if word["id"] is None or len(word) < len(fields):
                raise ParseException
        except ParseException:
            raise InputError(
                f"{name}, line {number:,}: expected a number, a word, a lemma and two tags, with "
                f"tabs between, and found {line!r:.60}. If the word comes first, pass "
                "--format=vertical."
            ) from None
        if isinstance(place := word["id"], tuple):
            if place[1] != "-" or annotations.needed:
                continue
            covered = place[2]
        elif place <= covered:
            continue
        words.append(annotations.token(*(word[field] or "" for field in fields[1:])))
    if words:
        yield " ".join(words)


def vertical(name: str, lines: Iterable[str], annotations: Annotations) -> Iterator[str]:
    """The columns are the word, its tag and its lemma, as TreeTagger and CWB have them."""
    words: list[str] = []
    for line in lines:
        cells = line.strip().split("\t" if "\t" in line else None)
        structure = _STRUCTURE.match(line)
        if cells and not structure and cells[0] != "-DOCSTART-":
            # With spaces between them, the columns after the tag are chunks, as in CoNLL-2003.
            form, tag, lemma = [*cells[: 3 if "\t" in line else 2], "", ""][:3]
            words.append(annotations.token(form, lemma, tag))
            if tag != "SENT" and (len(words) < _LONG_SENTENCE or form != "."):
                continue
        elif structure and structure[1] in _INSIDE_SENTENCES:
            continue
        if words:
            yield " ".join(words)
            words = []
        if cells[:1] == ["-DOCSTART-"] or (structure and structure[1] != "s"):
            yield ""
    if words:
        yield " ".join(words)


def tagged(name: str, lines: Iterable[str], annotations: Annotations) -> Iterator[str]:
    """The tag follows a word's last slash or, if it has none, its last underscore."""
    total = untagged = 0
    for line in lines:
        parts: Sequence[tuple[str, str, str]] = [
            item.rpartition("/" if "/" in item else "_") for item in line.split()
        ]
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
