"""What counts as a word. A model keeps its tokeniser, and applies it to queries."""

import html
import html.entities
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from firth.data.stems import Stem
from firth.errors import InputError, SettingError, need
from firth.settings import Function, Tokenizing, compiled
from firth.settings.reading import IMPLIED_BY_FORMAT_1, IMPLIED_BY_FORMAT_2

if TYPE_CHECKING:
    import regex

# A longer run without white space is data, such as base64, and not a word.
MAX_TOKEN_LENGTH = 10_000

JOINER = "_"
BROKEN_WORD = r"(?<=[\p{L}\p{M}])[-\u2010\u00ad\u00ac][ \t]*\r?\n[ \t]*(?=\p{Ll})"

_JOINERS = "'\u200c\u200d"
# Soft hyphens and word joiners are invisible, and sit inside words.
_REPLACEMENTS = {"\u2019": "'", "\u00ad": "", "\u2060": "", "\ufeff": ""}
_HYPHENS = {"\u2010": "-", "\u2011": "-"}
_LIGATURES = {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
# The long s of old print, and the Catalan l that carries its middle dot.
_VARIANTS = {"\u017f": "s", "\u0140": "l\u00b7", "\u013f": "L\u00b7"}
# Social media's archives escape characters as HTML does, and often twice over.
_ENTITY = re.compile(r"&(?:amp;)*(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
# With `legacy_tokens`, only these three are read.
_ESCAPES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}
_URL = r"(?i:https?://|www\.)(?:\S*[\p{L}\p{N}/])?"
_HANDLE = r"(?<![\p{L}\p{N}])[#@][\p{L}\p{N}_][\p{L}\p{M}\p{N}_]*"
# The signs for copyright and trade marks are no emoji. A skin tone or a flag's tags may follow one.
_PICTURE = (
    r"(?![\u00a9\u00ae\u2122])\p{Extended_Pictographic}[\p{Emoji_Modifier}\U000e0020-\U000e007f]*"
)
_EMOJI = rf"\p{{Regional_Indicator}}{{2}}|{_PICTURE}(?:\u200d{_PICTURE})*"
# It asks for an emoji in colour, and the same emoji is written with it and without.
_EMOJI_SELECTOR = {"\ufe0f": ""}
# Marks that stand inside a word, each with the letters that must be around it: the middle dot of
# Catalan and French, Hebrew's gershayim, and the star or colon before a German feminine ending.
_INNER_MARKS = "\u00b7\u2027\u05f4*:"
_INNER_MARK_RULES = (
    r"(?<=\p{Latin}[\u00b7\u2027])(?=\p{Latin})",
    r"(?<=\p{Hebrew}\u05f4)(?=\p{Hebrew})",
    r"(?<=\p{Latin}[*:])(?=(?i:innen))",
    r"(?<=(?i:[bdfghklmnprtz])[*:])(?=(?i:in)\b)",
)
# Of French, Italian and Catalan.
_ELIDED = (
    r"(?i:[cdjlmnstv]|(?:jus|lors|puis|quoi|pres|quel)?qu|un|gl|ch|quest|quell|tutt|senz|sant"
    r"|(?:a|da|de|ne|su|co)[lg]l)(?='\p{L})"
)
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\u30fc\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]+"
_TURKISH = {"I": "\u0131", "\u0130": "i"}


