"""A model that is cut down for shipping, and answers from its compact numbers."""

from functools import cached_property
from typing import Any, Literal, Self, get_args

import numpy as np

from firth.data import saved_form
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array, frozen, spans
from firth.models.base import Model, StoredModel
from firth.models.space import RowSelection, Space
from firth.storage.folder import Folder

NumberType = Literal["int8", "float16", "float32"]

# This many numbers are expanded at a time, which stay in cache.
_EXPANDED = 1 << 17


class _CodedSpace(Space):
    """A word's vector is its row of `codes` times its scale."""

    def __init__(self, vocabulary: Vocabulary, codes: Array, scales: Array):
        super().__init__(vocabulary, codes.shape[1], lambda: self.rows(slice(None)))
        self._codes, self._scales = codes, scales

    def rows(self, rows: RowSelection | int) -> Array:
        return np.asarray(self._codes[rows] * self._scales[rows][..., None], np.float32)

    def dots(self, directions: Array) -> Array:
        parts = [directions @ self._expanded(part).T for part in self._parts]
        return np.asarray(np.concatenate(parts, axis=-1) * self._scales)

    @cached_property
    def lengths(self) -> Array:
        blocks = map(self._expanded, self._parts)
        squares = np.concatenate([np.einsum("ij,ij->i", each, each) for each in blocks])
        return frozen(np.sqrt(squares, dtype=np.float64) * self._scales)

    @property
    def _parts(self) -> list[slice]:
        return spans(len(self.vocabulary), 1 + _EXPANDED // self.dim)

    def _expanded(self, rows: slice) -> Array:
        return self._codes[rows].astype(np.float32, copy=False)


class _StoredShrunk(StoredModel):
    WHY_NO_COUNTS = "It was made by `firth shrink`."


class ShrunkModel(Model):
    """A model that `firth.shrink` makes. Only `vectors` and exports expand all of its numbers.

    Attributes:
        dtype: How a number is stored: "int8", "float16" or "float32".
        neighbours_kept: The share of the ten nearest neighbours that shrinking left unchanged.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        codes: Array,
        scales: Array,
        settings: dict[str, Any],
        corpus: dict[str, int],
    ):
        space = _CodedSpace(vocabulary, codes, scales)
        super().__init__(space, _StoredShrunk(None), settings, corpus)
        self._codes, self._scales = codes, scales
        self.dtype: str = codes.dtype.name
        self.neighbours_kept = 1.0

    def _add_vectors(self, manifest: dict[str, Any], contents: saved_form.Contents) -> None:
        manifest["shrunk"] = {"dtype": self.dtype, "neighbours_kept": self.neighbours_kept}
        contents |= {"codes": self._codes, "scales": self._scales}

    @classmethod
    def _read(cls, folder: Folder, vocabulary: Vocabulary) -> Self:
        facts, shape = folder.get("shrunk", dict), (len(vocabulary), folder.get("dim", int))
        if (dtype := folder.get("dtype", str, facts)) not in get_args(NumberType) or shape[1] < 1:
            raise folder.damaged("its manifest has no valid 'dtype' or 'dim'")
        codes = (folder.array if dtype == "int8" else folder.finite)("codes", dtype, *shape)
        settings = saved_form.read_settings(folder)
        corpus = saved_form.read_corpus_statistics(folder)
        scales = folder.finite("scales", np.float32, len(vocabulary))
        model = cls(vocabulary, codes, scales, settings, corpus)
        model.neighbours_kept = folder.get("neighbours_kept", float, facts)
        return model
