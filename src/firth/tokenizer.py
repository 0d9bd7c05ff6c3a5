"""What counts as a word. A model keeps its tokeniser, and applies it to queries."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from firth.settings import Settings, setting

if TYPE_CHECKING:
    import regex

# A longer run without white space is data, such as base64, and not a word.
MAX_TOKEN_LENGTH = 10_000

_RUN = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*"
_JOINERS = "'\u200c\u200d"
# Soft hyphens and word joiners are invisible, and sit inside words.
_REPLACEMENTS = {"\u2019": "'", "\u00ad": "", "\u2060": ""}


@dataclass(frozen=True, kw_only=True)
class Tokenizer(Settings):
    split: str = setting(
        "words",
        ("words", "given"),
        "How text becomes tokens; token lists are recorded as given.",
    )

    @property
    def folds_case(self) -> bool:
        return self.split != "given"

    def normalize(self, text: str) -> str:
        """The spelling under which text is counted."""
        if self.split == "given":
            return text
        for old, new in _REPLACEMENTS.items():
            text = text.replace(old, new)
        # Lower-casing can bring together a letter and a mark that have a composed form.
        return unicodedata.normalize("NFC", text.lower())

    def tokens(self, text: str) -> list[str]:
        """The tokens of one document."""
        return [token for token in self.lines_to_tokens(text) if token != "\n"]

    def lines_to_tokens(self, text: str) -> list[str]:
        """The tokens of many lines at once, with a "\\n" for each line end."""
        return self._pattern.findall(self.normalize(text))

    @cached_property
    def _pattern(self) -> "regex.Pattern[str]":
        import regex

        word = rf"{_RUN}(?:[{_JOINERS}][\p{{L}}\p{{M}}\p{{N}}]+)*"
        return regex.compile(rf"\n|{word}" if self.split == "words" else r"\n|\S+")


# For words that did not come from Firth's reading of text: token lists and matrices.
AS_GIVEN = Tokenizer(split="given")
