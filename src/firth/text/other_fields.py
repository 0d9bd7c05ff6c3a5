"""The columns and fields that no option named, gathered as the documents go by."""

from typing import NamedTuple

import numpy as np

from firth.engines.arrays import Array
from firth.text.corpus import Batch

# A column with a longer cell holds text, and names nothing.
_LONGEST_LABEL = 200


class Coded(NamedTuple):
    """A column's distinct values, and for each document the place of its own among them."""

    values: list[str]
    codes: Array


class OtherFields:
    """A document whose table lacks a column has an empty value there."""

    def __init__(self) -> None:
        self._numbers: dict[str, dict[str, int]] = {}
        self._parts: dict[str, list[tuple[int, Array]]] = {}
        self._texts: set[str] = set()
        self._documents = 0

    def add(self, batch: Batch) -> None:
        for name, cells in batch.others.items():
            if name in self._texts or max(map(len, cells)) > _LONGEST_LABEL:
                self._texts.add(name)
                continue
            numbers = self._numbers.setdefault(name, {"": 0})
            codes = np.array([numbers.setdefault(cell, len(numbers)) for cell in cells], np.int32)
            self._parts.setdefault(name, []).append((self._documents, codes))
        self._documents += len(batch.documents)

    def columns(self) -> dict[str, Coded]:
        found = {}
        for name in (name for name in self._parts if name not in self._texts):
            codes = np.zeros(self._documents, np.int32)
            for start, part in self._parts[name]:
                codes[start : start + len(part)] = part
            found[name] = Coded(list(self._numbers[name]), codes)
        return found
