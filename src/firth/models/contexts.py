"""Rows and columns of a model's table, made from its counts and traced back to them."""

from typing import NamedTuple

import numpy as np

from firth.data.sparse import RowBlock, side_by_side
from firth.data.table import Origin
from firth.engines.arrays import Array, offsets_of
from firth.engines.top import best
from firth.results.contract import Answers
from firth.results.explanations import Contribution
from firth.results.rows import Associate
from firth.settings import Reweighting
from firth.weighting.association import associations
from firth.weighting.pmi import Formula


class Split(NamedTuple):
    """A word's unit vector times a direction: a part for each column of the table, and the rest."""

    contexts: Array
    spelling: float = 0.0
    prior: float = 0.0


class Contexts:
    def __init__(self, origin: Origin, settings: Reweighting):
        self._counts, self._formula = origin.counts, Formula.of(origin, settings)
        self._blocks = {name: origin.counts.stored.blocks[name] for name in self._formula.marginals}
        self.widths = self._formula.widths

    @property
    def offsets(self) -> list[int | None]:
        """Each block's place beside the word, from left to right."""
        return [block.offset for block in self._blocks.values()]

    def associated(self, row: int, n: int, measure: str, min_pair: float) -> list[Associate]:
        raw = self.raw(row)
        if measure == "table":
            cells = self._formula.row(self._counts, row)
        else:
            cells = self._counts.stored.main.cells.row(row)
            cells = cells.holding(associations(self._counts, cells, measure))
        if not len(cells.data):
            raise self._counts.vocabulary.no_contexts(row)
        wanted = (raw[cells.indices] >= min_pair) & ~np.isin(cells.indices, self._own_columns(row))
        scores = np.where(wanted, cells.data, -np.inf)
        found = ((int(cells.indices[at]), score) for at, score in best(scores, n))
        return Answers(Associate(*self.label(c), score, float(raw[c])) for c, score in found)

    def _own_columns(self, row: int) -> list[int]:
        """The columns in which a word is its own context. A user's matrix has none."""
        if not self._counts.stored.of_windows:
            return []
        starts, words = offsets_of(np.array(self.widths)), self._counts.vocabulary
        blocks = zip(starts[:-1].tolist(), self._blocks.values(), strict=True)
        return [start + row for start, block in blocks if block.contexts is words]

    def compare(self, a: int, b: int, n: int | None) -> tuple[float, int, list[list[Contribution]]]:
        """The rows' cosine, how many columns add to it, and what they share and what each has more.

        For unit rows x and y, the sum of xy and the sum of (x - y)^2 / 2 make 1.
        """
        x, y, raw_a, raw_b = self._unit(a), self._unit(b), self.raw(a), self.raw(b)
        products, gaps = x * y, (x - y) ** 2 / 2

        def listed(parts: Array, wanted: Array) -> list[Contribution]:
            found = best(np.where(wanted, parts, -np.inf), len(parts) if n is None else n)
            return Answers(
                Contribution(*self.label(c), part, float(raw_a[c]), float(raw_b[c]))
                for c, part in found
            )

        lists = [listed(products, products != 0), listed(gaps, x > y), listed(gaps, y > x)]
        return float(products.sum()), int(np.count_nonzero(products)), lists

    def columns(self, columns: Array) -> Array:
        """These columns of the window's part of the table, dense, with a row for each word."""
        counts, (name, marginals) = self._counts, next(iter(self._formula.marginals.items()))
        formula = self._formula._replace(marginals={name: marginals})
        dense = np.zeros((len(columns), len(counts)), np.float32)
        for out, column in zip(dense, columns.tolist(), strict=True):
            cells = counts.stored.main.cells
            rows, data = cells.row(column)[2:] if counts.stored.symmetric else cells.column(column)
            indptr = offsets_of(np.bincount(rows, minlength=len(counts)))
            block = formula.apply({name: RowBlock(0, indptr, np.full(len(rows), column), data)})
            out[np.diff(block.indptr) > 0] = block.data
        return dense.T

    def row(self, row: int) -> Array:
        """A word's row of the table, dense."""
        return self._dense(self._formula.row(self._counts, row))

    def _unit(self, row: int) -> Array:
        dense = self.row(row)
        if not dense.any():
            raise self._counts.vocabulary.no_contexts(row)
        return np.asarray(dense / np.sqrt(np.square(dense).sum()))

    def raw(self, row: int) -> Array:
        rows = [block.cells.row(row) for block in self._blocks.values()]
        return self._dense(side_by_side(rows, self.widths))

    def _dense(self, row: RowBlock) -> Array:
        dense = np.zeros(sum(self.widths))
        dense[row.indices] = row.data
        return dense

    def label(self, column: int) -> tuple[str, int | None]:
        for block in self._blocks.values():
            if column < len(block.contexts):
                break
            column -= len(block.contexts)
        return block.contexts.words[column], block.offset
