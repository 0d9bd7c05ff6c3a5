"""Options for reweighting counts, by PMI or by tf-idf, and for ranking associated words."""

from typing import Literal, get_args

from firth.settings.declaring import NAMES, Settings, not_with, only_with, setting

Association = Literal["table", "ppmi", "logdice", "log-likelihood", "count"]
Scheme = Literal["tfidf", "sublinear", "sklearn", "log-entropy", "bm25", "count"]
Collocation = Literal["logdice", "log-likelihood", "count"]
# A collocate that is found fewer times is left out, unless the caller says otherwise.
LEAST_PAIRS = 3
LineOrder = Literal["text", "left", "right"]
Ranking = Literal["hybrid", "lsa", "bm25"]
MEASURES: tuple[Association, ...] = get_args(Association)
_BM25 = only_with("scheme", "bm25")


class Measure(Settings, title="Reweighting the counts"):
    measure: str = setting(
        "ppmi", ["ppmi", "pmi", "soft"], "How counts are reweighted: positive, plain or soft PMI."
    )


class Pmi(Settings, title="Reweighting the counts"):
    alpha: float = setting(1.0, float, "Exponent that smooths context counts.", low=0, high=1)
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


class Reweighting(Pmi, Measure):
    """A kind of PMI, and its settings."""


class TermWeighting(Settings, title="Weighting words"):
    scheme: str = setting("tfidf", [*get_args(Scheme)], "How a word in a document is weighted.")
    unit_length: bool = setting(
        False, bool, "Scale each document to length 1.", not_with("scheme", "sklearn")
    )
    k1: float = setting(1.2, float, "BM25's saturation of repeated words.", _BM25, low=0, high=1000)
    b: float = setting(
        0.75, float, "BM25's length normalisation, from 0 (none) to 1 (full).", _BM25, low=0, high=1
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.scheme == "sklearn":
            self._correct("unit_length", True)


class Searching(Settings, title="Searching"):
    ranking: str = setting(
        "lsa",
        [*get_args(Ranking)],
        "How searches rank: by the vectors, by exact words, or by both.",
    )
    keep_columns: tuple[str, ...] | None = setting(
        None, NAMES, "Keep this column or field, to show in hits and to filter by."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        self._correct("keep_columns", tuple(dict.fromkeys(self.keep_columns or ())) or None)
