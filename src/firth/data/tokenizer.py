"""What counts as a word. A model keeps its tokeniser, and applies it to queries."""

import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from firth.errors import InputError, SettingError, need
from firth.settings import (
    Function,
    Tokenizing,
    compiled,
)
from firth.settings.reading import IMPLIED_BY_FORMAT_1

if TYPE_CHECKING:
    import regex

# A longer run without white space is data, such as base64, and not a word.
MAX_TOKEN_LENGTH = 10_000

JOINER = "_"

_JOINERS = "'\u200c\u200d"
# Soft hyphens and word joiners are invisible, and sit inside words.
_REPLACEMENTS = {"\u2019": "'", "\u00ad": "", "\u2060": "", "\ufeff": ""}
_HYPHENS = {"\u2010": "-", "\u2011": "-"}
_LIGATURES = {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
# Social media's archives escape these three.
_ESCAPES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}
_URL = r"(?i:https?://|www\.)(?:\S*[\p{L}\p{N}/])?"
_HANDLE = r"(?<![\p{L}\p{N}])[#@][\p{L}\p{N}_][\p{L}\p{M}\p{N}_]*"
# Of French, Italian and Catalan.
_ELIDED = (
    r"(?i:[cdjlmnstv]|(?:jus|lors|puis|quoi|pres|quel)?qu|un|gl|ch|quest|quell|tutt|senz|sant"
    r"|(?:a|da|de|ne|su|co)[lg]l)(?='\p{L})"
)
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\u30fc\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]+"
_TURKISH = {"I": "\u0131", "\u0130": "i"}


