"""The parts of a truncated SVD, as they pass from the solver to a model and to a folder."""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

import numpy as np

from firth.data.core_basis import CoreBasis
from firth.data.saved_form import Contents, unit_columns
from firth.data.subwords import Subwords
from firth.engines.arrays import Array
from firth.storage.folder import Folder


class Factors(NamedTuple):
    """U, and all that turns it into word vectors.

    Attributes:
        spectrum: The kept singular values, and then the spectral norm of what is dropped.
        remainder: The sum of all dropped squares.
        rotation: It turns updated vectors to face the way that the earlier ones did.
        bounded: Whether that norm is only an upper bound.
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
    bounded: bool = False

    def first(self, rank: int) -> "Factors":
        spectrum, bounded = self.spectrum[: rank + 1].copy(), self.bounded
        if self.projected and rank < len(self.spectrum) - 1:
            spectrum[-1], bounded = np.hypot(spectrum[-1], self.spectrum[-1]), True
        return self._replace(
            left=lambda: self.left()[:, :rank],
            spectrum=spectrum,
            signal=None if self.signal is None else self.signal[:rank],
            remainder=self.remainder + float(np.square(self.spectrum[rank:-1]).sum()),
            subwords=self.subwords and self.subwords.first(rank),
            basis=self.basis and self.basis._replace(axes=self.basis.axes[:, :rank]),
            bounded=bounded,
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
        if self.bounded:
            manifest["bounded"] = True
        if self.basis is not None and "blocks" in manifest:
            self.basis.add_to(manifest, contents)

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
            basis = CoreBasis.read(folder, words, dim, blocks)
        spelled = Subwords.read(folder, words, dim) if subwords else None
        left, projected = (
            unit_columns(folder, "u", np.float32, words, dim),
            "projected" in folder.manifest,
        )
        signal = None
        if folder.has("signal.npy") or folder.get("settings", dict).get("denoise"):
            signal = folder.finite("signal", np.float64, dim)
            if not 0 < signal.min() <= signal.max() <= 1:
                raise folder.damaged("signal.npy holds values that are not shares")
        bounded = "bounded" in folder.manifest
        return cls(left, spectrum, remainder, rotation, spelled, projected, basis, signal, bounded)
