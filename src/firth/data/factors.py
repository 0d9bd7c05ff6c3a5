"""The parts of a truncated SVD, as they pass from the solver to a model and to a folder."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np

from firth.data.saved_form import Contents
from firth.data.subwords import Subwords
from firth.engines.arrays import Array
from firth.storage.folder import Folder


class CoreBasis(NamedTuple):
    """The right singular vectors V of a model that was projected: U S is the table times V.

    V has a row for each of `words` in each block of columns, and is zero elsewhere. `tokens` is the
    size of the text for which it was solved.
    """

    words: Array
    right: Callable[[], Array]
    tokens: int

    def columns(self, width: int) -> Array:
        """The table's column for each row of V. Every block is `width` wide."""
        blocks = np.arange(len(self.right()) // len(self.words))
        return np.asarray((blocks[:, None] * width + self.words).ravel())


class Factors(NamedTuple):
    """U, and all that turns it into word vectors.

    Attributes:
        spectrum: The kept singular values, and then the spectral norm of what is dropped.
        remainder: The sum of all dropped squares.
        rotation: It turns updated vectors to face the way that the earlier ones did.
        signal: The share of each dimension that is signal, if that was measured.
        projected: Whether only a core was solved. Then `basis` is kept as long as the counts are.
    """

    left: Callable[[], Array]
    spectrum: Array
    remainder: float
    rotation: Array | None = None
    subwords: Subwords | None = None
    projected: bool = False
    basis: CoreBasis | None = None
    signal: Array | None = None

    def first(self, rank: int) -> "Factors":
        """If they were projected, the last value is only a bound on the spectral norm."""
        spectrum, basis = self.spectrum[: rank + 1].copy(), self.basis
        if self.projected and rank < len(self.spectrum) - 1:
            spectrum[-1] = np.hypot(spectrum[-1], self.spectrum[-1])
        return self._replace(
            left=lambda: self.left()[:, :rank],
            spectrum=spectrum,
            signal=None if self.signal is None else self.signal[:rank],
            remainder=self.remainder + float(np.square(self.spectrum[rank:-1]).sum()),
            subwords=self.subwords and self.subwords.first(rank),
            basis=basis and basis._replace(right=lambda: basis.right()[:, :rank]),
        )

    def scales(self, power: float, denoise: float) -> Array:
        """What each column of U is multiplied by."""
        scales: Array = self.spectrum[:-1] ** power
        return scales if self.signal is None else scales * self.signal**denoise

    def add_to(self, manifest: dict[str, Any], contents: Contents) -> None:
        manifest["remainder"] = self.remainder
        contents |= {"u": self.left(), "singular_values": self.spectrum}
        if self.rotation is not None:
            manifest["rotation"], contents["rotation"] = len(self.rotation), self.rotation
        if self.subwords is not None:
            contents |= self.subwords.contents()
        if self.signal is not None:
            contents["signal"] = self.signal
        if self.projected:
            manifest["projected"] = True
        if self.basis is not None and "blocks" in manifest:
            manifest["solved_tokens"] = self.basis.tokens
            contents |= {"core.words": self.basis.words, "core.v": self.basis.right()}

    @classmethod
    def read(cls, folder: Folder, words: int, dim: int, blocks: int, subwords: bool) -> Self:
        remainder = folder.get("remainder", float)
        spectrum = folder.finite("singular_values", np.float64, dim + 1)
        usable = dim > 0 and spectrum[:-1].min() > 1e-18 and spectrum.max() < 1e18
        if not usable or remainder < 0 or spectrum[-1] < 0:
            raise folder.damaged("its singular values cannot be right")
        rotation = basis = None
        if "rotation" in folder.manifest:
            size = max(folder.get("rotation", int), dim)
            rotation = folder.finite("rotation", np.float64, size, size)
        if "solved_tokens" in folder.manifest:
            core = folder.array("core.words", np.int64, None)
            if not (len(core) and core[0] >= 0 and core[-1] < words and (np.diff(core) > 0).all()):
                raise folder.damaged("core.words.npy holds a word that cannot be there")
            right = _unit_columns(folder, "core.v", blocks * len(core), dim)
            basis = CoreBasis(core, right, folder.get("solved_tokens", int))
        spelled = Subwords.read(folder, words, dim) if subwords else None
        left, projected = _unit_columns(folder, "u", words, dim), "projected" in folder.manifest
        signal = None
        if folder.has("signal.npy") or folder.get("settings", dict).get("denoise"):
            signal = folder.finite("signal", np.float64, dim)
            if not 0 < signal.min() <= signal.max() <= 1:
                raise folder.damaged("signal.npy holds values that are not shares")
        return cls(left, spectrum, remainder, rotation, spelled, projected, basis, signal)


def _unit_columns(folder: Folder, name: str, *shape: int) -> Callable[[], Array]:
    """Its values are checked when they are first needed."""
    array = folder.array(name, np.float32, *shape)

    @cache
    def checked() -> Array:
        if not (array.min() > -2 and array.max() < 2):
            raise folder.damaged(f"{name}.npy holds values that cannot be there")
        return array

    return checked