class Tokenizer(Tokenizing):
    """Cuts text into tokens, as its settings say."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(IMPLIED_BY_FORMAT_1 | state)

    @property
    def folds_case(self) -> bool:
        return not (self.split == "given" or self.keep_case or self.tokenizer)

    @property
    def needs_documents(self) -> bool:
        """Whether a token may hold a space, so that text cannot be cut at spaces first."""
        return any(way is not None for way in (self.pattern, self.item_separator, self.tokenizer))

    def normalize(self, text: str) -> str:
        """The spelling under which text is counted."""
        if self.split == "given" or self.tokenizer:
            return text
        if self.turkish:
            text = unicodedata.normalize("NFC", text)
        for old, new in self._replacements.items():
            text = text.replace(old, new)
        # Lower-casing can bring together a letter and a mark that have a composed form.
        return unicodedata.normalize("NFC", text if self.keep_case else text.lower())

    def spell(self, word: str) -> str:
        """One word of a query, a list or a test set, as the corpus would have it."""
        if self.phrase_list:
            parts = self.unjoined.tokens(word)
            joined = self.joined(parts)
            return joined[0] if len(parts) > len(joined) == 1 else self.unjoined.spell(word)
        if isinstance(self.tokenizer, Function) and len(tokens := self._called(word)) == 1:
            return self._stemmed(tokens)[0]
        if self.split == "tokens" and len(found := self._pattern.findall(word)) == 1:
            word = found[0]
        return self._stemmed([self.normalize(word).strip()])[0]

    def tokens(self, text: str) -> list[str]:
        """The tokens of one document."""
        if self.phrase_list:
            return self.joined(self.unjoined.tokens(text))
        text = mend_hyphens(text) if self.dehyphenate else text
        text = segmented(text) if self.segment else text
        if self.tokenizer:
            found = self._called(text)
        elif self.item_separator is not None:
            items = self.normalize(text.replace(self.item_separator, "\t")).split("\t")
            found = [" ".join(item.split()) for item in items if item.strip()]
        elif self.pattern is not None:
            found = [each[0] for each in self._pattern.finditer(self.normalize(text))]
            found = [token for token in found if token.strip()]
        else:
            return self.lines_to_tokens(text.replace("\n", " ").replace("\r", " "))
        return self._stemmed(self.kept(found))

    def lines_to_tokens(self, text: str) -> list[str]:
        """The tokens of many lines of segmented text. Each line feed and carriage return is one."""
        text = self.normalize(text)
        if (self.urls or (self.social and "drop")) == "drop" and self.split == "words":
            text = compiled("urls", rf"\b{_URL}").sub(" ", text)
        return self._stemmed(self.kept(self._pattern.findall(text)))

    def kept(self, tokens: list[str]) -> list[str]:
        """Without stop words and, if they are dropped, numbers."""
        if self.stop_words:
            stopped = self.stopped
            tokens = [token for token in tokens if token not in stopped]
        if self.drop_numbers:
            tokens = [token for token in tokens if token.isalpha() or not _is_number(token)]
        return tokens

    def _stemmed(self, tokens: list[str]) -> list[str]:
        if self.stem is None:
            return tokens
        from Stemmer import Stemmer

        # A stemmer is cheap to make, and cannot be pickled or shared between threads.
        stems = Stemmer(self.stem, 0).stemWords(tokens)
        return [
            w if w[:1] in "#@" or "://" in w else s or w for w, s in zip(tokens, stems, strict=True)
        ]

    def joined(self, tokens: list[str]) -> list[str]:
        """From left to right, the longest phrase that starts at each token becomes one token."""
        found, at = [], 0
        while at < len(tokens):
            starting = self._phrases_by_start.get(tokens[at], ())
            size = next((len(p) for p in starting if tuple(tokens[at : at + len(p)]) == p), 1)
            found.append(JOINER.join(tokens[at : at + size]) if size > 1 else tokens[at])
            at += size
        return found

    @cached_property
    def unjoined(self) -> "Tokenizer":
        return replace(self, phrase_list=None)

    def readings(self, phrase: str) -> list[tuple[str, ...]]:
        """A phrase that Firth found may be of stems or segments, which a second pass changes."""
        as_it_is = [tuple(phrase.split())] if self.stem or self.segment else []
        return [tuple(self.unjoined.tokens(phrase)), *as_it_is]

    @cached_property
    def phrase_tokens(self) -> list[tuple[str, ...]]:
        listed = (each for phrase in self.phrase_list or () for each in self.readings(phrase))
        return [tokens for tokens in dict.fromkeys(listed) if len(tokens) > 1]

    @cached_property
    def _phrases_by_start(self) -> dict[str, list[tuple[str, ...]]]:
        starts: dict[str, list[tuple[str, ...]]] = {}
        for phrase in sorted(self.phrase_tokens, key=len, reverse=True):
            starts.setdefault(phrase[0], []).append(phrase)
        return starts

    @cached_property
    def stopped(self) -> frozenset[str]:
        plain = replace(self, phrase_list=None, stem=None)
        return frozenset(map(plain.spell, self.stop_words or ()))

    def _called(self, text: str) -> list[str]:
        if not isinstance(self.tokenizer, Function):
            raise SettingError(
                f"This model's text was tokenised by the Python function {self.tokenizer}, which "
                "a folder cannot hold. Pass it again, as in firth.load(path, tokenizer=...)."
            )
        found = self.tokenizer.call(text)
        tokens = None if isinstance(found, str) or not isinstance(found, Iterable) else list(found)
        if tokens is None or not all(isinstance(token, str) for token in tokens):
            raise InputError(f"A tokenizer returns strings in a list; it returned {found!r:.60}.")
        return tokens

    @cached_property
    def _replacements(self) -> dict[str, str]:
        hyphens, turkish = _HYPHENS if self.keep_hyphens else {}, _TURKISH if self.turkish else {}
        ligatures, escapes = (
            {} if self.keep_ligatures else _LIGATURES,
            _ESCAPES if self.social else {},
        )
        return _REPLACEMENTS | hyphens | turkish | ligatures | escapes

    @cached_property
    def _pattern(self) -> "regex.Pattern[str]":
        if self.pattern is not None:
            return compiled("pattern", self.pattern)
        inner, joiners = r"[\p{L}\p{M}\p{N}]", _JOINERS + ("-" if self.keep_hyphens else "")
        whole = {_URL: self.urls == "keep", _HANDLE: self.social, _ELIDED: self.elisions}
        first = "".join(f"{pattern}|" for pattern, wanted in whole.items() if wanted)
        token = {
            "words": rf"{first}[\p{{L}}\p{{N}}]{inner}*(?:[{joiners}]{inner}+)*",
            "tokens": r"[\p{L}\p{N}](?:[^\s\p{Cc}]*[\p{L}\p{M}\p{N}$])?",
            "whitespace": r"[^\s\p{Cc}]+",
            "given": r"\S+",
        }[self.split]
        return compiled("split", rf"[\n\r]|{token}")


def mend_hyphens(text: str) -> str:
    """Join the halves of each word that a hyphen and a line's end part."""
    broken = r"(?<=[\p{L}\p{M}])[-\u2010\u00ad\u00ac][ \t]*\r?\n[ \t]*(?=\p{Ll})"
    return compiled("dehyphenate", broken).sub("", text)


def segmented(text: str) -> str:
    """With spaces around the words of scripts that are written without them."""
    breaker = need("icu4py.breakers", "--segment", "icu4py").WordBreaker
    runs = compiled("segment", _UNSPACED)
    return runs.sub(lambda run: f" {' '.join(breaker(run[0], 'und'))} ", text)


def _is_number(token: str) -> bool:
    return any(map(str.isnumeric, token)) and not any(map(str.isalpha, token))


# For words that did not come from Firth's reading of text: token lists and matrices.
AS_GIVEN = Tokenizer(split="given")
