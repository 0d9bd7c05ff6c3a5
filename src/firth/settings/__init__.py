"""Every option's name, default, range and help, written once.

The API, the command line and the manifest all take them from these groups. A field's default is
the textbook behaviour and never changes, so a manifest that lacks a later field still means what
it meant. The recipe that `train` lays over the defaults is in `recipes.py`.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import Field, dataclass, field, fields
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from firth.errors import SettingError, listed, warn

if TYPE_CHECKING:
    import regex

MAX_WINDOW = 10_000
MAX_DIM = 20_000
MAX_THREADS = 1024
DEFAULT_MIN_COUNT = 5
MAX_EVALUATED_WORDS = 300_000
MEASURES = ("table", "ppmi", "logdice", "log-likelihood", "count")


class Function(str):
    """A user's function. A manifest keeps only this, its name: nothing is ever imported by it."""

    call: Callable[..., Any]

    @classmethod
    def of(cls, call: Callable[..., Any]) -> Self:
        named = cls(getattr(call, "__qualname__", type(call).__qualname__))
        named.call = call
        return named


def flag(name: str) -> str:
    """An option's name as it is typed. One that has its dash, or is a phrase, stays as it is."""
    return name if name.startswith("-") or " " in name else "--" + name.replace("_", "-")


def warn_of_no_effect(names: Sequence[str], reason: str) -> None:
    if names:
        verb = "has" if len(names) == 1 else "have"
        warn(f"{listed(map(flag, names), len(names))} {verb} no effect {reason}.")


def check_number(
    name: str,
    value: Any,
    kind: type[int] | type[float],
    *,
    low: float | None = None,
    above: float | None = None,
    high: float | None = None,
) -> Any:
    """Return `value` as a plain int or float, or say what it must be."""
    number: Any = value
    valid = (
        isinstance(value, Integral if kind is int else Real)
        and not isinstance(value, bool)
        and (abs(number) < 2**1000 if isinstance(value, Integral) else math.isfinite(number))
        and (low is None or number >= low)
        and (above is None or number > above)
        and (high is None or number <= high)
    )
    if not valid:
        limits = {"at least": low, "above": above, "at most": high}
        wanted = " and ".join(f"{word} {at:,}" for word, at in limits.items() if at is not None)
        noun = "a whole number" if kind is int else "a number"
        raise SettingError(
            f"{flag(name)} must be {noun}{', ' if wanted else ''}{wanted}; it is {value!r}."
        )
    return kind(value)


