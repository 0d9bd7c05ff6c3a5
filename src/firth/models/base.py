"""What every model has, however its vectors were made."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from firth.data import saved_form
from firth.data.base import Form, save_held
from firth.data.counts import Counts
from firth.data.table import Origin
from firth.data.vocabulary import TextOrTokens, Vocabulary
from firth.engines.arrays import Array
from firth.engines.top import check_n
from firth.errors import InputError
from firth.models import reliability
from firth.models.contexts import Contexts, Split
from firth.models.inference import ContextMap, find_uses, plain_mean
from firth.models.phrases import list_phrases
from firth.models.space import Space
from firth.models.vectors import Vectors
from firth.models.weat import Weat, weat
from firth.results.contract import Answers
from firth.results.explanations import Explanation
from firth.results.rows import Associate, Phrase
from firth.settings import Counting, PathLike, Reweighting, check_choice, check_number
from firth.settings.checks import explaining_keywords
from firth.settings.weighting import MEASURES, Association
from firth.storage.folder import Folder

IMPORTED = "imported"


@dataclass
class StoredModel:
    """What a model keeps of its training. Each kind of model adds its own parts.

    Attributes:
        origin: The counts, if it has them.
        by_size: The settings that nobody gave, and that follow the size of the text, if known.
    """

    WHY_NO_COUNTS = "Its vectors came from a vector file or from `firth align`: train on the text."

    origin: Origin | None
    by_size: tuple[str, ...] | None = field(default=None, kw_only=True)

    def drop_counts(self) -> None:
        self.origin = None

    def need_counts(self, purpose: str) -> Origin:
        if self.origin is None:
            raise InputError(
                f"This model has no counts, which are needed for {purpose}. {self.WHY_NO_COUNTS}"
            )
        return self.origin


class Model(Vectors):
    """Word vectors that answer questions, and can show the counts behind them.

    `firth.train` makes one, and `firth.load` opens one. `model[word]` is a word's vector, and
    `model[[a, b]]` an array with a row for each.

    Attributes:
        dim: The number of dimensions of a vector.
    """

    def __init__(
        self, space: Space, stored: StoredModel, settings: dict[str, Any], corpus: dict[str, int]
    ):
        super().__init__(space.vocabulary, settings, corpus)
        self.space, self.dim, self.stored = space, space.dim, stored

    @staticmethod
    def from_vectors(words: Iterable[str], vectors: ArrayLike) -> "Model":
        """A model of these words, as they are spelled, with a copy of their rows of `vectors`."""
        try:
            array = np.array(vectors, np.float32, order="C")
        except (TypeError, ValueError) as error:
            raise InputError(f"The vectors must be an array of numbers: {error}") from error
        if array.ndim != 2 or not array.size or not np.isfinite(array).all():
            raise InputError(f"Expected a row of finite numbers for each word, not {array.shape}.")
        return imported(Vocabulary.of_labels(words, len(array), "words"), array)

    @staticmethod
    def from_gensim(keyed: Any) -> "Model":
        """A model with a copy of gensim's `KeyedVectors`, or of a gensim model's word vectors."""
        if not hasattr(keyed := getattr(keyed, "wv", keyed), "index_to_key"):
            raise InputError(f"Expected gensim's KeyedVectors, not {keyed!r:.60}.")
        return Model.from_vectors(keyed.index_to_key, keyed.vectors)

    def __repr__(self) -> str:
        return f"<firth.{type(self).__name__}: {len(self):,} words, {self.dim} dimensions>"

    @property
    def counts(self) -> Counts | None:
        """The raw counts, if the model has them."""
        return self.stored.origin.counts if self.stored.origin else None

    @explaining_keywords
    def associated(
        self, word: str, n: int = 10, *, measure: Association = "table", min_pair: float = 0
    ) -> list[Associate]:
        """The n contexts found with this word most beyond chance, if `min_pair` times or more.

        The word itself is left out, though it is often found near its own other uses.
        "table" ranks the cells of its reweighted row. "ppmi", "logdice", "log-likelihood" and
        "count" are taken from the window's counts, in which each pair has its distance's weight.
        The usual cut-offs of logDice and the log-likelihood need `weighting="uniform"`.
        """
        check_choice("measure", measure, MEASURES)
        check_number("min_pair", min_pair, float, low=0)
        contexts = self._weighted_rows("associated words")
        return contexts.associated(self.vocabulary.row(word), n, measure, min_pair)

    def reliability(self, word: str, n: int = 10) -> dict[str, float]:
        """For each of a word's n neighbours, the chance that it would stay among them.

        That is in a model of another sample of such text, of the same size. Nothing is trained.
        """
        if why := reliability.why_unreliable(self):
            raise InputError(
                f"This model has no measure of reliability: {why}. Use `firth stability`."
            )
        rows, lines = reliability.features(self, self.space.usable_row(word), check_n(n))
        words = (self.vocabulary.words[row] for row in rows)
        return dict(zip(words, reliability.chances(lines).tolist(), strict=True))

    def weat(
        self,
        x: Iterable[str],
        y: Iterable[str],
        a: Iterable[str],
        b: Iterable[str],
        *,
        permutations: int = 100_000,
        seed: int = 0,
    ) -> Weat:
        """Test whether the target words `x` lie nearer to `a`, against `b`, than those of `y` do.

        A word's association is its mean cosine with `a`, less that with `b`. A word with no vector
        is left out, with a warning. Up to `permutations` ways of dealing the targets are tried.
        """
        check_number("permutations", permutations, int, low=1, high=10**7)
        sets = {"the first set": x, "the second set": y, "the high pole": a, "the low pole": b}
        return weat(self, sets, permutations, check_number("seed", seed, int, low=0))

    def explain(self, a: str, b: str, n: int | None = None) -> Explanation:
        """The contexts that two words' uncompressed rows share, and that set each apart.

        It gives n of each, or all. `firth.trace` splits the cosine of the vectors themselves.
        """
        contexts, rows = self._weighted_rows("an explanation"), [*map(self.vocabulary.row, (a, b))]
        cosine, shared, lists = contexts.compare(rows[0], rows[1], n)
        a, b = (self.vocabulary.words[row] for row in rows)
        return Explanation(a, b, self.similarity(a, b), cosine, shared, *lists)

    def _split(self, word: str, direction: Array) -> Split:
        """Only vectors that are linear in their rows of counts can be split."""
        self.stored.need_counts("a trace")
        raise InputError(
            "GloVe's vectors are fitted step by step and are no sum over contexts, so their "
            "cosines have no exact split. Those of a model made by the SVD have one."
        )

    def _weighted_rows(self, purpose: str) -> Contexts:
        return Contexts(self.stored.need_counts(purpose), Reweighting.pick(self.settings))

    def infer(
        self,
        examples: str | Iterable[TextOrTokens],
        word: str | None = None,
        *,
        method: Literal["map", "mean"] = "map",
    ) -> Array:
        """A vector for a word, or for one use of it, from texts in which it occurs.

        "map" sends the average of its contexts' vectors through a linear map that is fitted to the
        counts (Khodak et al. 2018). "mean" is the plain average, which needs no counts.
        """
        plain = check_choice("method", method, ("map", "mean")) == "mean"
        if not plain and not self.stored.need_counts("--method=map").counts.stored.of_windows:
            raise InputError("This model came from a matrix, with no window. Use --method=mean.")
        texts = [examples] if isinstance(examples, str) else examples
        uses, counting = find_uses(self.vocabulary, texts, word), Counting.pick(self.settings)
        if plain:
            return plain_mean(self, uses, counting)
        return self._context_map.apply(uses, counting)

    @cached_property
    def _context_map(self) -> ContextMap:
        return ContextMap(self, self.stored.need_counts("--method=map"))

    def phrases(self) -> list[Phrase]:
        """The phrases that were joined and occur, the commonest first."""
        return Answers(list_phrases(self.vocabulary, self.corpus.get("tokens", 0)))

    def save(self, path: PathLike, *, counts: bool = True) -> None:
        """Write a folder that `firth.load` opens. An earlier Firth folder there is replaced.

        Without `counts` the folder is smaller, holds no word outside the vocabulary, and only the
        vectors can be asked.
        """
        save_held(self, path, counts=counts)

    def _add_to(
        self, manifest: dict[str, Any], contents: saved_form.Contents, counts: bool = True
    ) -> None:
        manifest["dim"] = self.dim
        if counts and self.stored.origin:
            self.stored.origin.add_to(manifest, contents)
            if self.stored.by_size is not None:
                manifest["by_size"] = list(self.stored.by_size)
        else:
            saved_form.drop_other_words(manifest, contents, self.vocabulary)
        self._add_vectors(manifest, contents)

    def _add_vectors(self, manifest: dict[str, Any], contents: saved_form.Contents) -> None:
        contents["vectors"] = self.vectors

    @classmethod
    def _read(cls, folder: Folder, vocabulary: Vocabulary) -> Any:
        if (dim := folder.get("dim", int)) < 1:
            raise folder.damaged("its manifest has no valid 'dim'")
        return imported(vocabulary, folder.finite("vectors", np.float32, len(vocabulary), dim))

    def _restored(self, folder: Folder) -> Self:
        """Read what all kinds of model save alike."""
        if "by_size" in folder.manifest:
            self.stored.by_size = tuple(map(str, folder.get("by_size", list)))
        return self

    form = Form(
        "model",
        lambda self, *saved, **choices: self._add_to(*saved, **choices),
        lambda cls, folder, vocabulary: cls._read(folder, vocabulary)._restored(folder),
    )


def imported(
    vocabulary: Vocabulary, vectors: Array, guess: Callable[[str], Array | None] = lambda _: None
) -> Model:
    """Vectors that another program made. It may also `guess` those of other words."""
    settings = {"method": IMPORTED} | vocabulary.tokenizer.as_dict()
    space = Space(vocabulary, vectors.shape[1], lambda: vectors, guess)
    return Model(space, StoredModel(None), settings, {})
