"""Vectors in tables: what Firth exports, and what R, pandas and spreadsheets write."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

import numpy as np

from firth.engines.arrays import Array
from firth.errors import InputError, need, plural
from firth.results.spreadsheets import unguarded
from firth.settings import Decoding
from firth.storage.compression import suffixes
from firth.storage.separators import cells_of, find_separator, trimmed

VectorBlocks = Iterator[tuple[list[str], Array]]

_ROWS_PER_BLOCK = 1024
_TWO_ROWS = 1 << 20
_NUMBER = re.compile(r"\s*[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?\s*", re.IGNORECASE)


def table_reader(
    path: Path, start: bytes, decoding: Decoding
) -> Callable[[BinaryIO], VectorBlocks] | None:
    """What reads a file that starts so, unless it is in word2vec's or GloVe's own layout."""
    suffix = suffixes(path.name)[0]
    if start.startswith(b"PAR1"):
        return partial(_parquet, path)
    if start.startswith(b"PK\x03\x04"):
        return partial(_npz, path)
    text = start[:_TWO_ROWS].decode(decoding.encoding, "replace").removeprefix("\ufeff")
    top = re.split(r"[\r\n]+", text.strip("\r\n"), maxsplit=2)[:2]
    if "\0" in top[0]:
        return None
    numbers = suffix == ".tsv" and all(map(_NUMBER.fullmatch, top[0].split("\t")))
    if numbers and (metadata_of(path).exists() or "." in top[0].partition("\t")[0]):
        return lambda file: _projector(path, _lines(path, file, decoding))
    if (separator := _separator(top, is_table=suffix in (".csv", ".tsv"))) is None:
        return None
    return lambda file: _delimited(path, _lines(path, file, decoding), separator)


def metadata_of(path: Path) -> Path:
    return path.with_name(re.sub(r"(?i)\.tsv(\.\w+)?$", ".metadata.tsv", path.name))


def _separator(top: list[str], *, is_table: bool) -> str | None:
    """The one that parts the second row into a key and numbers, if the first has a table's look."""
    separator = find_separator(top[-1:], ";,\t ", _is_key_and_numbers)
    if separator is None:
        # The reader will name the line that is not numbers.
        commas = top[0].count(",") > top[0].count(" ") + top[0].count("\t")
        return "," if is_table and commas else None
    if separator in ";,":
        return separator if is_table or " " not in top[-1] else None
    first = trimmed(cells_of(top[0], separator))
    quoted = all(re.match(r'"[^\s"]*"\s', line) for line in top)
    headed = len(first) > 2 and not any(map(_NUMBER.fullmatch, first))
    return separator if quoted or headed or (is_table and first[:1] == [""]) else None


def _is_key_and_numbers(cells: list[str]) -> bool:
    numbers = trimmed(cells)[1:]
    return bool(numbers) and all(map(_NUMBER.fullmatch, numbers))


def _lines(path: Path, file: BinaryIO, decoding: Decoding) -> Iterator[str]:
    try:
        text = io.TextIOWrapper(file, decoding.encoding, decoding.encoding_errors, newline="")
        yield from chain([text.readline().removeprefix("\ufeff")], text)
    except UnicodeError as error:
        raise InputError(f"{path} is not {decoding.encoding}. Check --encoding.") from error


def _delimited(path: Path, lines: Iterator[str], separator: str) -> VectorBlocks:
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    rows = ((reader.line_num, row) for row in map(trimmed, reader) if row)
    try:
        top = list(islice(rows, 2))
        header, width = top[0][1], len(top[-1][1])
        numbered = header[1:] in ([*map(str, range(k, width - 1 + k))] for k in (0, 1))
        named = len(header) != width or not all(map(_NUMBER.fullmatch, header[1:]))
        body = chain(top[len(top) > 1 and (named or numbered) :], rows)
        while block := list(islice(body, _ROWS_PER_BLOCK)):
            keys = [row[0] for _, row in block]
            values = _numbers(path, ((line, row[1:]) for line, row in block), width - 1)
            # Firth's own export quotes each word, so its spaces are meant.
            tidy = unguarded if header[1:2] == ["d1"] else lambda key: key.strip() or key
            yield list(map(tidy, keys)), values
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num:,}: {error}.") from error


def _numbers(path: Path, rows: Iterable[tuple[int, list[str]]], dim: int) -> Array:
    block = []
    for line, cells in rows:
        try:
            with np.errstate(over="ignore"):
                values = np.array([float(cell.replace(",", ".")) for cell in cells], np.float32)
        except ValueError:
            values = np.zeros(0, np.float32)
        if len(values) != dim or not np.isfinite(values).all():
            raise InputError(f"{path}, line {line:,}: expected {plural(dim, 'finite number')}.")
        block.append(values)
    return np.array(block)


def _projector(path: Path, lines: Iterator[str]) -> VectorBlocks:
    if not (beside := metadata_of(path)).exists():
        raise InputError(f"{path} has numbers and no words. Those belong in {beside.name}.")
    with beside.open("rb") as file:
        words = [line.rstrip("\r\n") for line in _lines(beside, file, Decoding())]
    rows, done, dim = ((at, line.split("\t")) for at, line in enumerate(lines, 1)), 0, 0
    while block := list(islice(rows, _ROWS_PER_BLOCK)):
        dim = dim or len(block[0][1])
        if (done := done + len(block)) <= len(words):
            yield words[done - len(block) : done], _numbers(path, block, dim)
    if done != len(words):
        raise InputError(f"{path} has {plural(done, 'row')}, and {beside.name} {len(words):,}.")


def _parquet(path: Path, file: BinaryIO) -> VectorBlocks:
    arrow, parquet = need("pyarrow", "Parquet"), need("pyarrow.parquet", "Parquet")
    try:
        for batch in parquet.ParquetFile(file).iter_batches():
            kinds = [str(column.type) for column in batch.columns]
            keys = [at for at, kind in enumerate(kinds) if "string" in kind]
            if len(keys) != 1 or len(kinds) < 2:
                raise ValueError("it needs one column of words, and then columns of numbers")
            others = (column for at, column in enumerate(batch.columns) if at not in keys)
            columns = [column.to_numpy(zero_copy_only=False) for column in others]
            yield _checked(batch.column(keys[0]).to_pylist(), np.column_stack(columns))
    except (arrow.ArrowException, ValueError, TypeError) as error:
        raise InputError(f"{path} holds no vectors in Parquet: {error}.") from error


def _npz(path: Path, file: BinaryIO) -> VectorBlocks:
    try:
        with np.load(file, allow_pickle=False) as arrays:
            yield _checked(
                arrays["ids" if "ids" in arrays else "words"].tolist(), arrays["vectors"]
            )
    except (KeyError, ValueError, TypeError, EOFError, zipfile.BadZipFile) as error:
        raise InputError(f"{path} is not an .npz of words and vectors: {error}.") from error


def _checked(words: list[str], values: Array) -> tuple[list[str], Array]:
    with np.errstate(over="ignore"):
        values = np.ascontiguousarray(values, np.float32)
    fits = values.ndim == 2 and len(values) == len(words) and values.shape[1]
    if not (fits and np.isfinite(values).all() and all(isinstance(word, str) for word in words)):
        raise ValueError("each word needs a row of finite numbers")
    return words, values
