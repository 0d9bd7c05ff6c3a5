"""What every model has, however its vectors were made."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

import numpy as np

from firth.data import saved_form
from firth.data.answers import Answers, Associate, Explanation, Phrase
from firth.data.counts import Counts
from firth.data.table import Origin
from firth.data.vectors import Vectors
from firth.data.vocabulary import Text, Vocabulary
from firth.engines.arrays import Array
from firth.errors import InputError
from firth.models.contexts import Contexts
from firth.models.inference import ContextMap, find_uses, plain_mean
from firth.models.phrases import list_phrases
from firth.settings import MEASURES, Counting, Reweighting, check_choice, check_number
from firth.storage.folder import Folder
from firth.storage.layout import PathLike
from firth.storage.saving import save_folder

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

    def associated(
        self, word: str, n: int = 10, *, measure: str = "table", min_pair: float = 0
    ) -> list[Associate]:
        """The n contexts found with this word most beyond chance, if `min_pair` times or more.

        "table" ranks the cells of its reweighted row. "ppmi", "logdice", "log-likelihood" and
        "count" are taken from the window's counts, in which each pair has its distance's weight.
        The usual cut-offs of logDice and the log-likelihood need `weighting="uniform"`.
        """
        check_choice("measure", measure, MEASURES)
        check_number("min_pair", min_pair, float, low=0)
        contexts = self.traced("associated words")
        return contexts.associated(self.vocabulary.row(word), n, measure, min_pair)

    def explain(self, a: str, b: str, n: int | None = None) -> Explanation:
        """The contexts that make two words alike, and that set each apart: n of each, or all."""
        contexts, rows = self.traced("an explanation"), [*map(self.vocabulary.row, (a, b))]
        cosine, shared, lists = contexts.compare(rows[0], rows[1], n)
        a, b = (self.vocabulary.words[row] for row in rows)
        return Explanation(a, b, self.similarity(a, b), cosine, shared, *lists)

    def traced(self, purpose: str) -> Contexts:
        return Contexts(self.need_counts(purpose), Reweighting.pick(self.settings))

    def infer(
        self, examples: str | Iterable[Text], word: str | None = None, *, method: str = "map"
    ) -> Array:
        """A vector for a word, or for one use of it, from texts in which it occurs.

        "map" sends the average of its contexts' vectors through a linear map that is fitted to the
        counts (Khodak et al. 2018). "mean" is the plain average, which needs no counts.
        """
        plain = check_choice("method", method, ("map", "mean")) == "mean"
        if not plain and "window" not in self.need_counts("--method map").counts.settings:
            raise InputError("This model came from a matrix, with no window. Use --method mean.")
        uses = find_uses(
            self.vocabulary, [examples] if isinstance(examples, str) else examples, word
        )
        counting = Counting.pick(self.settings)
        return (
            plain_mean(self, uses, counting) if plain else self._context_map.apply(uses, counting)
        )

    @cached_property
    def _context_map(self) -> ContextMap:
        return ContextMap(self, self.need_counts("--method map"))

    def phrases(self) -> list[Phrase]:
        """The phrases that were joined and occur, the commonest first."""
        return Answers(list_phrases(self.vocabulary))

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
        manifest = saved_form.describe("model", self.vocabulary, self.settings, self.corpus)
        manifest["dim"] = self.dim
        contents = saved_form.vocabulary_contents(self.vocabulary)
        if counts and self.origin:
            self.origin.add_to(manifest, contents)
        self.add_to(manifest, contents, counts)
        save_folder(path, manifest, contents)

    def add_to(self, manifest: dict[str, Any], contents: saved_form.Contents, counts: bool) -> None:
        contents["vectors"] = self.vectors


def imported(vocabulary: Vocabulary, vectors: Array) -> Model:
    """Vectors that another program made."""
    settings = {"method": IMPORTED} | vocabulary.tokenizer.as_dict()
    return Model(vocabulary, vectors.shape[1], lambda: vectors, settings, {}, None)


def read_imported(folder: Folder, vocabulary: Vocabulary) -> Model:
    if (dim := folder.get("dim", int)) < 1:
        raise folder.damaged("its manifest has no valid 'dim'")
    return imported(vocabulary, folder.finite("vectors", np.float32, len(vocabulary), dim))
