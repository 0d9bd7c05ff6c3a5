"""A model made by a truncated SVD. It keeps U, the singular values and the power apart."""

import math
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any, Self

import numpy as np

from firth.data import saved_form
from firth.data.answers import Answers, Dimension, best
from firth.data.sparse import SparseRows
from firth.data.subwords import Subwords
from firth.data.table import Origin, Table
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array, frozen, spans
from firth.errors import SettingError
from firth.models.base import Model
from firth.models.rotation import nearest_rotation, rotate
from firth.settings import Reweighting, Spelling, Truncation, check_number
from firth.storage.folder import Folder
from firth.weighting.pmi import Formula, bands_of

MAX_RECONSTRUCTION = 1 << 28
# Up to this many are made from the counts, which spares making the whole table.
_FEW_COLUMNS = 64


class SvdModel(Model):
    """A model made by a truncated SVD.

    Its vectors are the rows of U, scaled by the singular values to the setting `power`.
    """

    _WHY_NO_COUNTS = (
        "It was saved with --no-counts, or its vectors describe documents or a table. Make one "
        "with `firth train`."
    )

    def __init__(
        self,
        vocabulary: Vocabulary,
        left: Callable[[], Array],
        spectrum: Array,
        remainder: float,
        settings: dict[str, Any],
        corpus: dict[str, int],
        source: Origin | Table | None,
        rotation: Array | None = None,
        subwords: Subwords | None = None,
    ):
        # `spectrum` ends with the first dropped value, and `remainder` sums all dropped squares.
        # `source` is the counts behind the table or, for a table that has none, the table itself.
        # `rotation` turns updated vectors to face the way the earlier ones did.
        origin = source if isinstance(source, Origin) else None
        super().__init__(vocabulary, len(spectrum) - 1, self._scaled, settings, corpus, origin)
        self._left = left
        self._spectrum = frozen(spectrum)
        self._remainder = remainder
        self._source = source
        self._rotation = rotation
        self._subwords = subwords

    @property
    def singular_values(self) -> Array:
        """The kept singular values, largest first."""
        return self._spectrum[:-1]

    @property
    def energy(self) -> float:
        """The share of the table's squared Frobenius norm that the kept dimensions hold."""
        kept = float(np.square(self.singular_values).sum())
        return kept / (kept + self._remainder)

    @property
    def frobenius_error(self) -> float:
        """The Frobenius norm of the table less its reconstruction."""
        return math.sqrt(self._remainder)

    @property
    def spectral_error(self) -> float:
        """The spectral norm of the table less its reconstruction: the first dropped value."""
        return float(self._spectrum[-1])

    def truncate(self, dim: int | None = None, *, power: float | None = None) -> "SvdModel":
        """The same model with fewer dimensions or another power. Nothing is trained."""
        rank = self.dim if dim is None else check_number("dim", dim, int, low=1, high=self.dim)
        power = Truncation(power=self.settings["power"] if power is None else power).power
        return SvdModel(
            self._vocabulary,
            lambda: self._left()[:, :rank],
            self._spectrum[: rank + 1],
            self._remainder + float(np.square(self.singular_values[rank:]).sum()),
            self.settings | {"power": power} | ({} if dim is None else {"dim": rank}),
            self.corpus,
            self._source,
            self._rotation,
            self._subwords and self._subwords.first(rank),
        )

    def _with_parts(
        self, *, rotation: Array | None = None, subwords: Subwords | None = None
    ) -> "SvdModel":
        parts = (
            self._left,
            self._spectrum,
            self._remainder,
            self.settings,
            self.corpus,
            self._source,
        )
        return SvdModel(self._vocabulary, *parts, rotation, subwords or self._subwords)

    @cached_property
    def table(self) -> Table:
        """The uncompressed table, reweighted again from the stored counts."""
        if isinstance(self._source, Table):
            return self._source
        origin = self._need_counts("the uncompressed table")
        settings, counts = Reweighting.pick(self.settings), origin.counts
        formula = Formula.of(origin, settings)
        blocks = [formula.band(counts, rows) for rows in bands_of(counts._main.cells)]
        weighted = SparseRows((len(counts), sum(formula.widths)), blocks)
        return Table._of_counts(origin.counts, weighted, settings.as_dict(), origin)

    def reconstruct(
        self, words: Iterable[str] | None = None, contexts: Iterable[str] | None = None
    ) -> Array:
        """The best approximation of the table at this rank: all of it, or chosen cells."""
        if contexts is not None and self._origin:
            columns = _chosen(self._origin.counts._main.contexts, contexts, 0)
        else:
            labels, _ = next(iter(self.table._columns.values()))
            columns = _chosen(labels, contexts, self.table._cells.shape[1])
        rows = _chosen(self._vocabulary, words, len(self))
        if len(rows) * len(columns) > MAX_RECONSTRUCTION:
            raise SettingError(
                f"A dense table of {len(rows):,} x {len(columns):,} is too large. "
                "Name the words and contexts that you want."
            )
        if contexts is not None and self._origin and len(columns) <= _FEW_COLUMNS:
            few = self._weighted_rows("the uncompressed table").columns(columns)
            parts = (
                few[at].T @ self._left()[at].astype(np.float64) for at in spans(len(few), 1024)
            )
            return np.asarray(self._left()[rows] @ np.transpose(sum(parts)))
        left = self._left().astype(np.float64)
        reconstruction: Array = left[rows] @ (self.table.matrix[:, columns].T @ left).T
        return reconstruction

    def dimensions(
        self, numbers: int | Iterable[int] | None = None, n: int = 10
    ) -> list[Dimension]:
        """The n words at each end of these columns of U, or of all. The first is number 1."""
        wanted = numbers if isinstance(numbers, Iterable) else [numbers]
        found: list[Dimension] = Answers()
        for number in range(1, self.dim + 1) if numbers is None else wanted:
            number = check_number("A dimension", number, int, low=1, high=self.dim)
            column = np.array(self._left()[:, number - 1])
            low, high = (
                [self._vocabulary.words[at] for at, _ in best(end, n)] for end in (-column, column)
            )
            found.append(Dimension(number, float(self.singular_values[number - 1]), low, high))
        return found

    def _scaled(self) -> Array:
        return self._finished((self._subwords.words if self._subwords else self._left)())

    def _guess(self, word: str) -> Array | None:
        if self._subwords is None or not isinstance(word, str):
            return None
        tokenizer = self._vocabulary.tokenizer
        spelled = tokenizer.spell(word)
        if not tokenizer.needs_documents and tokenizer.tokens(spelled) != [spelled]:
            return None
        row = self._subwords.guess(spelled, Spelling.pick(self.settings))
        return None if row is None else self._finished(row[None])[0]

    def _finished(self, rows: Array) -> Array:
        scales = self.singular_values ** self.settings["power"]
        vectors: Array = rows * scales.astype(np.float32)
        if self._rotation is None:
            return vectors
        # After truncating, what is left of a rotation is no longer quite one.
        return rotate(vectors, nearest_rotation(self._rotation[: self.dim, : self.dim]))

    def _add_to(
        self, manifest: dict[str, Any], contents: saved_form.Contents, counts: bool = True
    ) -> None:
        super()._add_to(manifest, contents, counts)
        if counts and isinstance(self._source, Table):
            self._source._add_to(manifest, contents)

    def _add_vectors(self, manifest: dict[str, Any], contents: saved_form.Contents) -> None:
        manifest["remainder"] = self._remainder
        contents |= {"u": self._left(), "singular_values": self._spectrum}
        if self._rotation is not None:
            manifest["rotation"], contents["rotation"] = len(self._rotation), self._rotation
        if self._subwords is not None:
            contents |= self._subwords.contents()

    @classmethod
    def _read(cls, folder: Folder, vocabulary: Vocabulary) -> Self:
        dim, remainder = folder.get("dim", int), folder.get("remainder", float)
        spectrum = folder.finite("singular_values", np.float64, dim + 1)
        usable = dim > 0 and spectrum[:-1].min() > 1e-18 and spectrum.max() < 1e18
        if not usable or remainder < 0 or spectrum[-1] < 0:
            raise folder.damaged("its singular values cannot be right")
        left = folder.array("u", np.float32, len(vocabulary), dim)

        @cache
        def checked() -> Array:
            if not (left.min() > -2 and left.max() < 2):
                raise folder.damaged("u.npy holds values that cannot be there")
            return left

        settings = saved_form.read_settings(folder, Truncation)
        source, rotation = Origin.read(folder, vocabulary), None
        if "rotation" in folder.manifest:
            size = max(folder.get("rotation", int), dim)
            rotation = folder.finite("rotation", np.float64, size, size)
        return cls(
            vocabulary,
            checked,
            spectrum,
            remainder,
            settings,
            saved_form.read_corpus_statistics(folder),
            Table._read(folder, vocabulary) if "cells" in folder.manifest else source,
            rotation,
            Subwords.read(folder, len(vocabulary), dim) if settings.get("subwords") else None,
        )


def _chosen(vocabulary: Vocabulary, words: Iterable[str] | None, size: int) -> Array:
    if words is None:
        return np.arange(size)
    named = [words] if isinstance(words, str) else words
    return np.array([vocabulary.row(word) for word in named], np.int64)
