"""Options for reading files, and for cutting their text into tokens."""

from collections.abc import Mapping
from typing import Any

from firth.errors import SettingError
from firth.settings.checks import flag
from firth.settings.declaring import (
    COLUMNS,
    FILE,
    FUNCTION,
    PATTERNS,
    WORDS,
    Settings,
    not_with,
    only_with,
    setting,
)
from firth.settings.languages import check_language

TABLES = ("csv", "tsv", "jsonl", "parquet", "workbook")
ANNOTATED = ("conll", "vertical", "tagged")
# What the first release did, and so did not record.
IMPLIED_BY_FORMAT_1 = {"keep_ligatures": True}
# What every release did before format 3.
IMPLIED_BY_FORMAT_2 = {"legacy_tokens": True}
_RESPELLING = not_with("split", "given")
_OF_WORDS = only_with("split", "words")
_TAGGED = only_with("format", *ANNOTATED, "xml", "auto", None)


class Decoding(Settings, title="Reading files"):
    encoding: str = setting("utf-8", str, "The files' text encoding, such as cp1252 or utf-16.")
    encoding_errors: str = setting(
        "strict", ["strict", "replace", "ignore"], "What to do with bytes that do not decode."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        try:
            "a".encode(self.encoding)
        except (LookupError, ValueError) as error:
            raise SettingError(
                f"--encoding {self.encoding!r:.40} is not known. Try cp1252, latin-1 or utf-16."
            ) from error


class FileSettings(Decoding):
    documents: str = setting(
        "auto",
        ["auto", "line", "paragraph", "file"],
        "What counts as one document in a text file. With auto it is a line, or a paragraph if "
        "the file's lines are wrapped.",
    )
    keep_licence: bool = setting(
        False, bool, "Read the header and the licence of a Project Gutenberg file too."
    )
    split_at: str | None = setting(
        None,
        str,
        "Start a document at each match of this regular expression. Its named groups become "
        "fields, as in '^(?P<speaker>[A-Z]+):'.",
    )


class Sentences(Settings, title="Reading files"):
    sentences: bool = setting(False, bool, "Stop windows at the ends of sentences too.")


class FormatSettings(Settings, title="Tables, markup and annotated text"):
    column: str | tuple[str, ...] | None = setting(
        None, COLUMNS, "The column of a table that holds the text. Several make one document."
    )
    format: str | None = setting(
        None,
        [
            "text",
            *TABLES,
            *ANNOTATED,
            "xml",
            "html",
            "docx",
            "pdf",
            "subtitles",
            "smart",
            "auto",
            "legacy",
        ],
        "The files' format, whatever their names. With auto, each file's suffix says. With "
        "legacy, markup and annotated text are read as plain text, as before release 0.3.",
    )
    separator: str | None = setting(None, str, "The character between a table's cells.")
    raw_quotes: bool = setting(False, bool, "Treat quotation marks in a table as ordinary text.")
    sheet: str | None = setting(
        None, str, "The sheet of a workbook to read, if not the first visible."
    )
    select: tuple[str, ...] | None = setting(
        None,
        PATTERNS,
        "In XML or HTML, read each such element as a document: sp, or div[type=poem]/l.",
        only_with("format", "xml", "html", "auto", None),
    )
    token: str = setting("form", ["form", "lemma"], "What to count of an annotated word.", _TAGGED)
    pos: tuple[str, ...] | None = setting(
        None, PATTERNS, "Keep only words with this part of speech, such as NOUN or 'nn*'.", _TAGGED
    )
    keep_pos: bool = setting(
        False, bool, "Join each word to its part of speech, as in run_verb.", _TAGGED
    )
    token_columns: str | None = setting(
        None,
        str,
        "The columns of a CoNLL or vertical file in order, such as word,lemma,tag.",
        only_with("format", "conll", "vertical", "auto", None),
    )

    @property
    def columns(self) -> list[str]:
        """The columns of text that were named."""
        return [self.column] if isinstance(self.column, str) else list(self.column or ())

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.separator in ("\\t", "tab"):
            self._correct("separator", "\t")
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise SettingError(f"--separator must be one character; it is {self.separator!r:.40}.")


class Filtering(Settings, title="Choosing the text"):
    fields: str | None = setting(
        None, str, "Read fields from file names: '{year}_{party}.txt', or a regular expression."
    )
    metadata: str | None = setting(
        None, FILE, "A table with a row for each file, whose columns become the file's fields."
    )
    metadata_key: str | None = setting(
        None, str, "The column of that table that names the files.", only_with("metadata")
    )
    where: tuple[str, ...] | None = setting(
        None,
        PATTERNS,
        "Keep only documents such as party=Labour, year=1900..1950 or year>1950. "
        "The value all clears a model's.",
    )
    date_format: str | None = setting(
        None, str, "How fields write dates, if that is ambiguous: such as '%d/%m/%Y', or unix."
    )
    exclude: tuple[str, ...] | None = setting(
        None, PATTERNS, "Skip the files and folders that match a pattern, such as '*.md'."
    )
    strip: tuple[str, ...] | None = setting(
        None, PATTERNS, "Before tokenising, remove what a regular expression matches."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.where == ("all",):
            self._correct("where", None)


class Reading(Filtering, FormatSettings, Sentences, FileSettings):
    """All that says how files become documents."""


class Tokenizing(Settings, title="Cutting text into words"):
    split: str = setting(
        "words",
        ["words", "tokens", "whitespace", "given"],
        "Find words, or split at white space. With tokens, the default for annotated text, also "
        "trim punctuation; with given, keep each token as it is spelled.",
    )
    keep_case: bool = setting(False, bool, "Do not convert the text to lower case.", _RESPELLING)
    turkish: bool = setting(False, bool, "Lower-case the letter I as Turkish does.", _RESPELLING)
    keep_hyphens: bool = setting(False, bool, "Keep a hyphenated word as one token.", _OF_WORDS)
    keep_ligatures: bool = setting(
        False, bool, "Do not spell out the ligatures of ff, fi, fl and st.", _RESPELLING
    )
    legacy_tokens: bool = setting(
        False,
        bool,
        "Cut words as in folders of formats 1 and 2, which split Kund:innen and drop emoji.",
        _RESPELLING,
    )
    dehyphenate: bool = setting(False, bool, "Join a word that is broken at the end of a line.")
    elisions: bool = setting(False, bool, "Split elisions, as in l'amour and dell'arte.", _OF_WORDS)
    social: bool = setting(
        False, bool, "Keep #hashtags, @mentions and emoji, and drop URLs unless --urls.", _OF_WORDS
    )
    urls: str | None = setting(
        None, ["drop", "keep"], "Drop URLs, or keep each as one token.", _OF_WORDS
    )
    segment: bool = setting(
        False, bool, "Find the words of Chinese, Japanese and Thai with ICU's dictionaries."
    )
    stem: str | None = setting(None, str, "Reduce words to their Snowball stems in this language.")
    drop_numbers: bool = setting(False, bool, "Remove tokens that have digits and no letter.")
    stop_words: tuple[str, ...] | None = setting(
        None, WORDS, "Remove these words from the text, or a language's, such as english."
    )
    pattern: str | None = setting(None, str, "A regular expression that matches each token.")
    item_separator: str | None = setting(
        None, str, "Split tokens at this text and at tabs, so that a token may hold spaces."
    )
    phrase_list: tuple[str, ...] | None = setting(None, WORDS, "Join each of these into one token.")
    tokenizer: str | None = setting(None, FUNCTION, "A function from a document to its tokens.")

    def __post_init__(self) -> None:
        super().__post_init__()
        own_rules = ("keep_hyphens", "elisions", "social", "urls")
        spelling = ("keep_case", "turkish", *own_rules, "pattern", "item_separator", "segment")
        clashes = [("tokenizer", name) for name in spelling]
        clashes += [("pattern", name) for name in own_rules]
        clashes += [
            ("item_separator", name)
            for name in (*own_rules[1:], "pattern", "phrase_list", "segment")
        ]
        if self.split == "given" or self.tokenizer:
            self._correct("keep_ligatures", True)
            self._correct("legacy_tokens", True)
        if self.stem is not None:
            self._correct("stem", check_language(self.stem))
        if self.item_separator == "":
            raise SettingError("--item-separator must not be empty.")
        for a, b in (*clashes, ("keep_case", "turkish")):
            if getattr(self, a) and getattr(self, b):
                raise SettingError(f"{flag(b)} can have no effect beside {flag(a)}. Give one.")


def implied_split(values: Mapping[str, Any]) -> dict[str, str]:
    """Annotated text is tokenised already, so its tokens stay whole unless an option cuts them."""
    annotated = values.get("format") in ANNOTATED or (
        values.get("format") in ("xml", "auto", None)
        and (values.get("keep_pos") or values.get("token") == "lemma" or values.get("pos"))
    )
    cut = any(map(values.get, ("elisions", "social", "urls", "keep_hyphens")))
    return {"split": "tokens"} if annotated and not cut else {}
