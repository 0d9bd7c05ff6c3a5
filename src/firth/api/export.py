"""Write a model, counts or a table for other programs."""

from typing import Literal

from firth.data.counts import Counts
from firth.data.sparse import SparseRows
from firth.data.table import Table
from firth.errors import InputError, SettingError
from firth.formats import cell_writers, static_model, vector_writers
from firth.models.base import Model
from firth.models.folding import Folding
from firth.models.svd import SvdModel
from firth.search.index import Index
from firth.settings import PathLike, check_choice, check_number, warn_of_no_effect
from firth.settings.vectors import Format
from firth.storage.destination import Destination

_PARTS = {"vectors": Model, "counts": Counts, "table": Table}


def export(
    source: Model | Counts | Table | Index,
    path: PathLike,
    *,
    format: Format | None = None,
    what: Literal["vectors", "counts", "table"] | None = None,
    max_words: int | None = None,
    replace_spaces: str | None = None,
    force: bool = False,
) -> list[PathLike]:
    """Write vectors, counts or a reweighted table for other programs.

    Args:
        source: A model, counts, a table or an index.
        path: The file to write. A further .gz, .bz2, .xz or .zst compresses it. For the
            format "sentence-transformers" it is a folder.
        format: The file's format. By default its suffix says.
        what: The part to write. By default it is whichever `source` is.
        max_words: Write only the rows of this many of the commonest words.
        replace_spaces: Write this for white space in a word, where the format cannot hold it.
        force: Replace a file that exists.

    Returns:
        The paths of the files that were written.

    Example:
        >>> paths = firth.export(firth.load("model"), "vectors.bin")
    """
    if format == static_model.FORMAT:
        warn_of_no_effect(["replace_spaces"] * (replace_spaces is not None), f"on {format}")
        destination = Destination(path, format, [format], force)
        return destination.write(static_model.write, _static(source, what, max_words))
    if isinstance(source, Index):
        source = source.table if source.model is None or what == "table" else source.model
    if not isinstance(source, Model | Counts | Table):
        raise InputError(f"Only a model, counts or a table can be exported, not {source!r:.60}.")
    own = next(name for name, kind in _PARTS.items() if isinstance(source, kind))
    chosen = check_choice("what", what or own, tuple(_PARTS))
    formats = [*vector_writers.WRITERS | cell_writers.WRITERS, static_model.FORMAT]
    destination = Destination(path, format, formats, force)
    writers = vector_writers.WRITERS if chosen == "vectors" else cell_writers.WRITERS
    if destination.format not in writers:
        hint = ", or choose --what=counts or --what=table" if chosen == "vectors" else ""
        raise SettingError(
            f"{destination.format} cannot hold {chosen}. Use {', '.join(writers)}{hint}."
        )
    if replace_spaces is not None and destination.format in ("csv", "parquet", "npz"):
        warn_of_no_effect(["replace_spaces"], f"on {destination.format}, which holds any word")
    size = len(source) if max_words is None else check_number("max_words", max_words, int, low=1)
    writer, first = writers[destination.format], slice(0, min(size, len(source)))
    if chosen != "vectors":
        cells = _cells(source, chosen, replace_spaces)
        matrix = SparseRows((first.stop, cells.matrix.shape[1]), cells.matrix.parts(first))
        return destination.write(writer, cells._replace(matrix=matrix, words=cells.words[first]))
    if not isinstance(source, Model):
        raise InputError(f"Only a model has vectors, and this holds {own}. Use `firth train`.")
    rows = vector_writers.LabelledVectors(
        source.words[first], source.vectors[first], "word", replace_spaces
    )
    return destination.write(writer, rows)


def _static(source: object, what: str | None, max_words: int | None) -> static_model.StaticModel:
    """The mean of its rows points as the vector that `embed` gives a text."""
    if not isinstance(source, Model) or what not in (None, "vectors"):
        raise InputError(
            f"{static_model.FORMAT} holds only the vectors of a word model. Use `firth train`."
        )
    first = slice(None if max_words is None else check_number("max_words", max_words, int, low=1))
    vocabulary, weights, unit, _ = Folding.mean_of(source)
    rows, facts = unit[first] * weights.of_words[first, None], source.corpus | source.settings
    tokenizer = static_model.tokenizer_of(words := source.words[first], vocabulary.tokenizer)
    return static_model.StaticModel(words, rows, tokenizer, facts)


def _cells(
    source: Model | Counts | Table, what: str, spaces: str | None
) -> cell_writers.LabelledCells:
    if what == "table":
        table = source.table if isinstance(source, SvdModel) else source
        if not isinstance(table, Table):
            raise InputError("Only a table or an SVD model has a reweighted table.")
        offsets = table.offsets if any(table.offsets) else None
        headings = "word", "context", "score"
        return cell_writers.LabelledCells(
            table.stored.cells, table.words, table.contexts, offsets, headings, spaces
        )
    if isinstance(source, Model):
        source = source.stored.need_counts("exporting them").counts
    elif isinstance(source, Table):
        if source.stored.origin is None:
            raise InputError("This table was not made from counts.")
        source = source.stored.origin.counts
    headings = "word", "context", "count"
    return cell_writers.LabelledCells(
        source.stored.main.cells, source.words, source.contexts, None, headings, spaces
    )
