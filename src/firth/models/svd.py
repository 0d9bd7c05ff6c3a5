"""A model made by a truncated SVD. It keeps U, the singular values and the power apart."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from firth.data import saved_form
from firth.data.base import read_held
from firth.data.factors import Factors
from firth.data.sparse import SparseRows
from firth.data.table import Origin, Table, columns_of, table_of_counts
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array, frozen, spans
from firth.engines.threads import serial_blas
from firth.engines.top import best
from firth.errors import SettingError, listed, warn
from firth.models.base import Model, StoredModel
from firth.models.contexts import Split
from firth.models.space import Space, nearest_rotation, rotate
from firth.results.contract import Answers
from firth.results.rows import Dimension
from firth.settings import Reweighting, Spelling, Truncation, check_number
from firth.storage.folder import Folder
from firth.weighting.pmi import Formula

MAX_RECONSTRUCTION = 1 << 28
# Up to this many are made from the counts, which spares making the whole table.
_FEW_COLUMNS = 64


@dataclass
class StoredSvd(StoredModel):
    WHY_NO_COUNTS = (
        "It was made with --no-counts, or its vectors describe documents or a table. Make one "
        "with `firth train`."
    )

    factors: Factors

    def drop_counts(self) -> None:
        self.origin, self.factors = None, self.factors._replace(basis=None)


class SvdModel(Model):
    """A model made by a truncated SVD.

    Its vectors are the rows of U, scaled as the settings `power` and `denoise` say.
    """

    stored: StoredSvd

    def __init__(
        self,
        vocabulary: Vocabulary,
        factors: Factors,
        settings: dict[str, Any],
        corpus: dict[str, int],
        source: Origin | Table | None,
    ):
        # `source` is the counts behind the table or, for a table that has none, the table itself.
        origin, dim = source if isinstance(source, Origin) else None, len(factors.spectrum) - 1
        space = Space(vocabulary, dim, self._scaled, self._guess, self._scaled)
        super().__init__(space, StoredSvd(origin, factors), settings, corpus)
        self._source, self._left = source if isinstance(source, Table) else None, factors.left

    @property
    def singular_values(self) -> Array:
        """The kept singular values, largest first."""
        return frozen(self.stored.factors.spectrum[:-1])

    @property
    def energy(self) -> float:
        """The share of the table's squared Frobenius norm that the kept dimensions hold."""
        kept = float(np.square(self.singular_values).sum())
        return kept / (kept + self.stored.factors.remainder)

    @property
    def supported_dim(self) -> int | None:
        """How many of the dimensions are mostly signal, or None if `denoise` did not measure it."""
        signal = self.stored.factors.signal
        return None if signal is None else int(np.count_nonzero(signal >= 0.5))

    @property
    def frobenius_error(self) -> float:
        """The Frobenius norm of the table less its reconstruction."""
        return math.sqrt(self.stored.factors.remainder)

    @cached_property
    def spectral_error(self) -> float:
        """The spectral norm of the table less its reconstruction.

        For an exact SVD, that is the first dropped value. For a model with a core, finding it
        takes seconds. A later save keeps it; if the counts were dropped first, there is only an
        upper bound.
        """
        factors = self.stored.factors
        if not factors.bounded or (basis := factors.basis) is None:
            if factors.bounded:
                warn("Without the counts, this is only an upper bound on the spectral error.")
            return float(factors.spectrum[-1])
        from scipy.sparse.linalg import aslinearoperator, svds

        table = self.table.matrix
        right = np.zeros((table.shape[1], self.dim), np.float32)
        right[basis.columns(len(self))] = basis.right()
        left = self._left() * self.singular_values.astype(np.float32)
        rest = aslinearoperator(table) - aslinearoperator(left) @ aslinearoperator(right.T)
        with serial_blas:
            start = np.ones(min(table.shape), np.float32)
            found = float(svds(rest, 1, tol=0.01, v0=start, return_singular_vectors=False)[0])
        spectrum = np.append(self.singular_values, found)
        self.stored.factors = factors._replace(spectrum=spectrum, bounded=False)
        return found

    def truncate(self, dim: int | None = None, *, power: float | None = None) -> "SvdModel":
        """The same model with fewer dimensions or another power. Nothing is trained.

        A `power` takes the place of weighing dimensions by their signal.
        """
        plain = {"denoise": 0.0} if power is not None and "denoise" in self.settings else {}
        rank = self.dim if dim is None else check_number("dim", dim, int, low=1, high=self.dim)
        used = Truncation(power=self.settings["power"] if power is None else power).power
        settings = self.settings | {"power": used} | plain | ({} if dim is None else {"dim": rank})
        model = self._with(self.stored.factors.first(rank), settings)
        if self.stored.by_size:
            given = ["dim"] * (dim is not None) + ["power", "denoise"] * (power is not None)
            model.stored.by_size = tuple(name for name in self.stored.by_size if name not in given)
        return model

    def _with(self, factors: Factors, settings: dict[str, Any] | None = None) -> "SvdModel":
        parts = settings or self.settings, self.corpus, self.stored.origin or self._source
        model = SvdModel(self.vocabulary, factors, *parts)
        model.stored.by_size = self.stored.by_size
        return model

    @cached_property
    def table(self) -> Table:
        """The uncompressed table, reweighted again from the stored counts."""
        if isinstance(self._source, Table):
            return self._source
        origin = self.stored.need_counts("the uncompressed table")
        settings, counts = Reweighting.pick(self.settings), origin.counts
        formula = Formula.of(origin, settings)
        bands = counts.stored.main.cells.bands()
        blocks = [formula.apply(formula.counts_in(counts.stored.cells, rows)) for rows in bands]
        weighted = SparseRows((len(counts), sum(formula.widths)), blocks)
        return table_of_counts(origin.counts, weighted, settings.as_dict(), origin)

    def reconstruct(
        self, words: Iterable[str] | None = None, contexts: Iterable[str] | None = None
    ) -> Array:
        """The table as the kept dimensions approximate it: all of it, or chosen cells."""
        if contexts is not None and self.stored.origin:
            columns = _chosen(self.stored.origin.counts.stored.main.contexts, contexts, 0)
        else:
            labels, _ = next(iter(self.table.stored.columns.values()))
            columns = _chosen(labels, contexts, self.table.stored.cells.shape[1])
        rows = _chosen(self.vocabulary, words, len(self))
        if len(rows) * len(columns) > MAX_RECONSTRUCTION:
            raise SettingError(
                f"A dense table of {len(rows):,} x {len(columns):,} is too large. "
                "Name the words and contexts that you want."
            )
        left = self._left()
        if (basis := self.stored.factors.basis) is not None:
            known = basis.columns(len(self))
            at = np.searchsorted(known, columns).clip(max=len(known) - 1)
            right = basis.right(at) * (known[at] == columns)[:, None]
            if contexts is not None and len(outside := columns[known[at] != columns]):
                named = listed([self.vocabulary.words[column] for column in outside], 5)
                warn(f"Contexts outside the core are reconstructed as zero: {named}.")
            return np.asarray(left[rows] * self.singular_values @ right.T)
        if contexts is not None and self.stored.origin and len(columns) <= _FEW_COLUMNS:
            few = self._weighted_rows("the uncompressed table").columns(columns)
            parts = (few[at].T @ left[at].astype(np.float64) for at in spans(len(few), 1024))
            return np.asarray(left[rows] @ np.transpose(sum(parts)))
        left = left.astype(np.float64)
        return np.asarray(left[rows] @ (self.table.matrix[:, columns].T @ left).T)

    def dimensions(
        self, numbers: int | Iterable[int] | None = None, n: int = 10
    ) -> list[Dimension]:
        """The n words at each end of these columns of U, or of all. The first is number 1."""
        wanted = numbers if isinstance(numbers, Iterable) else [numbers]
        words = self.vocabulary.words
        found: list[Dimension] = Answers()
        for number in range(1, self.dim + 1) if numbers is None else wanted:
            number = check_number("A dimension", number, int, low=1, high=self.dim)
            column = np.array(self._left()[:, number - 1])
            low, high = ([words[at] for at, _ in best(end, n)] for end in (-column, column))
            found.append(Dimension(number, float(self.singular_values[number - 1]), low, high))
        return found

    def _split(self, word: str, direction: Array) -> Split:
        """A row of U is the word's row of the table times V / S, and the rest is linear too."""
        rows = self._weighted_rows("a trace")
        if self.is_inferred(word):
            nothing = np.zeros(sum(rows.widths))
            return Split(nothing, float(self.space.direction(word) @ direction))
        row = self.space.usable_row(word)
        weights = self._finished(np.eye(self.dim)) @ direction / self.space.lengths[row]
        share, spelling = 1.0, 0.0
        if subwords := self.stored.factors.subwords:
            settings, own = Spelling.pick(self.settings), self._left()[row].astype(np.float64)
            predicted = subwords.predicted(self.vocabulary.keys[row], settings)
            spelled = 0 * own if predicted is None else settings.subword_weight * predicted
            # What is left of the mixed row is a multiple of the word's own.
            share = (subwords.words()[row] - spelled) @ own / (own @ own or 1)
            spelling = float(spelled @ weights)
        cells = rows.row(row)
        pulls = self._right_times(weights / self.singular_values, len(cells))
        return Split(cells * pulls * share, spelling)

    def _right_times(self, weights: Array, columns: int) -> Array:
        """V times a vector. An exact model does not store V, which is Mt U / S."""
        product = np.zeros(columns)
        if (basis := self.stored.factors.basis) is not None:
            product[basis.columns(len(self))] = basis.times(weights)
            return product
        scaled = (weights / self.singular_values).astype(np.float32)
        left = np.einsum("ij,j->i", self._left(), scaled).astype(np.float64)
        for block in self.table.stored.cells.blocks:
            product += np.bincount(block.indices, block.data * block.per_cell(left), len(product))
        return product

    def _scaled(self, rows: slice = slice(None)) -> Array:
        subwords = self.stored.factors.subwords
        return self._finished((subwords.words if subwords else self._left)()[rows])

    def _guess(self, word: str) -> Array | None:
        if self.stored.factors.subwords is None or not isinstance(word, str):
            return None
        tokenizer = self.vocabulary.tokenizer
        spelled = tokenizer.spell(word)
        if not tokenizer.needs_documents and tokenizer.tokens(word) != [spelled]:
            return None
        row = self.stored.factors.subwords.guess(spelled, Spelling.pick(self.settings))
        return None if row is None else self._finished(row[None])[0]

    def _finished(self, rows: Array) -> Array:
        scales = self.stored.factors.scales(self.settings["power"], self.settings.get("denoise", 0))
        vectors: Array = rows * scales.astype(np.float32)
        if (rotation := self.stored.factors.rotation) is None:
            return vectors
        # After truncating, what is left of a rotation is no longer quite one.
        return rotate(vectors, nearest_rotation(rotation[: self.dim, : self.dim]))

    def _add_to(
        self, manifest: dict[str, Any], contents: saved_form.Contents, counts: bool = True
    ) -> None:
        super()._add_to(manifest, contents, counts)
        if counts and isinstance(self._source, Table):
            Table.form.write(self._source, manifest, contents)

    def _add_vectors(self, manifest: dict[str, Any], contents: saved_form.Contents) -> None:
        self.stored.factors.add_to(manifest, contents)

    @classmethod
    def _read(cls, folder: Folder, vocabulary: Vocabulary) -> Self:
        settings = saved_form.read_settings(folder, Truncation)
        origin = Origin.read(folder, vocabulary)
        blocks = len(columns_of(origin.counts, settings)) if origin else 0
        shape = len(vocabulary), folder.get("dim", int), blocks
        factors = Factors.read(folder, *shape, bool(settings.get("subwords")))
        source = read_held(Table, folder, vocabulary) if "cells" in folder.manifest else origin
        return cls(vocabulary, factors, settings, saved_form.read_corpus_statistics(folder), source)


def _chosen(vocabulary: Vocabulary, words: Iterable[str] | None, size: int) -> Array:
    if words is None:
        return np.arange(size)
    named = [words] if isinstance(words, str) else words
    return np.array([vocabulary.row(word) for word in named], np.int64)
