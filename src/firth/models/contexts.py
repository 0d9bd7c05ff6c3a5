"""A table's columns, traced back to the counts."""

from bisect import bisect_right
from itertools import accumulate

from firth.counts import Block, Counts
from firth.weighting.formula import Formula


class Contexts:
    def __init__(self, counts: Counts, formula: Formula):
        self._blocks = [counts.blocks[name] for name in formula.marginals]
        self._starts = [0, *accumulate(formula.widths)]

    def label(self, column: int) -> tuple[str, int | None]:
        """The context, and its offset."""
        block, inner = self._find(column)
        return block.contexts.words[inner], block.offset

    def count(self, row: int, column: int) -> float:
        block, inner = self._find(column)
        return block.cells.cell(row, inner)

    def _find(self, column: int) -> tuple[Block, int]:
        number = bisect_right(self._starts, column) - 1
        return self._blocks[number], column - self._starts[number]
