"""Read an opened corpus by the fastest way that its tokeniser allows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from firth.data.tokenizer import AS_GIVEN, Tokenizer
from firth.data.tokens import Tokens
from firth.engines.threads import Workers
from firth.settings import warn_of_no_effect
from firth.text.checks import warn_of_idle_stop_words
from firth.text.corpus import Batch, Corpus, as_block
from firth.text.layout import as_batches, mark_sentences
from firth.text.numbering import read_text, read_token_lists
from firth.text.phrases import join_phrases
from firth.text.stemming import stem_tokens

T = TypeVar("T")

_TICKS = 1000


def read_corpus(
    corpus: Corpus, tokenizer: Tokenizer, workers: Workers, batches: Iterable[Batch] | None = None
) -> Tokens:
    """A caller that wants to see each document passes the corpus's `batches` through itself."""
    tokenizer = for_token_lists(tokenizer) if corpus.tokenised else tokenizer
    corpus.check_size = workers.budget.hold_text
    tokens = _read_words(corpus, tokenizer.unstemmed, workers, batches)
    if tokenizer.stem:
        tokens = stem_tokens(tokens, tokenizer.unjoined, workers)
    return join_phrases(tokens, tokenizer, workers) if tokenizer.phrase_list else tokens


def _read_words(
    corpus: Corpus, tokenizer: Tokenizer, workers: Workers, batches: Iterable[Batch] | None
) -> Tokens:
    sentences = corpus.settings.sentences

    def reported(items: Iterable[T]) -> Iterator[T]:
        for done, item in enumerate(items):
            if corpus.share is None:
                workers.report("Reading", done, None)
            else:
                workers.report("Reading", int(_TICKS * corpus.share), _TICKS)
            yield item

    if not corpus.tokenised and not tokenizer.needs_documents:
        warn_of_idle_stop_words(tokenizer)
        lines = corpus.lines() if batches is None else (as_block(b.documents) for b in batches)
        parts = reported(as_batches(lines))
        if tokenizer.segment:
            parts = (tokenizer.segmented(part.decode()).encode() for part in parts)
        return read_text(parts, tokenizer, sentences, workers)

    def split(document: Any) -> list[list[str]]:
        if corpus.tokenised:
            return [tokenizer.kept(document)]
        text = document.replace("\r", " ")
        return list(
            map(tokenizer.tokens, mark_sentences(text).split("\r") if sentences else [text])
        )

    batches = reported(corpus.batches() if batches is None else batches)
    documents = (split(document) for batch in batches for document in batch.documents)
    return read_token_lists(documents, tokenizer, workers)


def for_token_lists(tokenizer: Tokenizer) -> Tokenizer:
    """Tokens keep their spelling. They can only be removed or joined."""
    kept = replace(
        AS_GIVEN,
        stop_words=tokenizer.stop_words,
        drop_numbers=tokenizer.drop_numbers,
        phrase_list=tokenizer.phrase_list,
    )
    differing = [
        n for n in tokenizer.options() if n != "split" and getattr(tokenizer, n) != getattr(kept, n)
    ]
    implied = "keep_case", "keep_ligatures", "legacy_tokens"
    idle = [name for name in differing if name not in implied]
    warn_of_no_effect(idle, "on token lists, which are taken as they are")
    return kept
