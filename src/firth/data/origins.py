"""Where each document of an index came from, by which an update knows it again."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from firth.data import saved_form
from firth.data.fields import Column
from firth.storage.folder import Folder

# The file of a document that came from memory, or from a release that did not record files.
UNKNOWN_FILE = ""
# The number of a document that is a whole file, and of one that has its id from a column.
WHOLE_FILE, BY_COLUMN = 0, -1


class Origins(NamedTuple):
    """For each document, a digest of its file's full path, and its number in that file."""

    files: list[str]
    numbers: list[int]

    @classmethod
    def unknown(cls, documents: int) -> Self:
        return cls([UNKNOWN_FILE] * documents, [WHOLE_FILE] * documents)

    def contents(self) -> saved_form.Contents:
        if not any(self.files):
            return {}
        files, codes = Column.of(self.files)
        numbers = np.array(self.numbers, np.int64)
        return {"origins.files": files, "origins.codes": codes, "origins.numbers": numbers}

    @classmethod
    def reader(cls, folder: Folder, documents: int) -> "Callable[[], Origins]":
        @cache
        def read() -> Origins:
            if not folder.has("origins.files.json"):
                return cls.unknown(documents)
            files = folder.strings("origins.files")
            codes = folder.array("origins.codes", np.int32, documents)
            if not 0 <= codes.min() <= codes.max() < len(files):
                raise folder.damaged("origins.codes.npy does not fit its files")
            numbers = folder.array("origins.numbers", np.int64, documents)
            return cls([files[code] for code in codes.tolist()], numbers.tolist())

        return read
