"""The rows of the tables of `measure`."""

from typing import NamedTuple

from firth.engines.arrays import Array


class Lean(NamedTuple):
    """How far a word, or a set of words, leans toward the high pole in one group.

    `low` and `high` bound its 95% interval, and `se` is its cluster-robust standard error. `kind`
    is "word" or "set". For a gap those numbers are None, and `gap` says why.
    """

    word: str
    group: str
    estimate: float | None
    low: float | None
    high: float | None
    se: float | None
    uses: int
    units: int
    kind: str
    gap: str | None


class Baseline(NamedTuple):
    """The mean lean of the uses of all words in one group, with its 95% interval.

    `difference` is that less the first group's, and `p` tests it.
    """

    group: str
    estimate: float | None
    low: float | None
    high: float | None
    difference: float | None
    p: float | None


class Difference(NamedTuple):
    """A lean in `group` less that in `versus`, with its 95% interval and a two-sided test."""

    word: str
    group: str
    versus: str
    estimate: float
    low: float
    high: float
    se: float
    p: float
    q: float
    kind: str


class Trend(NamedTuple):
    """The change of a lean in one year, or one step of `by`, with its 95% interval and a test."""

    word: str
    estimate: float
    low: float
    high: float
    se: float
    p: float
    q: float
    kind: str


class GroupWeat(NamedTuple):
    """WEAT's effect size for the first set against the second in one group, from their leans.

    The 95% interval covers the sampling of the text. `p` is WEAT's own test, which deals the words.
    """

    group: str
    effect_size: float
    low: float
    high: float
    p: float
    words: int


class PerUse(NamedTuple):
    """The document of each of a word's uses, and its lean."""

    documents: Array
    leans: Array


class Coefficient(NamedTuple):
    """How far one term of a formula moves a lean, with the others held equal.

    `meaning` gives a category's reference value, or a number's step. `low` and `high` bound the 95%
    interval. For a gap the numbers are None, and `gap` says why.
    """

    word: str
    term: str
    meaning: str
    estimate: float | None
    low: float | None
    high: float | None
    se: float | None
    p: float | None
    q: float | None
    uses: int
    units: int
    kind: str
    gap: str | None


class Fitted(NamedTuple):
    """The mean lean if every document had this `value` of a covariate, and kept its others.

    Along a number, `group` is the value of the first categorical covariate, which is fixed too. A
    date is given in years.
    """

    word: str
    covariate: str
    value: str | float
    group: str | None
    estimate: float | None
    low: float | None
    high: float | None
    se: float | None
    kind: str
    gap: str | None


class Similarity(NamedTuple):
    """The mean cosine of a word's uses in one group with an `other` word, and its 95% interval.

    `raw` is the estimate with the baseline left in. For a gap the numbers are None, and `gap` says
    why.
    """

    word: str
    group: str
    other: str | None
    estimate: float | None
    low: float | None
    high: float | None
    raw: float | None
    uses: int
    units: int
    gap: str | None


class Contrast(NamedTuple):
    """How much nearer a word's uses are to an `other` word in `group` than in `versus`.

    `raw` is the estimate with the baselines left in.
    """

    word: str
    other: str
    group: str
    versus: str
    estimate: float
    low: float
    high: float
    raw: float
    p: float
    q: float
