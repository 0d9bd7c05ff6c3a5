"""Open users' text files, and say what is wrong with one that cannot be read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from firth.errors import InputError
from firth.settings import PathLike
from firth.storage.urls import cause_of, is_failure, is_url

MAX_SMALL_FILE = 200_000_000


@contextmanager
def reading(path: PathLike) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not (is_failure(error) if is_url(path) else isinstance(error, OSError)):
            raise
        raise InputError(f"Cannot read {path}: {cause_of(error)}.") from error


def read_lines(path: PathLike) -> list[str]:
    """The lines of a small UTF-8 file, such as a word list or a test set."""
    with reading(path), Path(path).expanduser().open(encoding="utf-8-sig") as file:
        try:
            text = file.read(MAX_SMALL_FILE + 1)
        except UnicodeError as error:
            raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    if "\0" in text:
        raise InputError(f"{path} is not UTF-8 text: it holds zero bytes. Save it as UTF-8.")
    if len(text) > MAX_SMALL_FILE:
        raise InputError(f"{path} is too long for a list: over {MAX_SMALL_FILE:,} characters.")
    return text.split("\n")


def read_words(path: PathLike, *, phrases: bool = False) -> list[str]:
    """A word on each line. If every line also ends in a count, as in vocab.txt, that is dropped.

    One of `phrases` may itself end in a number, as "apollo 11" does, so its count follows a tab.
    """
    lines = [line.strip() for line in read_lines(path) if line.strip()]
    if not lines:
        raise InputError(f"{path} lists no words.")
    counted = [line.rsplit("\t" if phrases else None, maxsplit=1) for line in lines]
    if all(len(parts) == 2 and parts[1].isdecimal() for parts in counted):
        return [parts[0] for parts in counted]
    return lines
