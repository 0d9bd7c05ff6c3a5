"""Read corpora with what is known of each document: its corpus, file, columns and fields."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from unicodedata import normalize

import numpy as np

from firth.api.keywords import CorpusLike
from firth.data.tokenizer import Tokenizer
from firth.data.tokens import DOCUMENT_END, FIRST_WORD
from firth.engines.arrays import Array, offsets_of
from firth.engines.threads import Workers
from firth.errors import InputError, SettingError, plural, warn
from firth.settings import DocumentCounting, Options, Reading, Sampling
from firth.text.corpora import open_corpus
from firth.text.documents import pool_documents, read_documents
from firth.text.files import Files
from firth.text.metadata import NamePattern

DOCUMENT, FILE = "document", "file"
_WHOLE = re.compile(r"^(-?\d+)\.0$")


class Labelled:
    """A corpus with each document's group and unit.

    `lengths` gives each document's places in the stream, marks included, and `sizes` its tokens.
    `by` is the column or field that holds the groups, if there is one, and `more` are any others.
    """

    def __init__(
        self,
        corpora: Mapping[str, CorpusLike],
        options: Options,
        workers: Workers,
        *,
        keep_text: bool,
        by: str | None = None,
        more: Sequence[str] = (),
    ):
        sampling, reading = options[Sampling], options[Reading]
        fields = [] if reading.fields is None else NamePattern(reading.fields).names
        self.by: str | None = by or next(iter(fields), None)
        wanted = [self.by, None if sampling.unit in (DOCUMENT, FILE) else sampling.unit, *more]
        wanted.append(id_column := options[DocumentCounting].id_column)
        self._columns = [name for name in dict.fromkeys(wanted) if name]
        opened = [open_corpus(corpus, options, self._columns) for corpus in corpora.values()]
        files = [each for each in opened if isinstance(each, Files)]
        if len(files) < len(opened) and sampling.unit == FILE:
            raise SettingError("--unit=file needs files, and this text is in memory.")
        by_file = (fields or any(each.listing.collected for each in files)) and len(files) == len(
            opened
        )
        self.unit = sampling.unit or (FILE if by_file else DOCUMENT)
        parts = []
        for name, corpus in zip(corpora, opened, strict=True):
            read = read_documents(
                corpus, options[Tokenizer], workers, keep_text=keep_text, name=name
            )
            if not read.tokens.total:
                raise InputError(f"{name} is empty: it holds no words.")
            parts.append(read)
        self.documents = pool_documents(parts, workers)
        if id_column:
            self.documents = self.documents._replace(ids=self.values(id_column))
        self.corpus = np.repeat(np.arange(len(parts)), [len(part.ids) for part in parts])
        stream = np.concatenate(self.documents.tokens.chunks)
        ends = np.flatnonzero(stream == DOCUMENT_END)
        self.lengths = np.diff(ends, prepend=-1)
        text, stops = stream.tobytes(), (stream.itemsize * (ends + 1)).tolist()
        texts = [text[start:stop] for start, stop in pairwise([0, *stops])]
        # The same words under other covariates are other evidence, and no copy.
        self._contents = numbered(list(zip(texts, *map(self.values, more), strict=True)))
        marks = np.searchsorted(np.flatnonzero(stream < FIRST_WORD), ends)
        self.sizes = self.lengths - np.diff(marks, prepend=-1)

    def values(self, name: str) -> list[str]:
        """Each document's cell in a column, or its file's field."""
        cells = self.documents.fields[self._columns.index(name)]
        # A data frame turns whole numbers into floats once one of them is missing.
        tidy = {cell: normalize("NFC", _WHOLE.sub(r"\1", cell.strip())) for cell in set(cells)}
        return [tidy[cell] for cell in cells]

    def units(self) -> Array:
        """A number for each document's unit."""
        if self.unit == DOCUMENT:
            return np.arange(len(self.corpus))
        if self.unit == FILE:
            return numbered(list(zip(self.corpus.tolist(), self.documents.sources, strict=True)))
        values = self.values(self.unit)
        if blank := values.count(""):
            warn(f"Taken as one unit, having no {self.unit}: {plural(blank, 'document')}.")
        return numbered(values)

    def originals(self, units: Array, groups: Array) -> Array:
        """For each unit, the first one of its group that has the same documents, token for token.

        Both arguments have an entry for each document, and units are numbered from 0, or are -1.
        """
        inside = np.flatnonzero(units >= 0)
        order = inside[np.lexsort((self._contents[inside], units[inside]))]
        bounds = offsets_of(np.bincount(units[inside]))
        contents, members = self._contents[order].tobytes(), groups[order[bounds[:-1]]].tolist()
        texts = (contents[a:b] for a, b in pairwise((self._contents.itemsize * bounds).tolist()))
        keys = numbered(list(zip(members, texts, strict=True)))
        return np.asarray(np.unique(keys, return_index=True)[1][keys])


def numbered(keys: Sequence[object]) -> Array:
    numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
    return np.fromiter(map(numbers.__getitem__, keys), np.int64)
