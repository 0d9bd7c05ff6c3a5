"""What an index keeps of its documents."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from firth.data.document_store import Texts
from firth.data.sparse import SparseRows
from firth.engines.arrays import Array
from firth.search.fields import Fields
from firth.search.postings import Postings
from firth.search.provenance import Provenance


@dataclass
class Collection:
    """An index's documents. Their ids and provenance are read when they are first needed.

    Attributes:
        cells: The weighted table.
        lengths: The lengths of `vectors`, or without them of the table's columns.
        drift: The fall in explained variance since the index was built.
        usual_dim: Whether the dimension followed the number of documents. Format 1 does not say.
        changes: How many documents the update that made the index added, replaced and removed.
    """

    read_ids: Callable[[], list[str]]
    read_provenance: Callable[[], Provenance]
    texts: Texts
    fields: Fields
    postings: Postings | None
    cells: SparseRows
    vectors: Array | None
    lengths: Array
    drift: float = 0.0
    usual_dim: bool | None = None
    changes: tuple[int, int, int] = (0, 0, 0)

    @cached_property
    def ids(self) -> list[str]:
        return self.read_ids()

    @cached_property
    def provenance(self) -> Provenance:
        return self.read_provenance()
