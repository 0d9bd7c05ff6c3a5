"""Example lines from the text, as a concordance gives them."""

from typing import Any

from firth.api.keywords import CorpusLike, takes
from firth.api.load import as_model
from firth.data.answers import Answers, Explanation, Line, check_n
from firth.data.tokenizer import Tokenizer
from firth.engines.threads import Workers
from firth.errors import InputError
from firth.models.base import Model
from firth.settings import Counting, Given, Options, PathLike, Reading, Running, keywords
from firth.text.corpora import open_corpus
from firth.text.documents import read_documents
from firth.text.quoting import Quoter

_CONTEXTS_QUOTED = 3


@takes(keywords.CONCORDANCE)
def concordance(
    corpus: CorpusLike,
    word: str,
    context: str | None = None,
    n: int = 10,
    *,
    like: Model | PathLike | None = None,
    given: Given,
) -> list[Line]:
    """Quote a word's uses as the text has them.

    Args:
        corpus: Text in any form that `train` takes.
        word: The word to find.
        context: Quote only uses with this word in their window, the nearest first.
        n: The largest number of lines.
        like: A model, or its path, whose way of reading and whose window are used.

    Returns:
        A list of `Line`.

    Example:
        >>> lines = firth.concordance("corpus.txt", "coffee", n=5)
    """
    check_n(n)
    if not isinstance(word, str) or not isinstance(context, str | None):
        raise InputError(
            f"A word and its context are strings; found {word!r:.40}, {context!r:.40}."
        )
    options = given.resolve({} if like is None else as_model(like, "like").settings)
    if context is None:
        options.warn_of_unused(Counting, "window sides baskets", "without a context")
        options.warn_of_unused(Reading, "sentences", "without a context")
    return Concordancer(corpus, options).lines(word, context, n)


class Concordancer:
    """A corpus that is read once and quoted often."""

    def __init__(self, corpus: CorpusLike, options: Options):
        self._counting = options[Counting]
        with Workers.of(options[Running]) as workers:
            opened = open_corpus(corpus, options)
            documents = read_documents(opened, options[Tokenizer], workers, keep_text=True)
        self._quoter = Quoter(documents)

    def lines(
        self, word: str, context: str | None, n: int, offset: int | None = None
    ) -> list[Line]:
        quoter = self._quoter
        found = (
            quoter.positions(word)
            if context is None
            else quoter.near(word, context, offset, self._counting)
        )
        return Answers(map(quoter.line, found[:n].tolist()))

    def examples(self, explanation: Explanation) -> list[dict[str, Any]]:
        """Lines for the two words together, and for each with their first shared contexts."""
        a, b = explanation.a, explanation.b
        pairs: list[tuple[str, str, int | None]] = [(a, b, None)]
        for each in explanation.contexts[:_CONTEXTS_QUOTED]:
            pairs += [(word, each.context, each.offset) for word in (a, b)]
        return [
            {"pair": [word, context], "offset": offset} | line._asdict()
            for word, context, offset in dict.fromkeys(pairs)
            for line in self.lines(word, context, 2, offset)
        ]