class Tokenizer(Tokenizing):
    """Cuts text into tokens, as its settings say."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(IMPLIED_BY_FORMAT_1 | IMPLIED_BY_FORMAT_2 | state)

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
        if self.social and not self.legacy_tokens:
            text = _ENTITY.sub(_unescaped, text)
        if self.turkish:
            text = unicodedata.normalize("NFC", text)
        for old, new in self.replacements.items():
            text = text.replace(old, new)
        # Lower-casing can bring together a letter and a mark that have a composed form.
        return unicodedata.normalize("NFC", text if self.keep_case else text.lower())

    def spell(self, word: str) -> str:
        """One word of a query, a list or a test set, as the corpus would have it."""
        if self.stem and isinstance(word, Stem):
            return word
        if self.phrase_list:
            for typed in dict.fromkeys([word, word.replace(JOINER, " ")]):
                parts = self.unjoined.tokens(typed)
                if len(parts) > len(joined := self.joined(parts)) == 1:
                    return joined[0]
            return self.unjoined.spell(word)
        if isinstance(self.tokenizer, Function) and len(tokens := self._called(word)) == 1:
            return self.stemmed(tokens)[0]
        if self.split == "tokens" and len(found := self._pattern.findall(word)) == 1:
            word = found[0]
        return self.stemmed([self.normalize(word).strip()])[0]

    def tokens(self, text: str) -> list[str]:
        """The tokens of one document."""
        if self.phrase_list:
            return self.joined(self.unjoined.tokens(text))
        text = mend_hyphens(text) if self.dehyphenate else text
        text = self.segmented(text) if self.segment else text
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
        return self.stemmed(self.kept(found))

    def lines_to_tokens(self, text: str) -> list[str]:
        """The tokens of many lines of segmented text. Each line feed and carriage return is one."""
        text = self.normalize(text)
        if self.dropped_pattern is not None:
            text = compiled("urls", self.dropped_pattern).sub(" ", text)
        return self.stemmed(self.kept(self._pattern.findall(text)))

    def kept(self, tokens: list[str]) -> list[str]:
        """Without stop words and, if they are dropped, numbers."""
        if self.stop_words:
            stopped = self.stopped
            tokens = [token for token in tokens if token not in stopped]
        if self.drop_numbers:
            tokens = [token for token in tokens if token.isalpha() or not _is_number(token)]
        return tokens

    def segmented(self, text: str) -> str:
        """The text with spaces around the words of scripts that are written without them."""
        breaker = need("icu4py.breakers", "--segment", "icu4py").WordBreaker

        def spaced(run: "regex.Match[str]") -> str:
            if run[0][0] not in "#@":
                return f" {' '.join(breaker(run[0], 'und'))} "
            # A hashtag stays whole. Chinese sites close one with a second mark.
            return f" {run[0][:-1]} # " if run[0].endswith("#") else f" {run[0]} "

        tagged = rf"(?:(?<={UNSPACED[:-1]})|(?<![\p{{L}}\p{{N}}/]))[#@]\w*?{UNSPACED}\w*#?|"
        keeps_tags = self.social and not self.legacy_tokens
        return compiled("segment", tagged * keeps_tags + UNSPACED).sub(spaced, text)

    def stemmed(self, tokens: list[str]) -> list[str]:
        """The stem of each token, or the tokens themselves if nothing is stemmed."""
        if self.stem is None:
            return tokens
        from Stemmer import Stemmer

        # A stemmer is cheap to make, and cannot be pickled or shared between threads.
        stems = Stemmer(self.stem, 0).stemWords(tokens)
        return [
            Stem(word if word[:1] in "#@" or "://" in word else stem or word)
            for word, stem in zip(tokens, stems, strict=True)
        ]

    def joined(self, tokens: list[str]) -> list[str]:
        """From left to right, the longest phrase that starts at each token becomes one token."""
        found, at = [], 0
        while at < len(tokens):
            starting = self._phrases_by_start.get(tokens[at], ())
            size = next((len(p) for p in starting if tuple(tokens[at : at + len(p)]) == p), 1)
            found.append(self.phrase_of(tokens[at : at + size]) if size > 1 else tokens[at])
            at += size
        return found

    def phrase_of(self, tokens: Iterable[str]) -> str:
        """The one token that these tokens of a phrase become."""
        return Stem(JOINER.join(tokens)) if self.stem else JOINER.join(tokens)

    @cached_property
    def unstemmed(self) -> "Tokenizer":
        """The tokeniser that stops before words are stemmed and phrases are joined."""
        return replace(self, phrase_list=None, stem=None)

    @cached_property
    def phrase_spellings(self) -> dict[str, str]:
        """For each joined phrase of stems, its words as the phrase list spells them."""
        spellings: dict[str, str] = {}
        for phrase in (self.phrase_list or ()) if self.stem else ():
            written = self.unstemmed.tokens(phrase)
            if len(written) > 1:
                spellings.setdefault(JOINER.join(self.stemmed(written)), JOINER.join(written))
        return spellings

    @cached_property
    def unjoined(self) -> "Tokenizer":
        return replace(self, phrase_list=None)

    def readings(self, phrase: str) -> list[tuple[str, ...]]:
        """The runs of tokens that a listed phrase stands for.

        A phrase that Firth found may be of segments or, in an older folder, of stems. A second
        pass would change either.
        """
        as_it_is = [tuple(self.stemmed(phrase.split()))] if self.segment else []
        if self.stem and self.legacy_tokens:
            as_it_is = [tuple(phrase.split())]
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
        return frozenset(map(self.unstemmed.spell, self.stop_words or ()))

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
    def replacements(self) -> dict[str, str]:
        hyphens, turkish = _HYPHENS if self.keep_hyphens else {}, _TURKISH if self.turkish else {}
        ligatures = {} if self.keep_ligatures else _LIGATURES
        variants, social = ({}, _ESCAPES) if self.legacy_tokens else (_VARIANTS, _EMOJI_SELECTOR)
        usual = _REPLACEMENTS | hyphens | turkish | ligatures | variants
        return usual | social if self.social else usual

    @cached_property
    def _pattern(self) -> "regex.Pattern[str]":
        if self.pattern is not None:
            return compiled("pattern", self.pattern)
        return compiled("split", rf"[\n\r]|{self.token_pattern}")

    @property
    def dropped_pattern(self) -> str | None:
        """What is taken out of the text before it is cut."""
        drops = (self.urls or (self.social and "drop")) == "drop" and self.split == "words"
        return rf"\b{_URL}" if drops else None

    @property
    def token_pattern(self) -> str:
        """What a token is, unless `pattern` says."""
        inner, joiners = r"[\p{L}\p{M}\p{N}]", _JOINERS + ("-" if self.keep_hyphens else "")
        whole = {_URL: self.urls == "keep", _HANDLE: self.social, _ELIDED: self.elisions}
        link = f"[{joiners}]"
        if not self.legacy_tokens:
            whole[_EMOJI] = self.social
            # One class of characters comes first, so that most words end after a single test.
            link = f"[{_INNER_MARKS}{joiners}](?:(?<={link})|{'|'.join(_INNER_MARK_RULES)})"
        first = "".join(f"{pattern}|" for pattern, wanted in whole.items() if wanted)
        return {
            "words": rf"{first}[\p{{L}}\p{{N}}]{inner}*(?:{link}{inner}+)*",
            "tokens": r"[\p{L}\p{N}](?:[^\s\p{Cc}]*[\p{L}\p{M}\p{N}$])?",
            "whitespace": r"[^\s\p{Cc}]+",
            "given": r"\S+",
        }[self.split]


def mend_hyphens(text: str) -> str:
    """Join the halves of each word that a hyphen and a line's end part."""
    return compiled("dehyphenate", BROKEN_WORD).sub("", text)


def _unescaped(entity: re.Match[str]) -> str:
    """The character that an entity stands for. A line's end becomes a space, and ends nothing."""
    name = entity[1]
    if name[0] != "#":
        return html.entities.html5.get(f"{name};", f"&{name};").replace("\n", " ")
    return html.unescape(f"&{name};").replace("\n", " ").replace("\r", " ")


def _is_number(token: str) -> bool:
    return any(map(str.isnumeric, token)) and not any(map(str.isalpha, token))


# For words that did not come from Firth's reading of text: token lists and matrices.
AS_GIVEN = Tokenizer(split="given")
