"""The documents' own text, kept so that an answer can quote it."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Self

import numpy as np

from firth.data import saved_form
from firth.engines.arrays import Array, offsets_of
from firth.storage.folder import Folder
from firth.storage.saving import Joined

# The file of a document that came from memory, or from a release that did not record files.
UNKNOWN_FILE = ""
# The number of a document that is a whole file, and of one that has its id from a column.
WHOLE_FILE, BY_COLUMN = 0, -1

_WIDTH = 160
# Only this much of a document is searched for a passage to quote.
_SEARCHED = 200_000
# Passages are tried around this many of the words that are worth most.
_PASSAGES = 200


class Texts:
    """UTF-8 in `parts`, each of whole documents. Document d is bytes `starts[d]:starts[d + 1]`.

    A line feed ends each document, so its own line breaks are held as carriage returns.
    """

    def __init__(self, parts: list[Array], starts: Array):
        self._parts, self._starts = parts, starts
        self._firsts = offsets_of(np.array([len(part) for part in parts], np.int64)).tolist()

    @classmethod
    def of_lines(cls, parts: list[Array]) -> Self:
        """From parts in which a line feed ends each document."""
        lengths = [np.diff(np.flatnonzero(part == ord("\n")), prepend=-1) for part in parts]
        return cls(parts, offsets_of(np.concatenate(lengths)))

    @classmethod
    def end_to_end(cls, many: "list[Texts]") -> Self:
        lengths = np.concatenate([np.diff(each._starts) for each in many])
        return cls([part for each in many for part in each._parts], offsets_of(lengths))

    def only(self, kept: Array) -> "Texts":
        """The documents for which `kept` is true. Their text is not copied."""
        edges = self._starts[np.flatnonzero(np.diff(kept, prepend=False, append=False))].tolist()
        parts = [
            self._parts[at][max(start - self._firsts[at], 0) : stop - self._firsts[at]]
            for start, stop in zip(edges[::2], edges[1::2], strict=True)
            for at in range(bisect_right(self._firsts, start) - 1, bisect_left(self._firsts, stop))
        ]
        return Texts(parts, offsets_of(np.diff(self._starts)[kept]))

    def __getitem__(self, document: int) -> str:
        """On one line, as it was tokenised."""
        return self.as_written(document).replace("\n", " ")

    def as_written(self, document: int) -> str:
        start, stop = self._starts[document : document + 2].tolist()
        part = min(bisect_right(self._firsts, start), len(self._parts)) - 1
        first = self._firsts[part]
        encoded = self._parts[part][start - first : stop - first].tobytes()
        return encoded.decode(errors="replace").removesuffix("\n").replace("\r", "\n")

    def snippet(self, document: int, worth: Callable[[str], float] = lambda _: 0) -> str:
        """The passage in which the distinct words are worth most, or else the first."""
        words = self[document][:_SEARCHED].split()
        starts = offsets_of(np.array([len(word) + 1 for word in words], np.int64))
        stops = np.searchsorted(starts, starts[:-1] + _WIDTH + 1, side="right") - 1
        values = {word: worth(word) for word in dict.fromkeys(words)}
        found = [at for at, word in enumerate(words) if values[word]]
        best = sorted(found, key=lambda at: -values[words[at]])[:_PASSAGES]
        firsts = [0, *(max(at - 3, 0) for at in sorted(best))]
        if not words:
            return ""
        first = max(
            firsts, key=lambda at: sum(map(values.__getitem__, sorted(set(words[at : stops[at]]))))
        )
        stop = max(stops[first], first + 1)
        text = " ".join(words[first:stop])[:_WIDTH]
        return ("... " if first > 0 else "") + text + (" ..." if stop < len(words) else "")

    def contents(self) -> saved_form.Contents:
        return {"texts": Joined(self._parts), "texts.starts": self._starts}

    @classmethod
    def read(cls, folder: Folder, documents: int) -> Self:
        text = folder.array("texts", np.uint8, None)
        starts = folder.array("texts.starts", np.int64, documents + 1)
        if starts[0] or starts[-1] != len(text) or (starts[1:] < starts[:-1]).any():
            raise folder.damaged("texts.starts.npy does not fit the text")
        return cls([text], starts)
