"""The right singular vectors of a model that was solved on a core of its words."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Self

import numpy as np

from firth.data.saved_form import COMPACT_FORMAT, Contents, unit_columns
from firth.engines.arrays import Array, spans
from firth.engines.threads import serial_blas
from firth.storage.folder import Folder

_ROWS_IN_CACHE = 4096


class CoreBasis(NamedTuple):
    """V, such that U S is the table times V.

    V has a row for each of `words` in each block of columns, and is zero elsewhere. It is kept as
    the two factors that projecting used, since multiplying them out takes time and loses digits.

    Attributes:
        panels: The solver's vectors, a few columns in each panel, with zeros after the last. They
            are float32, or bfloat16 in an array of uint16.
        axes: V is the panels, side by side, times these.
        tokens: The size of the text for which it was solved.
    """

    words: Array
    panels: Callable[[], Array]
    axes: Array
    tokens: int

    def columns(self, width: int) -> Array:
        """The table's column for each row of V. Every block is `width` wide."""
        blocks = np.arange(self.panels().shape[1] // len(self.words))
        return np.asarray((blocks[:, None] * width + self.words).ravel())

    def right(self, rows: Array | slice = slice(None)) -> Array:
        """V, or these rows of it."""
        joined = np.concatenate(list(widened(self.panels()[:, rows])), axis=1)
        with serial_blas:
            return np.asarray(joined[:, : len(self.axes)] @ self.axes)

    def times(self, weights: Array) -> Array:
        """V times a vector."""
        count, height, width = self.panels().shape
        mixed = np.pad(self.axes @ weights, (0, count * width - len(self.axes))).astype(np.float32)
        product = np.zeros(height)
        for at, rows, part in self._parts():
            product[rows] += part @ mixed[at * width : (at + 1) * width]
        return product

    def weighted_squares(self, weights: Array, dot: Callable[[Array, Array], Array]) -> Array:
        """About `weights @ V ** 2`: it leaves out the products of different solved vectors."""
        sums, single = np.zeros(self.panels().shape[::2]), weights.astype(np.float32)
        for at, rows, part in self._parts():
            sums[at] += dot(single[rows], np.square(part))
        return np.asarray(sums.ravel()[: len(self.axes)] @ np.square(self.axes))

    def _parts(self) -> Iterator[tuple[int, slice, Array]]:
        for at, panel in enumerate(self.panels()):
            for rows in spans(len(panel), _ROWS_IN_CACHE):
                yield at, rows, widened(panel[rows])

    def add_to(self, manifest: dict[str, Any], contents: Contents) -> None:
        manifest["solved_tokens"] = self.tokens
        manifest["rounded_basis"] = self.panels().dtype == np.uint16
        contents |= {"core.words": self.words, "core.v": self.panels(), "core.axes": self.axes}

    @classmethod
    def read(cls, folder: Folder, words: int, dim: int, blocks: int) -> Self:
        core, tokens = folder.array("core.words", np.int64, None), folder.get("solved_tokens", int)
        if not (len(core) and core[0] >= 0 and core[-1] < words and (np.diff(core) > 0).all()):
            raise folder.damaged("core.words.npy holds a word that cannot be there")
        if folder.get("format_version", int) < COMPACT_FORMAT:
            whole = unit_columns(folder, "core.v", np.float32, blocks * len(core), dim)
            return cls(core, lambda: whole()[None], np.eye(dim, dtype=np.float32), tokens)
        dtype = np.uint16 if folder.get("rounded_basis", bool) else np.float32
        count, _, width = shape = folder.array(
            "core.v", dtype, None, blocks * len(core), None
        ).shape
        axes = folder.finite("core.axes", np.float32, None, dim)
        if not dim <= len(axes) <= count * width:
            raise folder.damaged("core.axes.npy does not fit core.v.npy")
        return cls(core, unit_columns(folder, "core.v", dtype, *shape), axes, tokens)


def widened(values: Array) -> Array:
    """In float32."""
    if values.dtype == np.float32:
        return values
    return np.asarray(np.left_shift(values, 16, dtype=np.uint32).view(np.float32))
