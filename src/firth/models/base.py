"""What every model has, however its vectors were made."""

from collections.abc import Callable
from typing import Any

import numpy as np

from firth import stored
from firth.answers import Associate, best
from firth.arrays import Array
from firth.counts import Counts
from firth.errors import InputError
from firth.settings import Reweighting
from firth.storage.folder import Folder
from firth.storage.layout import PathLike
from firth.storage.saving import save_folder
from firth.table import Origin
from firth.vectors import Vectors
from firth.vocabulary import Vocabulary
from firth.weighting.formula import reweighted

IMPORTED = "imported"


class Model(Vectors):
    """Word vectors that answer questions, and can show the counts behind them.

    Attributes:
        dim: The length of a vector.
        settings: Every option that made the model; `train(like=model)` repeats them.
        corpus: `tokens`, `documents` and `distinct` words read; empty if there was no corpus.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        dim: int,
        make: Callable[[], Array],
        settings: dict[str, Any],
        corpus: dict[str, int],
        origin: Origin | None,
    ):
        super().__init__(vocabulary, dim, make)
        self.settings = settings
        self.corpus = corpus
        self.origin = origin

    def __repr__(self) -> str:
        return f"<firth.{type(self).__name__}: {len(self):,} words, {self.dim} dimensions>"

    @property
    def counts(self) -> Counts | None:
        """The raw counts, if the model has them."""
        return self.origin.counts if self.origin else None

    def associated(self, word: str, n: int = 10) -> list[Associate]:
        """The n contexts found with this word most beyond chance: its row's largest cells."""
        origin, row = self.need_counts("associated words"), self.vocabulary.row(word)
        settings = Reweighting.pick(self.settings)
        found = []
        for name, block in origin.counts.blocks.items():
            cells = reweighted(block.cells.row(row), origin.marginals[name], settings)
            raw = block.cells.dense_row(row)
            for at, score in best(cells.data, n):
                column = cells.indices[at]
                label = block.contexts.words[column]
                found.append(Associate(label, block.offset, score, float(raw[column])))
        if not found:
            raise self.vocabulary.no_contexts(row)
        return sorted(found, key=lambda associate: -associate.score)[:n]

    def need_counts(self, purpose: str) -> Origin:
        if self.settings["method"] == IMPORTED:
            raise InputError(
                f"These vectors came from a vector file, which has no counts. Counts are needed "
                f"for {purpose}: train a model from the text."
            )
        if "scheme" in self.settings:
            raise InputError(
                f"These vectors describe documents, and counts of word pairs are needed for "
                f"{purpose}. Make a model with `firth train`."
            )
        if self.origin is None:
            raise InputError(
                f"This model has no counts, which are needed for {purpose}. "
                "Train it from text or from counts, and save it without --no-counts."
            )
        return self.origin

    def save(self, path: PathLike, *, counts: bool = True) -> None:
        """Write a folder that `firth.load` opens. An earlier Firth folder there is replaced.

        Without `counts` the folder is smaller, and only the vectors can be asked.
        """
        manifest = stored.describe("model", self.vocabulary, self.settings, self.corpus)
        manifest["dim"] = self.dim
        contents = stored.vocabulary_contents(self.vocabulary)
        if counts and self.origin:
            self.origin.add_to(manifest, contents)
        self.add_to(manifest, contents, counts)
        save_folder(path, manifest, contents)

    def add_to(self, manifest: dict[str, Any], contents: stored.Contents, counts: bool) -> None:
        contents["vectors"] = self.vectors


def imported(vocabulary: Vocabulary, vectors: Array) -> Model:
    """Vectors that another program made."""
    settings = {"method": IMPORTED} | vocabulary.tokenizer.as_dict()
    return Model(vocabulary, vectors.shape[1], lambda: vectors, settings, {}, None)


def read_imported(folder: Folder, vocabulary: Vocabulary) -> Model:
    if (dim := folder.get("dim", int)) < 1:
        raise folder.damaged("its manifest has no valid 'dim'")
    return imported(vocabulary, folder.finite("vectors", np.float32, len(vocabulary), dim))