def check_choice(name: str, value: Any, choices: tuple[str, ...]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise SettingError(f"{flag(name)} must be one of {', '.join(choices)}; it is {value!r}.")
    return value


def compiled(name: str, pattern: str) -> "regex.Pattern[str]":
    import regex

    try:
        return regex.compile(pattern, regex.MULTILINE)
    except (regex.error, RecursionError, OverflowError) as error:
        raise SettingError(f"{flag(name)} is not a regular expression: {error}.") from error


class Condition(NamedTuple):
    """An option has an effect only while the option `name` has, or has not, one of `values`."""

    name: str
    values: tuple[object, ...]
    required: bool

    def holds(self, settings: Mapping[str, Any]) -> bool:
        if self.name not in settings:
            return True
        value = settings[self.name]
        return (value in self.values if self.values else bool(value)) == self.required

    def failure(self) -> str:
        other = " ".join([flag(self.name), *map(str, self.values[:1])])
        return f"{'without' if self.required else 'with'} {other}"


def only_with(name: str, *values: object) -> Condition:
    """With no `values`, the other option need only be set."""
    return Condition(name, values, True)


def not_with(name: str, *values: object) -> Condition:
    return Condition(name, values, False)


def setting(default: Any, kind: Any, help: str, *conditions: Condition, **limits: float) -> Any:
    """Declare an option.

    `kind` is int, float, bool, str, list (of words), tuple (of patterns), `Function`, a tuple of
    choices, or object for what its user checks. Setting an option whose `conditions` fail gives a
    warning.
    """
    metadata = {"kind": kind, "help": help, "conditions": conditions, "limits": limits}
    return field(default=default, metadata=metadata)


def _checked(spec: Field[Any], name: str, value: Any) -> Any:
    kind = spec.metadata["kind"]
    if value is None and spec.default is None:
        return None
    if isinstance(kind, tuple):
        return check_choice(name, value, kind)
    if kind in (int, float):
        return check_number(name, value, kind, **spec.metadata["limits"])
    if kind is Function:
        kind = str
    if kind in (list, tuple):
        if isinstance(value, list | tuple) and all(isinstance(word, str) for word in value):
            return tuple(value)
    elif isinstance(value, kind):
        return value
    wanted = {bool: "True or False", str: "a string"}.get(kind, "a list of strings")
    raise SettingError(f"{name} must be {wanted}; it is {value!r:.60}.")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A group of options, validated when it is made."""

    def __post_init__(self) -> None:
        for spec in fields(self):
            value = _checked(spec, self.flag_of(spec.name), getattr(self, spec.name))
            object.__setattr__(self, spec.name, value)

    @classmethod
    def flag_of(cls, name: str) -> str:
        return flag(name)

    @classmethod
    def names(cls) -> list[str]:
        return [spec.name for spec in fields(cls)]

    @classmethod
    def pick(cls, options: Mapping[str, Any]) -> Self:
        """Make the group from those of `options` that belong to it."""
        return cls(**{name: options[name] for name in cls.names() if name in options})

    def as_dict(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in self.names()}
        return {name: list(v) if isinstance(v, tuple) else v for name, v in values.items()}


@dataclass(frozen=True, kw_only=True)
class Decoding(Settings):
    encoding: str = setting("utf-8", str, "How the files' bytes spell text.")
    encoding_errors: str = setting(
        "strict", ("strict", "replace", "ignore"), "What to do with bytes that do not decode."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        try:
            "a".encode(self.encoding)
        except (LookupError, ValueError) as error:
            raise SettingError(
                f"--encoding {self.encoding!r:.40} is not known. Try cp1252, latin-1 or utf-16."
            ) from error


@dataclass(frozen=True, kw_only=True)
class Reading(Decoding):
    documents: str = setting(
        "line", ("line", "paragraph", "file"), "What a document is in a text file."
    )
    sentences: bool = setting(False, bool, "Stop windows at the ends of sentences too.")
    column: str | None = setting(None, str, "The column of a table that holds the text.")
    format: str | None = setting(
        None, ("text", "csv", "tsv", "jsonl", "parquet"), "The files' kind, whatever their names."
    )
    separator: str | None = setting(None, str, "The character between a table's cells.")
    raw_quotes: bool = setting(False, bool, "Take quotes in a table as text, not as quoting.")
    exclude: tuple[str, ...] | None = setting(
        None, tuple, "Skip files and folders that match, such as '*.md'. May be repeated."
    )
    strip: tuple[str, ...] | None = setting(
        None, tuple, "First remove what this regular expression matches. May be repeated."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.separator in ("\\t", "tab"):
            object.__setattr__(self, "separator", "\t")
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise SettingError(f"--separator must be one character; it is {self.separator!r:.40}.")


_PHRASES = only_with("phrases")


@dataclass(frozen=True, kw_only=True)
class Phrasing(Settings):
    phrases: bool = setting(False, bool, "Find collocations such as new york, and join them.")
    phrase_threshold: float = setting(
        0.5, float, "Normalised PMI that a phrase needs.", _PHRASES, low=-1, high=1
    )
    phrase_min_count: int = setting(
        10, int, "Occurrences that a phrase needs.", _PHRASES, low=1, high=2**62
    )


@dataclass(frozen=True, kw_only=True)
class Pruning(Settings):
    min_count: int | None = setting(
        None,
        int,
        f"Occurrences that a word needs: {DEFAULT_MIN_COUNT}, or none with --vocab.",
        low=0,
        high=2**62,
    )
    max_words: int | None = setting(None, int, "Keep only this many of the commonest words.", low=1)
    vocab: tuple[str, ...] | None = setting(None, list, "Count only these words, one a line.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_count is None:
            object.__setattr__(self, "min_count", DEFAULT_MIN_COUNT if self.vocab is None else 0)


_IN_ORDER = not_with("baskets")


@dataclass(frozen=True, kw_only=True)
class Counting(Pruning):
    window: int = setting(5, int, "Words counted on each side.", _IN_ORDER, low=1, high=MAX_WINDOW)
    weighting: str = setting(
        "uniform",
        ("uniform", "harmonic", "linear", "exponential"),
        "How a pair's weight falls with distance.",
        _IN_ORDER,
    )
    decay: float = setting(
        0.5,
        float,
        "How fast exponential weights fall.",
        only_with("weighting", "exponential"),
        _IN_ORDER,
        low=0,
        high=50,
    )
    sides: str = setting(
        "both", ("both", "left", "right"), "Where a word's contexts lie.", _IN_ORDER
    )
    oov: str = setting(
        "keep",
        ("keep", "drop"),
        "Whether a token outside the vocabulary keeps its place.",
        _IN_ORDER,
    )
    baskets: bool = setting(
        False, bool, "Count items that share a document, once, whatever their distance."
    )
    max_basket: int = setting(
        2000, int, "Leave out a basket with more distinct items.", only_with("baskets"), low=2
    )
    adjacent: bool = setting(
        False, bool, "Also count the word before and the word after, apart.", _IN_ORDER
    )
    keep_rare: bool = setting(
        False, bool, "Store the text's tokens too, which makes a merge or an update exact."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.baskets:
            object.__setattr__(self, "adjacent", False)

    def distance_weights(self) -> tuple[list[float], float]:
        """The weight at each distance, as numerators over one divisor.

        Linear weights add up as whole numbers and are divided once, which makes their sums exact.
        """
        distances = range(1, self.window + 1)
        if self.weighting == "linear":
            return [self.window + 1.0 - d for d in distances], float(self.window)
        if self.weighting == "harmonic":
            return [1 / d for d in distances], 1.0
        if self.weighting == "exponential":
            return [math.exp(-self.decay * d) for d in distances], 1.0
        return [1.0] * self.window, 1.0


@dataclass(frozen=True, kw_only=True)
class DocumentCounting(Pruning):
    min_count: int | None = setting(1, int, "Occurrences that a word needs.", low=0, high=2**62)
    min_df: int = setting(1, int, "Documents that a word must be in.", low=0, high=2**62)
    max_df: float = setting(1.0, float, "Share of documents that it may be in.", above=0, high=1)
    presence: bool = setting(False, bool, "Count a word once in a document.")
    id_column: str | None = setting(None, str, "The column of a table that names each document.")


_BM25 = only_with("scheme", "bm25")


@dataclass(frozen=True, kw_only=True)
class TermWeighting(Settings):
    scheme: str = setting(
        "tfidf",
        ("tfidf", "sublinear", "sklearn", "log-entropy", "bm25", "count"),
        "How a word's count in a document is weighted.",
    )
    unit_length: bool = setting(
        False, bool, "Scale each document to length 1.", not_with("scheme", "sklearn")
    )
    k1: float = setting(1.2, float, "How soon BM25's counts level off.", _BM25, low=0, high=1000)
    b: float = setting(0.75, float, "How much BM25 minds a length.", _BM25, low=0, high=1)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.scheme == "sklearn":
            object.__setattr__(self, "unit_length", True)


@dataclass(frozen=True, kw_only=True)
class Reweighting(Settings):
    measure: str = setting("ppmi", ("ppmi", "pmi", "soft"), "What a cell of the table holds.")
    alpha: float = setting(1.0, float, "Smoothing exponent of context counts.", low=0, high=1)
    shift: float = setting(1.0, float, "Subtract log(shift) from PMI.", low=1e-9, high=1e9)
    add_k: float = setting(0.0, float, "Add this to every count before PMI.", low=0, high=1e9)
    subsample: float = setting(
        0.0, float, "Weigh down words above this share of the text; 0 is off.", low=0, high=1
    )
    adjacent_weight: float = setting(
        0.0, float, "Weight of the columns for adjacent words; 0 leaves them out.", low=0, high=100
    )
    row_power: float = setting(
        0.0, float, "Multiply a word's row by its frequency to this power.", low=-1, high=1
    )


_LANCZOS = only_with("solver", "lanczos", "auto")
_RANDOMIZED = only_with("solver", "randomized")
_SOLVING = not_with("dim", 0)


@dataclass(frozen=True, kw_only=True)
class Truncation(Settings):
    dim: int = setting(300, int, "Dimensions of a vector.", low=1, high=MAX_DIM)
    power: float = setting(
        1.0, float, "Vectors are U times S to this power.", _SOLVING, low=-2, high=2
    )
    solver: str = setting(
        "auto",
        ("auto", "lanczos", "randomized", "dense"),
        "How the SVD is found; auto is lanczos, or dense for a small table.",
        _SOLVING,
    )
    tolerance: float | None = setting(
        None,
        float,
        "Relative residual at which Lanczos stops: 0.01, or 0.0001 for a small table.",
        _SOLVING,
        _LANCZOS,
        low=1e-6,
        high=0.5,
    )
    oversample: int = setting(
        10,
        int,
        "Extra columns of the randomized solver.",
        _SOLVING,
        _RANDOMIZED,
        low=0,
        high=MAX_DIM,
    )
    n_iter: int = setting(
        2,
        int,
        "Power iterations of the randomized solver.",
        _SOLVING,
        _RANDOMIZED,
        low=0,
        high=1000,
    )
    seed: int = setting(
        0,
        int,
        "Seed of the random start.",
        _SOLVING,
        not_with("solver", "dense"),
        low=0,
        high=2**63 - 1,
    )


_SUBWORDS = only_with("subwords")


@dataclass(frozen=True, kw_only=True)
class Spelling(Settings):
    subwords: bool = setting(False, bool, "Use spelling too, which gives unseen words a vector.")
    subword_weight: float = setting(
        3.0, float, "Weight of what spelling predicts.", _SUBWORDS, above=0, high=100
    )
    min_n: int = setting(3, int, "Characters in the shortest n-gram.", _SUBWORDS, low=1, high=20)
    max_n: int = setting(6, int, "Characters in the longest n-gram.", _SUBWORDS, low=1, high=20)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_n > self.max_n:
            raise SettingError(f"--min-n is {self.min_n}, which is above --max-n {self.max_n}.")


@dataclass(frozen=True, kw_only=True)
class Fitting(Settings):
    dim: int = setting(100, int, "Dimensions of a vector.", low=1, high=MAX_DIM)
    epochs: int = setting(15, int, "Passes over the counts.", low=1, high=10**6)
    x_max: float = setting(100.0, float, "Counts from this size get full weight.", above=0)
    weight_power: float = setting(
        0.75, float, "A smaller count weighs (count / x-max) to this power.", low=0, high=10
    )
    learning_rate: float = setting(0.15, float, "AdaGrad's first step size.", above=0, high=1e6)
    min_improvement: float | None = setting(
        None, float, "Stop once an epoch lowers the cost by this share or less.", low=0, high=1
    )
    use: str = setting(
        "sum", ("sum", "word", "context"), "Which of GloVe's vectors answer: w + c, or one alone."
    )
    seed: int = setting(0, int, "Seed of the random start.", low=0, high=2**63 - 1)


@dataclass(frozen=True, kw_only=True)
class Lsa(Truncation):
    dim: int = setting(
        None,
        int,
        "Dimensions; 0 searches the sparse table. By default 3 x the root of the number of "
        "documents, up to 300.",
        low=0,
        high=MAX_DIM,
    )


@dataclass(frozen=True, kw_only=True)
class Sampling(Settings):
    unit: str | None = setting(
        None,
        str,
        "What is independent: document, file, or a column or field. By default the file if "
        "there are folders or --fields, and else the document.",
    )
    fields: str | None = setting(
        None, str, "Read fields from file names: '{year}_{party}.txt', or a regular expression."
    )


@dataclass(frozen=True, kw_only=True)
class Comparing(Sampling):
    by: str | None = setting(None, str, "The column or field that holds each document's group.")
    period: int | None = setting(None, int, "Put years into periods this long.", low=1, high=10**6)
    min_uses: int = setting(
        20, int, "Occurrences that a word needs in a group to be compared there.", low=1, high=2**62
    )
    permutations: int = setting(
        2000, int, "The most that are drawn for one word.", low=200, high=10**6
    )
    window: int = setting(10, int, "Words on each side that describe a use.", low=1, high=100)
    dim: int = setting(100, int, "The most dimensions of the shared space.", low=1, high=1000)
    min_count: int = setting(
        DEFAULT_MIN_COUNT, int, "Occurrences that a context needs in all.", low=1, high=2**62
    )
    seed: int = setting(0, int, "Seed of the permutations.", low=0, high=2**63 - 1)


@dataclass(frozen=True, kw_only=True)
class Method(Settings):
    method: str = setting("svd", ("svd", "glove"), "How counts become vectors.")
    recipe: str = setting(
        "tuned", ("tuned", "plain"), "Start from the tuned defaults, or from the textbook's."
    )


@dataclass(frozen=True, kw_only=True)
class GloveRun(Settings):
    """What steers one run of GloVe, and so is not among a model's settings."""

    init: Any = setting(None, object, "Start GloVe from this model's vectors.")
    resume: Any = setting(None, object, "Go on from a checkpoint or a GloVe model.")
    checkpoint: Any = setting(None, object, "Save GloVe's run in this folder as it goes.")
    checkpoint_every: int = setting(1, int, "Epochs between checkpoints.", low=1)


@dataclass(frozen=True, kw_only=True)
class Running(Settings):
    """How to run. None of these changes a result."""

    threads: int | None = setting(None, int, "Threads to use.", low=1, high=MAX_THREADS)
    progress: Any = setting(None, object, "A function that is called with each `Progress`.")
    memory: Any = setting(None, object, "Memory to use, such as 2GB.")
    temp_dir: Any = setting(None, object, "Where temporary files go.")


@dataclass(frozen=True, kw_only=True)
class Placement(Settings):
    scheduler: Any = setting(None, object, "Run on this Dask cluster.")
    device: Any = setting(None, object, "Run the SVD on this PyTorch device, such as cuda.")
