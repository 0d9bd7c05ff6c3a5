"""Options for choosing the vocabulary, finding phrases and counting."""

import math

from firth.settings.declaring import WORDS, Settings, not_with, only_with, setting

MAX_WINDOW = 10_000
DEFAULT_MIN_COUNT = 5
_PHRASES = only_with("phrases")
_IN_ORDER = not_with("baskets")


class Phrasing(Settings, title="Finding phrases"):
    phrases: bool = setting(False, bool, "Find collocations, and join them as in new_york.")
    phrase_threshold: float = setting(
        0.5, float, "Lowest normalised PMI of a phrase, from -1 to 1.", _PHRASES, low=-1, high=1
    )
    phrase_min_count: int = setting(
        10, int, "Fewest occurrences of a phrase.", _PHRASES, low=1, high=2**62
    )


# The harmonic weights of a wider window have a common divisor too large for exact sums.
_WIDEST_EXACT = 22


class Pruning(Settings, title="Choosing the vocabulary"):
    min_count: int | None = setting(
        None, int, "Leave out words that occur fewer times than this.", low=0, high=2**62
    )
    max_words: int | None = setting(None, int, "Keep only this many of the commonest words.", low=1)
    vocab: tuple[str, ...] | None = setting(None, WORDS, "Count only these words.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_count is None:
            self._correct("min_count", DEFAULT_MIN_COUNT if self.vocab is None else 0)


class PairCounting(Pruning, title="Counting pairs of words"):
    window: int = setting(
        5,
        int,
        "How many words on each side are a word's context.",
        _IN_ORDER,
        low=1,
        high=MAX_WINDOW,
    )
    weighting: str = setting(
        "uniform",
        ["uniform", "harmonic", "linear", "exponential"],
        "How a pair's weight falls with its distance.",
        _IN_ORDER,
    )
    decay: float = setting(
        0.5,
        float,
        "The rate at which exponential weights fall.",
        only_with("weighting", "exponential"),
        _IN_ORDER,
        low=0,
        high=50,
    )
    sides: str = setting("both", ["both", "left", "right"], "Which sides are counted.", _IN_ORDER)
    oov: str = setting(
        "keep",
        ["keep", "drop"],
        "Whether a word outside the vocabulary keeps its place.",
        _IN_ORDER,
    )
    baskets: bool = setting(
        False, bool, "Count two items once for each document that holds both, in any order."
    )
    max_basket: int = setting(
        2000, int, "Leave out baskets with more distinct items.", only_with("baskets"), low=2
    )
    adjacent: bool = setting(
        False, bool, "Also count the word before and the word after, separately.", _IN_ORDER
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.baskets:
            self._correct("adjacent", False)

    def distance_weights(self) -> tuple[list[float], float]:
        """The weight at each distance, as numerators over one divisor.

        Whole numerators are added and then divided once, which makes their sums exact.
        """
        distances = range(1, self.window + 1)
        if self.weighting == "linear":
            return [self.window + 1.0 - d for d in distances], float(self.window)
        if self.weighting == "harmonic":
            common = math.lcm(*distances) if self.window <= _WIDEST_EXACT else 1
            return [common / d for d in distances], float(common)
        if self.weighting == "exponential":
            return [math.exp(-self.decay * d) for d in distances], 1.0
        return [1.0] * self.window, 1.0

    @property
    def scale(self) -> int:
        """A number that makes every count whole when it is multiplied by it, or 0 if none does."""
        numerators, divisor = ([1.0], 1.0) if self.baskets else self.distance_weights()
        return int(divisor) if all(map(float.is_integer, numerators)) else 0


class Counting(PairCounting):
    keep_rare: bool = setting(
        False, bool, "Store the text's tokens too, which makes a merge or an update exact."
    )


class DocumentCounting(Pruning, title="Counting words in documents"):
    min_count: int | None = setting(
        1, int, "Leave out words that occur fewer times than this.", low=0, high=2**62
    )
    min_df: int = setting(1, int, "Leave out words in fewer documents.", low=0, high=2**62)
    max_df: float = setting(
        1.0, float, "Leave out words in more than this share of documents.", above=0, high=1
    )
    presence: bool = setting(False, bool, "Count a word only once in each document.")
    id_column: str | None = setting(None, str, "The column of a table that names each document.")
