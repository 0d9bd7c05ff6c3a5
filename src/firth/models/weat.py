"""The word embedding association test of Caliskan, Bryson and Narayanan (2017)."""

import math
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from firth.data.vocabulary import distinct_words
from firth.engines.arrays import Array, spans
from firth.errors import InputError, listed, plural, warn
from firth.models.vectors import Vectors
from firth.results.contract import Answers, Result
from firth.results.layout import Details, Layout, ResultTable
from firth.results.rows import Projection

_DRAWS_AT_ONCE = 4096


class _Weat(NamedTuple):
    effect_size: float
    statistic: float
    p: float
    exact: bool
    x: list[Projection]
    y: list[Projection]


class Weat(_Weat, Result):
    """How much nearer the words of x lie to a, against b, than those of y do.

    `effect_size` is the difference of the two sets' mean associations, over the sample standard
    deviation of all of them, and `statistic` the difference of their sums. `p` is the share of the
    ways to deal the words into two such sets that give at least this difference; `exact` says
    whether every way was tried. `x` and `y` have each word's association.
    """

    def layout(self, names: Iterable[str] = "xy") -> Layout:
        """`names` are what the titles call the two sets."""
        yield Details(zip(self._fields[:4], self, strict=False))
        tried = "every permutation" if self.exact else "a sample of the permutations"
        yield f"Effect size {self.effect_size:.3f}, statistic {self.statistic:.3f}."
        yield f"The one-sided p is {self.p:.2g}, from {tried}."
        for table, rows, name in zip("xy", (self.x, self.y), names, strict=True):
            yield ResultTable(table, rows, f"Associations of {name}")


def with_vectors(model: Vectors, words: str | Iterable[str], name: str) -> dict[str, Array]:
    """The unit vector of each distinct word of a set. Those that have none are named.

    A pattern such as "immigr*" stands for each word that fits it.
    """
    found: dict[str, tuple[str, Array]] = {}
    unknown = []
    for word in _expanded(model, distinct_words(words), name):
        meant = model.vocabulary.meant(word)
        if model.space.has_vector(meant):
            found.setdefault(meant, (word, model.space.direction(meant)))
        else:
            unknown.append(word)
    if not found:
        cause = f" {model.vocabulary.why_unknown(unknown[0])}" if unknown else ""
        raise InputError(f"No word of {name} has a vector.{cause}")
    if unknown:
        why = " These take single words and patterns, not phrases or lists." * any(
            "=" in word or len(word.split()) > 1 for word in unknown
        )
        warn(f"{plural(len(unknown), 'word')} of {name} had no vector: {listed(unknown, 30)}.{why}")
    return dict(found.values())


def _expanded(model: Vectors, words: list[str], name: str) -> Iterator[str]:
    vocabulary = model.vocabulary
    for word in words:
        if "*" not in word or word in vocabulary:
            yield word
        elif rows := vocabulary.matching(word):
            yield from (vocabulary.words[row] for row in rows)
        else:
            raise InputError(
                f"No word that has a vector matches the pattern {word!r:.60} of {name}."
            )


def weat(model: Vectors, sets: dict[str, Iterable[str]], permutations: int, seed: int) -> Weat:
    """`sets` are x, y, a and b, each under the name that a message would give it."""
    x, y, a, b = (with_vectors(model, words, name) for name, words in sets.items())
    warn_of_shared(*([*map(model.vocabulary.meant, each)] for each in (x, y)))
    high, low = (np.mean([*each.values()], axis=0, dtype=np.float64) for each in (a, b))
    first, second = (
        Answers(Projection(word, float(vector @ (high - low))) for word, vector in each.items())
        for each in (x, y)
    )
    scores = np.array([score for _, score in first + second])
    if (spread := scores.std(ddof=1)) < 1e-9:
        raise InputError("Every word has the same association. Are the sets all different?")
    size = (scores[: len(x)].mean() - scores[len(x) :].mean()) / spread
    statistic = scores[: len(x)].sum() - scores[len(x) :].sum()
    test = partition_test(scores, len(x), permutations, seed)
    return Weat(float(size), float(statistic), *test, first, second)


def warn_of_shared(x: list[str], y: list[str]) -> None:
    if shared := [word for word in x if word in y]:
        warn(f"Both of WEAT's sets have {listed(shared)}, which makes them look more alike.")


def partition_test(scores: Array, size: int, permutations: int, seed: int) -> tuple[float, bool]:
    """How often `size` of the scores add up to as much as the first do, and if all were tried."""
    observed = scores[:size].sum() - 1e-12
    if (ways := math.comb(len(scores), size)) <= permutations:
        sums = map(sum, combinations(scores.tolist(), size))
        return sum(bool(total >= observed) for total in sums) / ways, True
    random, reached = np.random.default_rng(seed), 1
    for part in spans(permutations, _DRAWS_AT_ONCE):
        dealt = random.permuted(np.tile(scores, (part.stop - part.start, 1)), axis=1)
        reached += int(np.count_nonzero(dealt[:, :size].sum(axis=1) >= observed))
    return reached / (permutations + 1), False
