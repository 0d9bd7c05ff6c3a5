"""A word in its lines, and the words that stand near it."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, get_args

import numpy as np

from firth.api.load import as_model
from firth.api.signatures import CorpusLike, takes
from firth.data.tokenizer import JOINER, Tokenizer
from firth.data.tokens import FIRST_WORD
from firth.data.vocabulary import check_words
from firth.engines.arrays import Array
from firth.engines.threads import Workers
from firth.engines.top import best, check_n
from firth.errors import UnknownWordError, listed, plural, warn
from firth.models.base import Model
from firth.results.contract import Answers
from firth.results.explanations import Contribution, Part
from firth.results.rows import Collocate, Line
from firth.settings import (
    Counting,
    DocumentCounting,
    Given,
    Options,
    PathLike,
    Reading,
    Running,
    check_choice,
    check_number,
    keywords,
)
from firth.settings.weighting import LEAST_PAIRS, Collocation, LineOrder
from firth.text.documents import Documents, read_documents
from firth.text.opening import open_corpus
from firth.text.quoting import Quoter
from firth.text.targets import one_target
from firth.weighting.association import log_dice, log_likelihood

_CONTEXTS_QUOTED, _LINES_EACH, _SAME_LINE = 3, 2, 12
# Lines are sorted by this many words on one side.
_SORTED_WORDS = 5


@takes(keywords.CONCORDANCE)
def concordance(
    corpus: CorpusLike,
    word: str | Mapping[str, Iterable[str]],
    context: str | None = None,
    n: int | None = 10,
    *,
    sort: LineOrder | None = None,
    like: Model | PathLike | None = None,
    given: Given,
) -> list[Line]:
    """Quote a word's uses as the text has them.

    Args:
        corpus: Text in any form that `train` takes.
        word: The word to find, a pattern such as "immigr*", several words in a row, or a list
            such as "drinks=tea,coffee".
        context: Quote only uses with this word in their window, the nearest first.
        n: The largest number of lines, or None for all.
        sort: Order the lines as in the text, or by the words to their left or right.
        like: A model, or its path, whose way of reading and whose window are used.

    Returns:
        A list of `Line`, which is empty if the text lacks the word.

    Example:
        >>> lines = firth.concordance("corpus.txt", "coffee", n=5)
    """
    word = one_target(word)
    options = options_for(word, context, like, given)
    if context is None:
        options.warn_of_unused(Counting, "window sides baskets", "without a context")
        options.warn_of_unused(Reading, "sentences", "without a context")
    return Concordancer.read(corpus, options).quote(word, context, n, sort)


@takes(keywords.COLLOCATES)
def collocates(
    corpus: CorpusLike,
    word: str | Mapping[str, Iterable[str]],
    n: int | None = 10,
    *,
    measure: Collocation = "logdice",
    min_pair: int = LEAST_PAIRS,
    per_position: bool = False,
    like: Model | PathLike | None = None,
    given: Given,
) -> list[Collocate]:
    """Rank the words that stand within a window of a word, from whole counts.

    Args:
        corpus: Text in any form that `train` takes.
        word: The word to find, a pattern such as "immigr*", several words in a row, or a list
            such as "drinks=tea,coffee".
        n: The largest number of collocates, or None for all.
        measure: What they are ranked by.
        min_pair: Leave out words that are found there fewer times.
        per_position: Score each count divided by the window's number of places, as NLTK does.
        like: A model, or its path, whose way of reading and whose window are used.

    Returns:
        A list of `Collocate`.

    Example:
        >>> found = firth.collocates("corpus.txt", "coffee", window=4)
    """
    word, n = one_target(word), n if n is None else check_n(n)
    text = Concordancer.read(corpus, options_for(word, None, like, given))
    return text.collocates(word, n, measure, min_pair, per_position)


def options_for(word: object, context: object, like: object, given: Given) -> Options:
    check_words(word, "" if context is None else context)
    return given.resolve({} if like is None else as_model(like, "like").settings)


class Concordancer:
    """A corpus that is read once and quoted often."""

    def __init__(self, documents: Documents, options: Options, corpus: CorpusLike = ()):
        self.corpus, self.options, self._counting = corpus, options, options[Counting]
        self._tokens, self.quoter = documents.tokens, Quoter(documents)

    @classmethod
    def read(cls, corpus: CorpusLike, options: Options) -> "Concordancer":
        with Workers.of(options[Running]) as workers:
            id_column = options[DocumentCounting].id_column
            opened = open_corpus(corpus, options, [id_column] if id_column else [])
            documents = read_documents(opened, options[Tokenizer], workers, keep_text=True)
        documents = documents._replace(ids=documents.fields[0]) if id_column else documents
        return cls(documents, options, corpus)

    @property
    def span(self) -> tuple[int, int]:
        """How many words to the left and to the right are counted."""
        window, sides = self._counting.window, self._counting.sides
        return window * (sides != "right"), window * (sides != "left")

    def need(self, word: str) -> Array:
        """The positions of a word that the text must have. A warning names phrases that hide it."""
        found, tokens = self.quoter.positions(word), self._tokens
        if within := self._phrases_with(word):
            more = plural(int(tokens.frequencies[within].sum()), "more use")
            named = listed((tokens.shown[at] for at in within), 5)
            warn(f"{word!r:.60} has {more} within phrases, which count as other words: {named}.")
        if len(found):
            return found
        why = self.quoter.vocabulary.why_unknown(word).replace("vocabulary", "text", 1)
        raise UnknownWordError(self.quoter.targets.why_absent(word) or why)

    def _phrases_with(self, word: str) -> list[int]:
        """The numbers of the longer phrases that hold a word, the commonest first."""
        if not self._tokens.tokenizer.phrase_list:
            return []
        inner = JOINER.join(["", *self.quoter.targets.spelled(word), ""])
        padded = (f"{JOINER}{each}{JOINER}" for each in self._tokens.words)
        found = [at for at, each in enumerate(padded) if inner in each and inner != each]
        seen = self._tokens.frequencies
        occurring = (at for at in found if seen[at] and at >= FIRST_WORD)
        return sorted(occurring, key=lambda at: -seen[at])

    def find(self, word: str, context: str | None = None, sort: str | None = None) -> Array:
        """The positions of a word's uses, in order."""
        quoter = self.quoter
        if context is None:
            found = quoter.positions(word)
        else:
            found = quoter.near(word, context, None, self._counting)
        if sort is None:
            return found
        found = np.sort(found)
        if check_choice("sort", sort, get_args(LineOrder)) == "text":
            return found
        keys = np.full((_SORTED_WORDS, len(found)), len(quoter.words))
        length = quoter.find(word).lengths_at(found)
        for step, uses, tokens in quoter.around(found, _SORTED_WORDS, length=length):
            if (step < 0) == (sort == "left"):
                keys[-abs(step), uses] = self._alphabetical[tokens]
        return np.asarray(found[np.lexsort(keys)])

    @cached_property
    def _alphabetical(self) -> Array:
        words = [(word.casefold(), word) for word in self._tokens.shown]
        return np.argsort(sorted(range(len(words)), key=words.__getitem__))

    def quote(
        self,
        word: str,
        context: str | None,
        n: int | None,
        sort: str | None,
        wanted: Array | None = None,
    ) -> list[Line]:
        """The first n lines, or all. `wanted` says of each document whether it may be quoted."""
        check_words(word, "" if context is None else context)
        found = self.find(word, context, sort)
        for target in filter(None, (word, context)):
            if (own := self.quoter.find(target)).pooled and not len(own.starts):
                warn(str(self.quoter.targets.why_absent(target)))
        found = found if wanted is None else found[wanted[self.quoter.documents_of(found)]]
        return self.lines(word, found[: n if n is None else check_n(n)])

    def lines(self, word: str, positions: Array) -> list[Line]:
        return self.quoter.lines(positions, self.quoter.find(word).lengths_at(positions))

    def collocates(
        self, word: str, n: int | None, measure: str, least: int, per_position: bool = False
    ) -> list[Collocate]:
        check_choice("measure", measure, get_args(Collocation))
        check_number("min_pair", least, int, low=0)
        positions, words = self.need(word), self._tokens.shown
        counts = self._counts_around(positions, self.quoter.find(word).lengths)
        if not len(found := np.flatnonzero(counts >= max(least, 1))):
            return Answers()
        frequencies, places = self._tokens.frequencies[found], sum(self.span) if per_position else 1
        if per_position:
            row, columns, total = len(positions), frequencies + 0.0, self._tokens.total
        else:
            row, columns, total = counts.sum(), self._pairs[found] + 0.0, self._pairs.sum()
        seen, expected = counts[found] / places, places * row * columns / total
        dice = log_dice(seen, len(positions), frequencies)
        ratios = log_likelihood(seen, float(row), columns, float(total))
        scores = {"logdice": dice, "log-likelihood": ratios, "count": seen}[measure]
        fields = found, counts[found], frequencies, expected, dice, ratios
        table = list(zip(*(each.tolist() for each in fields), strict=True))
        ranked = (table[at] for at, _ in best(scores, n or len(found)))
        return Answers(Collocate(words[number], *figures) for number, *figures in ranked)

    def _counts_around(self, positions: Array, length: Array) -> Array:
        """How often each word stands in the span of one of these uses."""
        (left, right), counts = self.span, np.zeros(len(self.quoter.words), np.int64)
        for step, _, tokens in self.quoter.around(positions, max(left, right), length=length):
            if -left <= step <= right:
                counts += np.bincount(tokens, minlength=len(counts))
        return counts

    @cached_property
    def _pairs(self) -> Array:
        """How often each word stands in any token's span: it is to the left of those after it."""
        (left, right), (before, after) = self.span, self.quoter.room(self._counting.window)
        return np.asarray(after * bool(left) + before * bool(right))

    def examples(
        self, a: str, b: str | None, contexts: Iterable[Contribution | Part]
    ) -> list[dict[str, Any]]:
        """Lines for the two words together, and for each with the first contexts. None repeats."""
        words = [a] if b is None else [a, b]
        pairs: list[tuple[str, str, int | None]] = [] if b is None else [(a, b, None)]
        for each in list(contexts)[:_CONTEXTS_QUOTED]:
            pairs += [(word, each.context, each.offset) for word in words if word != each.context]
        shown: list[dict[str, Any]] = []
        taken: list[int] = []
        for word, context, offset in dict.fromkeys(pairs):
            enough = len(taken) + _LINES_EACH
            for at in self.quoter.near(word, context, offset, self._counting).tolist():
                if len(taken) == enough:
                    break
                if not any(self._overlap(at, other) for other in taken):
                    taken.append(at)
                    line = self.quoter.line(at)._asdict()
                    shown.append({"pair": [word, context], "offset": offset} | line)
        return shown

    def _overlap(self, a: int, b: int) -> bool:
        """Whether the lines around two positions would show much the same words."""
        first, second = self.quoter.documents_of(np.array([a, b]))
        return bool(first == second and abs(a - b) <= _SAME_LINE)
