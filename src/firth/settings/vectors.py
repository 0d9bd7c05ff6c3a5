"""Options for making vectors: by the SVD, with subwords, or by GloVe."""

from typing import Any, Literal, get_args

from firth.errors import SettingError
from firth.settings.declaring import Kind, PathLike, Settings, not_with, only_with, setting

MAX_DIM = 20_000
MAX_EVALUATED_WORDS = 300_000
AnalogyMethod = Literal["add", "mul"]
Format = Literal[
    "word2vec",
    "word2vec-binary",
    "glove",
    "csv",
    "parquet",
    "npz",
    "projector",
    "mtx",
    "sentence-transformers",
]
GloveVectors = Literal["sum", "word", "context"]
_SOLVING = not_with("dim", 0)
_LANCZOS = _SOLVING, only_with("solver", "lanczos", "auto")
_RANDOMIZED = _SOLVING, only_with("solver", "randomized")
_ITERATIVE = _SOLVING, not_with("solver", "dense")
_SUBWORDS = only_with("subwords")
_MODEL = Kind(Any, "MODEL")


class Method(Settings):
    method: str = setting("svd", ["svd", "glove"], "How counts become vectors.")
    recipe: str = setting(
        "tuned", ["tuned", "plain"], "Start from the tuned defaults, or from the textbook's."
    )


class Truncation(Settings, title="Compressing by the SVD"):
    dim: int = setting(300, int, "The number of dimensions of a vector.", low=1, high=MAX_DIM)
    power: float = setting(
        1.0, float, "Scale by the singular values to this power.", _SOLVING, low=-2, high=2
    )
    solver: str = setting(
        "auto",
        ["auto", "lanczos", "randomized", "dense"],
        "How the SVD is computed; auto is lanczos, or dense for a small table.",
        _SOLVING,
    )
    tolerance: float | None = setting(
        None, float, "The relative residual at which Lanczos stops.", *_LANCZOS, low=1e-6, high=0.5
    )
    oversample: int = setting(
        10, int, "Extra columns of the randomized solver.", *_RANDOMIZED, low=0, high=MAX_DIM
    )
    n_iter: int = setting(
        2, int, "Power iterations of the randomized solver.", *_RANDOMIZED, low=0, high=1000
    )
    seed: int = setting(0, int, "Seed of the random start.", *_ITERATIVE, low=0, high=2**63 - 1)


class Core(Settings, title="Compressing by the SVD"):
    core: int = setting(
        0,
        int,
        "Solve the SVD on this many common words, and project the others onto it; 0 solves all.",
        low=0,
        high=2**31,
    )


class Denoising(Settings, title="Compressing by the SVD"):
    denoise: float = setting(
        0.0,
        float,
        "Weigh each dimension by the share of it that is signal, to this power; 0 is off.",
        low=0,
        high=10,
    )


class Adapting(Settings, title="Leaning on pretrained vectors"):
    prior: Any = setting(
        None,
        _MODEL,
        "Pretrained vectors for rare words to lean on: hf:NAME on the Hugging Face hub, a model, "
        "or a vector file.",
    )
    prior_strength: float = setting(
        80.0,
        float,
        "The number of uses at which a word's text counts as much as its prior.",
        only_with("prior"),
        above=0,
        high=1e12,
    )


class Lsa(Truncation):
    dim: int = setting(
        None, int, "The number of dimensions; 0 searches by exact words.", low=0, high=MAX_DIM
    )


class Spelling(Settings, title="Using spelling"):
    subwords: bool = setting(False, bool, "Use spelling too, which gives unseen words a vector.")
    subword_weight: float = setting(
        3.0, float, "Weight of the vector that spelling predicts.", _SUBWORDS, above=0, high=100
    )
    min_n: int = setting(3, int, "Characters in the shortest n-gram.", _SUBWORDS, low=1, high=20)
    max_n: int = setting(6, int, "Characters in the longest n-gram.", _SUBWORDS, low=1, high=20)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_n > self.max_n:
            raise SettingError(f"--min-n is {self.min_n}, but --max-n is only {self.max_n}.")


class GloveSettings(Settings, title="Fitting GloVe"):
    dim: int = setting(100, int, "The number of dimensions of a vector.", low=1, high=MAX_DIM)
    epochs: int = setting(15, int, "The number of passes over the counts.", low=1, high=10**6)
    x_max: float = setting(100.0, float, "The count from which a pair has full weight.", above=0)
    weight_power: float = setting(
        0.75, float, "The exponent of GloVe's weighting function.", low=0, high=10
    )
    learning_rate: float = setting(0.15, float, "AdaGrad's first step size.", above=0, high=1e6)
    min_improvement: float | None = setting(
        None, float, "Stop once an epoch lowers the cost by this share or less.", low=0, high=1
    )
    use: str = setting(
        "sum", [*get_args(GloveVectors)], "Answer with word vectors, context vectors, or their sum."
    )
    seed: int = setting(0, int, "Seed of the random start.", low=0, high=2**63 - 1)


class GloveRun(Settings, title="Fitting GloVe"):
    """What steers one run of GloVe, and so is not among a model's settings."""

    init: Any = setting(None, _MODEL, "A model, or its path, whose vectors GloVe starts from.")
    resume: Any = setting(None, _MODEL, "A checkpoint or GloVe model whose run is continued.")
    checkpoint: Any = setting(
        None, Kind(PathLike | None, "FOLDER"), "Save the run in this folder as it goes."
    )
    checkpoint_every: int = setting(1, int, "The number of epochs between checkpoints.", low=1)
