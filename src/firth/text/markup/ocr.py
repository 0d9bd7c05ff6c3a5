"""ALTO and PAGE, the XML of OCR, turned into markup that holds its text once."""

from dataclasses import dataclass, field

from firth.text.markup.events import Attributes, Receiver

# PAGE may give the text of each of these, and again for the one around it.
_PAGE_PARTS = ("glyph", "word", "textline", "textregion")
# Transcribers write these signs for a hyphen that breaks a word at the end of a line.
_BROKEN = ("\u00ac", "\u2e17")


class _Relay:
    """Passes on all that it receives, except where a subclass does otherwise."""

    def __init__(self, receiver: Receiver):
        self._receiver = receiver

    def text(self, text: str) -> None:
        self._receiver.text(text)

    def unknown_entity(self, name: str) -> None:
        self._receiver.unknown_entity(name)

    def end(self) -> None:
        self._receiver.end()

    def _join_lines(self) -> None:
        self._receiver.start("lb", {"break": "no"})
        self._receiver.end()


class _Alto(_Relay):
    """ALTO has each word in an attribute, and may have the whole of a broken word in another."""

    _gave_whole_word = False

    def start(self, name: str, attributes: Attributes) -> None:
        # In ALTO this name means a space, and in TEI a speech.
        self._receiver.start("space" if name == "sp" else name, attributes)
        if name == "string":
            part, whole = attributes.get("subs_type"), attributes.get("subs_content")
            given, self._gave_whole_word = self._gave_whole_word, part == "HypPart1" and bool(whole)
            if self._gave_whole_word:
                self._receiver.text(attributes["subs_content"])
            elif not (given and part == "HypPart2"):
                self._receiver.text(word := attributes.get("content", ""))
                if part == "HypPart1" or word.endswith(_BROKEN):
                    self._join_lines()
        elif name == "hyp" and not self._gave_whole_word:
            self._join_lines()

    def text(self, text: str) -> None:
        """The text between ALTO's tags is about the scan."""


@dataclass
class _Part:
    """A glyph, word, line or region of PAGE, with its transcriptions and its parts' text."""

    name: str
    transcriptions: list[tuple[int, list[str]]] = field(default_factory=list)
    inner: list[str] = field(default_factory=list)
    passed_on: bool = False

    def text(self) -> str:
        ranked = sorted(self.transcriptions, key=lambda each: each[0])
        own = next(filter(None, ("".join(pieces).strip() for _, pieces in ranked)), "")
        return own or ("" if self.name == "word" else " ").join(self.inner).strip()


class _Page(_Relay):
    """The text of PAGE's lines is read. That of words or regions serves where lines have none."""

    def __init__(self, receiver: Receiver):
        super().__init__(receiver)
        self._names: list[str] = []
        self._parts = [_Part("")]

    def start(self, name: str, attributes: Attributes) -> None:
        if name in _PAGE_PARTS or name == "tablecell":
            self._parts.append(_Part(name))
        elif name == "textequiv" and self._names[-1] == self._parts[-1].name:
            rank = attributes.get("index", "")
            self._parts[-1].transcriptions.append((int(rank) if rank.isdecimal() else 0, []))
        self._names.append(name)
        self._receiver.start(name, attributes)

    def text(self, text: str) -> None:
        if self._names[-3:] == [self._parts[-1].name, "textequiv", "unicode"]:
            self._parts[-1].transcriptions[-1][1].append(text)

    def end(self) -> None:
        if self._names.pop() == self._parts[-1].name:
            part = self._parts.pop()
            if part.name in ("glyph", "word"):
                self._parts[-1].inner.append(part.text())
            elif part.passed_on or self._pass_on(part.text()):
                self._parts[-1].passed_on = True
        self._receiver.end()

    def _pass_on(self, text: str) -> bool:
        for line in text.splitlines(keepends=True):
            self._receiver.text(line)
            if line.rstrip().endswith(_BROKEN):
                self._join_lines()
        return bool(text)


class ByRoot(_Relay):
    """Reads a file as ALTO or PAGE if its first element says so, and otherwise changes nothing."""

    name, is_ocr = "", False

    def start(self, name: str, attributes: Attributes) -> None:
        if not self.name:
            self.name, self.is_ocr = name, name in ("alto", "pcgts")
            if self.is_ocr:
                self._receiver = (_Alto if name == "alto" else _Page)(self._receiver)
        self._receiver.start(name, attributes)
