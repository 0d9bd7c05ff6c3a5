"""A quick look at how a corpus would be read."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from firth.api.load import settings_of
from firth.api.signatures import CorpusLike, takes
from firth.data.tokenizer import Tokenizer
from firth.errors import plural
from firth.models.base import Model
from firth.results.contract import Result
from firth.results.layout import Details, Heading, Layout, ResultTable
from firth.settings import Given, PathLike, keywords
from firth.text.checks import warn_of_idle_stop_words
from firth.text.corpus import Corpus
from firth.text.files import Files
from firth.text.opening import open_corpus
from firth.text.reading import for_token_lists

_SAMPLE = 500_000
_DOCUMENTS, _TOKENS, _WORDS = 5, 50, 20
_MOST_FILES = 20


class _Preview(NamedTuple):
    files: list[str]
    skipped: dict[str, str]
    documents: list[list[str]]
    commonest: list[tuple[str, int]]
    tokens: int


class Preview(_Preview, Result):
    """How a corpus would be read.

    `skipped` gives the reason for each file that is left out. `documents` has the first ones as
    tokens, and `commonest` is counted on the first `tokens` tokens.
    """

    def layout(self) -> Layout:
        yield Details(self._asdict())
        skipped = [f"{name} ({why})" for name, why in self.skipped.items()]
        for verb, files in (("read", self.files), ("skip", skipped)):
            if files:
                yield Heading(f"Would {verb} {plural(len(files), 'file')}")
                yield from (f"  {name}" for name in files[:_MOST_FILES])
                if len(files) > _MOST_FILES:
                    yield f"  and {len(files) - _MOST_FILES:,} more, which the JSON lists"
        yield Heading("The first documents, as tokens")
        yield from ("  " + " | ".join(document) for document in self.documents)
        words = [{"word": word, "count": count} for word, count in self.commonest]
        title = f"The commonest words in the first {plural(self.tokens, 'token')}"
        yield ResultTable("commonest", words, title)


@takes(keywords.PREVIEW)
def preview(corpus: CorpusLike, *, like: Model | PathLike | None = None, given: Given) -> Preview:
    """Show how a corpus would be read, without training.

    It reads about half a million characters.

    Args:
        corpus: Text in any form that `train` takes.
        like: A model, or its path, whose way of reading is used.

    Returns:
        A `Preview`.

    Example:
        >>> tokens = firth.preview("corpus.txt", drop_numbers=True).documents
    """
    options = given.resolve(settings_of(like))
    tokenizer, opened = options[Tokenizer], open_corpus(corpus, options)
    if opened.tokenised:
        tokenizer = for_token_lists(tokenizer)
    elif not tokenizer.needs_documents:
        warn_of_idle_stop_words(tokenizer.unjoined)
    files, skipped = [], {}
    if isinstance(opened, Files):
        files, skipped = [source.name for source in opened.sources], dict(opened.listing.skipped)
        opened.listing.skipped.clear()
    split = tokenizer.kept if opened.tokenised else tokenizer.unjoined.tokens
    documents = [tokenizer.joined(each) for each in map(split, _sample(opened)) if each]
    seen = Counter(token for document in documents for token in document)
    first = [document[:_TOKENS] for document in documents[:_DOCUMENTS]]
    return Preview(files, skipped, first, seen.most_common(_WORDS), seen.total())


def _sample(corpus: Corpus) -> Iterator[Any]:
    left = _SAMPLE
    if corpus.tokenised:
        for batch in corpus.batches():
            yield from batch.documents
            if (left := left - 5 * sum(map(len, batch.documents))) <= 0:
                return
        return
    blocks = []
    for block in (each.replace("\r", " ") for each in corpus.lines()):
        # The sample ends at white space, so that its last word is whole.
        cut = len(block) if len(block) <= left else max(block.rfind(s, 0, left) for s in " \t\n")
        blocks.append(block[: cut if cut > 0 else left])
        if (left := left - len(block)) <= 0:
            break
    yield from "".join(blocks).split("\n")
