"""Scores on word pairs and analogies, by the same rules as gensim's, and on categories."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from firth.engines.arrays import Array, spans
from firth.engines.top import best
from firth.errors import InputError
from firth.evaluation.sets import Member, Pair, Question, read_set
from firth.models.base import Model
from firth.models.vectors import ANALOGY_METHODS, analogy_scores
from firth.results.scores import AnalogyScore, CategoryScore, PairScore
from firth.settings import PathLike, check_choice, check_number
from firth.settings.vectors import MAX_EVALUATED_WORDS, AnalogyMethod

_COSINES_PER_BATCH = 1 << 25
_NEAREST = 3


def evaluate(
    model: Model,
    path: PathLike,
    *,
    max_words: int = MAX_EVALUATED_WORDS,
    method: AnalogyMethod = "add",
    score_column: str | None = None,
) -> PairScore | AnalogyScore | CategoryScore:
    """Score a model on a test set of word pairs, of analogies or of categories.

    Case is ignored, and an item with an unknown word is skipped.

    Args:
        model: The model to score.
        path: A file in which each line has two words and a score, four words, two related words,
            or a category and a word; or a folder of files of analogies, such as BATS.
        max_words: Only this many of the commonest words count as known.
        method: How analogies are answered, as in `Model.analogy`.
        score_column: The name or number of the column of scores, if pairs have several.

    Returns:
        A `PairScore`, an `AnalogyScore` or a `CategoryScore`.

    Example:
        >>> score = firth.evaluate(firth.load("model"), "pairs.txt")
    """
    if not isinstance(model, Model):
        raise InputError(f"Only a model can be evaluated, and {model!r:.60} is not one.")
    check_choice("method", method, ANALOGY_METHODS)
    known = _Known(model, check_number("max_words", max_words, int, low=1))
    path = Path(path).expanduser()
    items: Any = read_set(path, None if score_column is None else str(score_column))
    if isinstance(items[0], Member):
        return _score_categories(path.stem, known, items)
    if isinstance(items[0], Pair):
        return _score_pairs(path.stem, known, items)
    return _score_analogies(
        path.resolve().name if path.is_dir() else path.stem, known, items, method
    )


class _Known:
    """The words that take part. Spellings that differ by case answer as the earliest of them."""

    def __init__(self, model: Model, max_words: int):
        self.model = model
        self.size = min(max_words, len(model))
        self._spelled: dict[str, str] = {}
        self.variants: dict[str, list[int]] = defaultdict(list)
        for row in np.flatnonzero(model.space.lengths[: self.size]).tolist():
            self.variants[self._fold(model.vocabulary.keys[row])].append(row)

    def rows(self, words: tuple[str, ...]) -> list[list[int]] | None:
        """The variants of each word, or None if one is unknown."""
        found = [self._variants_of(word) for word in words]
        return found if all(found) else None

    def any_of(self, question: Question) -> list[list[int]] | None:
        found = [[row for w in each for row in self._variants_of(w)] for each in question.words]
        return found if all(found) else None

    def _variants_of(self, word: str) -> list[int]:
        if word not in self._spelled:
            vocabulary = self.model.vocabulary
            removed = vocabulary.tokenizer.unstemmed.spell(word) in vocabulary.tokenizer.stopped
            self._spelled[word] = "" if removed else self._fold(vocabulary.tokenizer.spell(word))
        return self.variants.get(self._spelled[word], [])

    def _fold(self, word: str) -> str:
        return word if self.model.vocabulary.tokenizer.folds_case else word.upper()


def _score_pairs(name: str, known: _Known, pairs: list[Pair]) -> PairScore:
    from scipy.stats import rankdata

    used = [(rows, pair.score) for pair in pairs if (rows := known.rows((pair.a, pair.b)))]
    first, second = (known.model.space.unit([rows[side][0] for rows, _ in used]) for side in (0, 1))
    cosines = np.einsum("ij,ij->i", first, second, dtype=np.float64)
    judged = np.array([score for _, score in used])
    spearman = _correlation(rankdata(cosines), rankdata(judged))
    pearson = _correlation(cosines, judged)
    return PairScore(name, spearman, pearson, len(used), len(pairs), len(used) / len(pairs))


def _score_categories(name: str, known: _Known, members: list[Member]) -> CategoryScore:
    """A word that is listed in several categories belongs to each."""
    kinds: dict[int, set[str]] = defaultdict(set)
    listed = {member.word: known.rows((member.word,)) for member in members}
    for member in members:
        if rows := listed[member.word]:
            kinds[rows[0][0]].add(member.category)
    labels, unit, hits = list(kinds.values()), known.model.space.unit(list(kinds)), []
    for at, own in enumerate(labels if len(labels) > _NEAREST else ()):
        cosines = unit @ unit[at]
        cosines[at] = -np.inf
        hits += [not own.isdisjoint(labels[other]) for other, _ in best(cosines, _NEAREST)]
    used = sum(map(bool, listed.values()))
    precision = float(np.mean(hits)) if hits else None
    return CategoryScore(name, precision, used, len(listed), used / len(listed))


def _correlation(a: Array, b: Array) -> float | None:
    if len(a) < 2 or a.min() == a.max() or b.min() == b.max():
        return None
    return float(np.corrcoef(a / np.abs(a).max(), b / np.abs(b).max())[0, 1])


def _score_analogies(
    name: str, known: _Known, questions: list[Question], method: str
) -> AnalogyScore:
    rows = [known.any_of(question) for question in questions]
    used = np.array([found is not None for found in rows])
    correct = np.zeros(len(questions), bool)
    correct[used] = _answer(known, [found for found in rows if found], method)

    def score(name: str, members: list[int] | slice) -> AnalogyScore:
        right, asked = int(correct[members].sum()), int(used[members].sum())
        total = len(used[members])
        return AnalogyScore(
            name, right / asked if asked else None, right, asked, total, asked / total
        )

    sections: dict[str, list[int]] = defaultdict(list)
    for at, question in enumerate(questions):
        sections[question.section].append(at)
    parts = tuple(score(*section) for section in sections.items()) if any(sections) else ()
    return score(name, slice(None))._replace(sections=parts)


def _answer(known: _Known, questions: list[list[list[int]]], method: str) -> list[bool]:
    unit = known.model.space.unit(slice(known.size))
    blank = np.flatnonzero(known.model.space.lengths[: known.size] == 0)
    right = []
    for batch in spans(len(questions), max(16, _COSINES_PER_BATCH // known.size)):
        # Questions share most of their words, so each word's cosines are computed once.
        given = sorted({rows[0] for question in questions[batch] for rows in question[:3]})
        cosines = dict(zip(given, unit[given] @ unit.T, strict=True))
        for a, b, c, expected in questions[batch]:
            scores = analogy_scores(cosines[a[0]], cosines[b[0]], cosines[c[0]], method)
            scores[a + b + c] = scores[blank] = -np.inf
            answer = int(scores.argmax())
            right.append(answer in expected and scores[answer] > -np.inf)
    return right
