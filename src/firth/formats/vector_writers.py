"""Write labelled vectors in other programs' formats. Text reads back exactly."""

import zipfile
from collections.abc import Callable
from typing import BinaryIO, NamedTuple

import numpy as np

from firth.engines.arrays import Array, spans
from firth.errors import InputError, need
from firth.formats import labels

_VALUES_PER_WRITE = 1 << 18


class LabelledVectors(NamedTuple):
    """Vectors to write. `heading` says what a label is: word, or id."""

    labels: list[str]
    vectors: Array
    heading: str = "word"
    replacement: str | None = None

    def keys(self) -> list[str]:
        return labels.without(labels.SPACES, self.labels, self.replacement)

    def names(self) -> list[str]:
        return [f"d{number}" for number in range(1, self.vectors.shape[1] + 1)]


def glove(rows: LabelledVectors, file: BinaryIO) -> None:
    _write_lines(file, [key + " " for key in rows.keys()], rows.vectors, " ")  # noqa: SIM118


def word2vec(rows: LabelledVectors, file: BinaryIO) -> None:
    file.write(b"%d %d\n" % rows.vectors.shape)
    glove(rows, file)


def word2vec_binary(rows: LabelledVectors, file: BinaryIO) -> None:
    file.write(b"%d %d\n" % rows.vectors.shape)
    for key, vector in zip(rows.keys(), rows.vectors, strict=True):
        file.write(b"%s %s\n" % (key.encode(), vector.astype("<f4").tobytes()))


def csv(rows: LabelledVectors, file: BinaryIO) -> None:
    file.write(",".join([rows.heading, *rows.names()]).encode() + b"\n")
    _write_lines(file, [cell + "," for cell in labels.csv_cells(rows.labels)], rows.vectors, ",")


def parquet(rows: LabelledVectors, file: BinaryIO) -> None:
    arrow, writer = need("pyarrow", "Parquet"), need("pyarrow.parquet", "Parquet")
    columns = [arrow.array(rows.labels), *np.ascontiguousarray(rows.vectors.T)]
    table = arrow.table(columns, names=[rows.heading, *rows.names()])
    writer.write_table(table, file, use_dictionary=False)


def npz(rows: LabelledVectors, file: BinaryIO) -> None:
    names = np.array(rows.labels)
    if names.tolist() != rows.labels:
        raise InputError("NumPy drops zero bytes at the end of a word. Export to Parquet.")
    # np.savez would stamp each member with the time.
    with zipfile.ZipFile(file, "w") as archive:
        for name, array in {f"{rows.heading}s": names, "vectors": rows.vectors}.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                np.save(member, array)


def projector(rows: LabelledVectors, file: BinaryIO, metadata: BinaryIO) -> None:
    names = labels.without(labels.BREAKS, rows.labels, rows.replacement)
    metadata.write("".join(name + "\n" for name in names).encode())
    _write_lines(file, [""] * len(names), rows.vectors, "\t")


WRITERS: dict[str, Callable[..., None]] = {
    "word2vec": word2vec,
    "word2vec-binary": word2vec_binary,
    "glove": glove,
    "csv": csv,
    "parquet": parquet,
    "npz": npz,
    "projector": projector,
}


def _write_lines(file: BinaryIO, starts: list[str], vectors: Array, separator: str) -> None:
    line = "%s" + separator.join(["%.9g"] * vectors.shape[1]) + "\n"
    for part in spans(len(starts), 1 + _VALUES_PER_WRITE // vectors.shape[1]):
        rows = zip(starts[part], vectors[part].tolist(), strict=True)
        file.write("".join([line % (start, *row) for start, row in rows]).encode())
