"""Bytes to text, in the encoding that the user names. Nothing is guessed."""

import io
from collections.abc import Iterator
from itertools import chain

from firth.errors import InputError, listed, plural, warn
from firth.settings import Decoding
from firth.text import file_types, layout
from firth.text.inputs import InputFile

_REPLACEMENT = "\ufffd"


class Decoder:
    """Reads sources as text with line feeds, and remembers which had bytes replaced."""

    def __init__(self, settings: Decoding):
        self._settings = settings
        self.mended: dict[str, None] = {}

    def blocks(self, source: InputFile) -> Iterator[str]:
        """Raises UnicodeError if the bytes do not decode."""
        encoding, errors = self._settings.encoding, self._settings.encoding_errors
        with source.open() as file:
            buffered = file if hasattr(file, "peek") else io.BufferedReader(file)  # type: ignore[type-var]
            if foreign := file_types.foreign_start(buffered.peek(8)):
                raise InputError(f"{source.name} is {foreign[0]}. {foreign[1]}.")
            text = io.TextIOWrapper(
                buffered, encoding, "strict" if errors == "strict" else "replace"
            )
            try:
                first = text.read(layout.BATCH)
                if 10 * first.count("\0", 0, 1000) > min(len(first), 1000) > 3:
                    raise UnicodeError("zero bytes, as in UTF-16")
                rest = iter(lambda: text.read(layout.BATCH), "")
                for block in chain([first.removeprefix("\ufeff")], rest):
                    if errors != "strict" and _REPLACEMENT in block:
                        self.mended[source.name] = None
                    yield block.replace(_REPLACEMENT, "") if errors == "ignore" else block
            finally:
                text.detach()

    def undecodable(self, failed: InputFile, others: list[InputFile]) -> InputError:
        """One error for every such file, so that one more run is enough."""
        names = [failed.name] + [source.name for source in others if not self._decodes(source)]
        fact = f"{names[0]} is" if len(names) == 1 else f"{plural(len(names), 'file')} are"
        which = "" if len(names) == 1 else f": {listed(names, 50)}"
        return InputError(
            f"{fact} not {self._settings.encoding.upper()} text{which}. Name the encoding with "
            "--encoding, such as cp1252 or utf-16, or go on with --encoding-errors=replace."
        )

    def warn_of_mended(self) -> None:
        if self.mended:
            done = "replaced" if self._settings.encoding_errors == "replace" else "left out"
            warn(f"Bytes that do not decode were {done} in {listed(self.mended)}.")

    def _decodes(self, source: InputFile) -> bool:
        if source.kind in ("parquet", "xml", *file_types.OFFICE):
            return True
        try:
            for _ in self.blocks(source):
                pass
        except UnicodeError:
            return False
        return True
