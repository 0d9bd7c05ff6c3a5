"""Where each document of an index came from, by which an update knows it again."""

from typing import NamedTuple, Self

import numpy as np

from firth.data import saved_form
from firth.data.document_store import UNKNOWN_FILE, WHOLE_FILE
from firth.search.fields import CodedColumn
from firth.storage.folder import Folder


class Provenance(NamedTuple):
    """For each document, a digest of its file's full path, and its number in that file."""

    files: list[str]
    numbers: list[int]

    def followed_by(self, other: "Provenance") -> "Provenance":
        return Provenance(self.files + other.files, self.numbers + other.numbers)

    def contents(self) -> saved_form.Contents:
        if not any(self.files):
            return {}
        files, codes = CodedColumn.of(self.files)
        numbers = np.array(self.numbers, np.int64)
        return {"origins.files": files, "origins.codes": codes, "origins.numbers": numbers}

    @classmethod
    def read(cls, folder: Folder, documents: int) -> Self:
        if not folder.has("origins.files.json"):
            return cls([UNKNOWN_FILE] * documents, [WHOLE_FILE] * documents)
        files, codes = CodedColumn.read(folder, "origins.files", "origins.codes", documents)
        numbers = folder.array("origins.numbers", np.int64, documents)
        return cls([files[code] for code in codes.tolist()], numbers.tolist())
