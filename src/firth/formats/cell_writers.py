"""Write the stored cells of counts or a table: as Matrix Market, or as a long table of pairs."""

from collections.abc import Callable, Iterator
from typing import BinaryIO, NamedTuple

import numpy as np

from firth.data.sparse import SparseRows
from firth.engines.arrays import Array
from firth.errors import need
from firth.formats import labels


class LabelledCells(NamedTuple):
    """Cells to write, with the `headings` of a pair's three columns and any `offsets`."""

    matrix: SparseRows
    words: list[str]
    contexts: list[str]
    offsets: list[int | None] | None
    headings: tuple[str, str, str]
    replacement: str | None

    def triples(self) -> Iterator[tuple[Array, Array, Array]]:
        rows = np.arange(len(self.words), dtype=np.int32)
        for block in self.matrix.blocks:
            for part in block.split():
                yield part.per_cell(rows), part.indices, part.data

    def names(self) -> list[str]:
        word, context, value = self.headings
        return [word, context, *(["offset"] if self.offsets else []), value]

    def placed(self, contexts: list[str], separator: str) -> list[str]:
        if not self.offsets:
            return contexts
        return [f"{c}{separator}{o or ''}" for c, o in zip(contexts, self.offsets, strict=True)]


def mtx(cells: LabelledCells, file: BinaryIO, rows: BinaryIO, columns: BinaryIO) -> None:
    from scipy.io import mmwrite

    def lines(names: list[str]) -> list[str]:
        distinct = list(dict.fromkeys(names))
        fit = dict(
            zip(distinct, labels.without(labels.BREAKS, distinct, cells.replacement), strict=True)
        )
        return [fit[name] for name in names]

    rows.write("".join(word + "\n" for word in lines(cells.words)).encode())
    columns.write("".join(c + "\n" for c in cells.placed(lines(cells.contexts), "\t")).encode())
    mmwrite(file, cells.matrix.to_scipy().astype(np.float64), symmetry="general")


def csv(cells: LabelledCells, file: BinaryIO) -> None:
    words = labels.csv_cells(cells.words)
    contexts = words if cells.contexts == cells.words else labels.csv_cells(cells.contexts)
    contexts = cells.placed(contexts, ",")
    file.write(",".join(cells.names()).encode() + b"\n")
    for rows, columns, values in cells.triples():
        pairs = zip(rows.tolist(), columns.tolist(), values.tolist(), strict=True)
        file.write("".join([f"{words[i]},{contexts[j]},{x}\n" for i, j, x in pairs]).encode())


def parquet(cells: LabelledCells, file: BinaryIO) -> None:
    arrow, writer = need("pyarrow", "Parquet"), need("pyarrow.parquet", "Parquet")
    words, by_column = arrow.array(cells.words), [arrow.array(cells.contexts)]
    by_column += [arrow.array(cells.offsets, arrow.int8())] if cells.offsets else []
    tables = (
        arrow.table([words.take(i), *(each.take(j) for each in by_column), x], names=cells.names())
        for i, j, x in cells.triples()
    )
    first = next(tables)
    with writer.ParquetWriter(file, first.schema) as out:
        out.write_table(first)
        for table in tables:
            out.write_table(table)


WRITERS: dict[str, Callable[..., None]] = {"mtx": mtx, "csv": csv, "parquet": parquet}
