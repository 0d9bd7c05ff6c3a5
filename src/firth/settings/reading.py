"""Options for reading files, and for cutting their text into tokens."""

from firth.errors import SettingError
from firth.settings.checks import flag
from firth.settings.declaring import (
    FUNCTION,
    PATTERNS,
    WORDS,
    Settings,
    not_with,
    only_with,
    setting,
)

_RESPELLING = not_with("split", "given")


class Decoding(Settings):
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


class Reading(Decoding):
    documents: str = setting(
        "line", ["line", "paragraph", "file"], "What counts as one document in a text file."
    )
    sentences: bool = setting(False, bool, "Stop windows at the ends of sentences too.")
    column: str | None = setting(None, str, "The column of a table that holds the text.")
    format: str | None = setting(
        None, ["text", "csv", "tsv", "jsonl", "parquet"], "The files' format, whatever their names."
    )
    separator: str | None = setting(None, str, "The character between a table's cells.")
    raw_quotes: bool = setting(False, bool, "Treat quotation marks in a table as ordinary text.")
    exclude: tuple[str, ...] | None = setting(
        None, PATTERNS, "Skip the files and folders that match a pattern, such as '*.md'."
    )
    strip: tuple[str, ...] | None = setting(
        None, PATTERNS, "Before tokenising, remove what a regular expression matches."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.separator in ("\\t", "tab"):
            self._correct("separator", "\t")
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise SettingError(f"--separator must be one character; it is {self.separator!r:.40}.")


class Tokenizing(Settings):
    split: str = setting(
        "words",
        ["words", "whitespace", "given"],
        "Find words, or split at white space. With given, also keep each token as it is spelled.",
    )
    keep_case: bool = setting(False, bool, "Do not convert the text to lower case.", _RESPELLING)
    turkish: bool = setting(False, bool, "Lower-case the letter I as Turkish does.", _RESPELLING)
    keep_hyphens: bool = setting(
        False, bool, "Keep a hyphenated word as one token.", only_with("split", "words")
    )
    drop_numbers: bool = setting(False, bool, "Remove tokens that have digits and no letter.")
    stop_words: tuple[str, ...] | None = setting(None, WORDS, "Remove these words from the text.")
    pattern: str | None = setting(None, str, "A regular expression that matches each token.")
    item_separator: str | None = setting(
        None, str, "Split tokens at this text and at tabs, so that a token may hold spaces."
    )
    phrase_list: tuple[str, ...] | None = setting(None, WORDS, "Join each of these into one token.")
    tokenizer: str | None = setting(None, FUNCTION, "A function from a document to its tokens.")

    def __post_init__(self) -> None:
        super().__post_init__()
        spelling = ("keep_case", "turkish", "keep_hyphens", "pattern", "item_separator")
        clashes = [("tokenizer", name) for name in spelling] + [
            ("item_separator", name) for name in ("pattern", "phrase_list")
        ]
        if self.item_separator == "":
            raise SettingError("--item-separator must not be empty.")
        for a, b in (*clashes, ("keep_case", "turkish"), ("pattern", "keep_hyphens")):
            if getattr(self, a) and getattr(self, b):
                raise SettingError(f"{flag(b)} can have no effect beside {flag(a)}. Give one.")
