"""What an index keeps of its documents."""

from collections.abc import Callable
from typing import NamedTuple

from firth.data.document_store import Texts
from firth.data.fields import Fields
from firth.data.origins import Origins
from firth.data.postings import Postings
from firth.data.sparse import SparseRows
from firth.engines.arrays import Array


class Collection(NamedTuple):
    """`cells` is the weighted table. `lengths` are those of `vectors`, or else of its columns."""

    ids: Callable[[], list[str]]
    texts: Texts
    fields: Fields
    postings: Postings | None
    cells: SparseRows
    vectors: Array | None
    lengths: Array
    origins: Callable[[], Origins] | None = None
