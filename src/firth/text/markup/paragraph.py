"""The text of one paragraph, put together from the pieces between tags."""

import re

_HYPHENS = "-\u00ac\u00ad\u2010\u2e17"
_BROKEN_LINE = re.compile(r"(?<=[-\u00ad\u2010])[^\S\n]*\n")


class Paragraph:
    """Pieces of text. A separator waits for the next piece, because a joint may yet cancel it."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.notes: list[str] = []
        self._separator = ""
        self._joining = self._word_ended = False

    def add(self, text: str) -> None:
        if text.isspace():
            self.separate("\n" if "\n" in text else " ")
        elif text:
            if self._word_ended and self.pieces and (self.pieces[-1][-1] + text[0]).isalnum():
                self.separate()
            self.pieces.append(text.lstrip() if self._joining else self._separator + text)
            self._separator, self._joining, self._word_ended = "", False, False

    def separate(self, separator: str = " ") -> None:
        if self._separator != "\n":
            self._separator = separator

    def end_word(self) -> None:
        """Separate the next text from the last if letters or digits would meet."""
        self._word_ended = True

    def join(self) -> None:
        """Continue the last word with the next text, without a hyphen or a space between."""
        while self.pieces and not self._joining:
            if last := self.pieces.pop().rstrip().rstrip(_HYPHENS):
                self.pieces.append(last)
                break
        self._joining = True

    def replace_from(self, start: int, text: str) -> None:
        """Put a word of its own, or a space, in place of the pieces from `start` on."""
        self.pieces[start:] = [f" {text} "]

    def text(self) -> str:
        """With single spaces. A line's end is kept after a hyphen, for --dehyphenate to see."""
        lines = _BROKEN_LINE.split("".join(self.pieces))
        return "\n".join(" ".join(line.split()) for line in lines).strip()
