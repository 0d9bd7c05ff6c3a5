"""Write a model, counts or a table for other programs."""

from firth.data.counts import Counts
from firth.data.sparse import SparseRows
from firth.data.table import Table
from firth.errors import InputError, SettingError
from firth.formats import cell_writers, vector_writers
from firth.formats.destination import Destination
from firth.models.base import Model
from firth.models.index import Index
from firth.models.svd import SvdModel
from firth.settings import check_choice, check_number, warn_of_no_effect
from firth.storage.layout import PathLike


def export(
    source: Model | Counts | Table | Index,
    path: PathLike,
    *,
    format: str | None = None,
    what: str | None = None,
    max_words: int | None = None,
    replace_spaces: str | None = None,
    force: bool = False,
) -> list[PathLike]:
    """Write vectors, counts or a reweighted table, and return the files written.

    `format` follows the file's name unless it is given. `what` is "vectors", "counts" or "table",
    and by default whichever `source` is. `max_words` writes only the rows of that many of the
    commonest words. A file that exists is replaced only with `force`.
    """
    if isinstance(source, Index):
        source = source.table if source.model is None or what == "table" else source.model
    if not isinstance(source, Model | Counts | Table):
        raise InputError(f"Only a model, counts or a table can be exported, not {source!r:.60}.")
    own = (
        "vectors"
        if isinstance(source, Model)
        else "table"
        if isinstance(source, Table)
        else "counts"
    )
    what = check_choice("what", what or own, ("vectors", "counts", "table"))
    formats = vector_writers.WRITERS | cell_writers.WRITERS
    destination = Destination(path, format, formats, force)
    writers = vector_writers.WRITERS if what == "vectors" else cell_writers.WRITERS
    if destination.format not in writers:
        hint = ", or choose --what counts or --what table" if what == "vectors" else ""
        raise SettingError(
            f"{destination.format} cannot hold {what}. Use {', '.join(writers)}{hint}."
        )
    if replace_spaces is not None and destination.format in ("csv", "parquet", "npz"):
        warn_of_no_effect(["replace_spaces"], f"on {destination.format}, which holds any word")
    size = len(source) if max_words is None else check_number("max_words", max_words, int, low=1)
    writer, first = writers[destination.format], slice(0, min(size, len(source)))
    if what != "vectors":
        cells = _cells(source, what, replace_spaces)
        matrix = SparseRows((first.stop, cells.matrix.shape[1]), cells.matrix.parts(first))
        return destination.write(writer, cells._replace(matrix=matrix, words=cells.words[first]))
    if not isinstance(source, Model):
        raise InputError(f"Only a model has vectors, and this holds {own}. Use `firth train`.")
    rows = vector_writers.Rows(source.words[first], source.vectors[first], "word", replace_spaces)
    return destination.write(writer, rows)


def _cells(source: Model | Counts | Table, what: str, spaces: str | None) -> cell_writers.Cells:
    if what == "table":
        table = source.table if isinstance(source, SvdModel) else source
        if not isinstance(table, Table):
            raise InputError("Only a table or an SVD model has a reweighted table.")
        offsets = table.offsets if any(table.offsets) else None
        headings = "word", "context", "score"
        return cell_writers.Cells(
            table.cells, table.words, table.contexts, offsets, headings, spaces
        )
    if isinstance(source, Model):
        source = source.need_counts("exporting them").counts
    elif isinstance(source, Table):
        if source.origin is None:
            raise InputError("This table was not made from counts.")
        source = source.origin.counts
    headings = "word", "context", "count"
    return cell_writers.Cells(
        source.main.cells, source.words, source.contexts, None, headings, spaces
    )
