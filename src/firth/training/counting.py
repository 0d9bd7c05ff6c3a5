"""The first step: read a corpus, join its phrases, and count its pairs of words."""

from collections.abc import Callable
from dataclasses import replace

from firth.counting.collocations import find_phrases
from firth.data.counts import Counts
from firth.data.tokenizer import Tokenizer
from firth.errors import SettingError, warn
from firth.settings import Counting, Options, Phrasing, Reading
from firth.text.corpus import explaining_inherited_where
from firth.text.opening import open_corpus
from firth.text.reading import for_token_lists
from firth.training.pipeline import Pipeline, Text


def count_corpus(
    corpus: object,
    options: Options,
    pipeline: Pipeline,
    check: Callable[[int], object] = lambda _: None,
) -> Counts:
    """`check` gets the size of the vocabulary before any pair is counted, and may refuse it."""
    reading, counting = options[Reading], options[Counting]
    tokenizer, phrasing = options[Tokenizer], options[Phrasing]
    with explaining_inherited_where(options):
        opened = open_corpus(corpus, options)
        if phrasing.phrases and (counting.baskets or tokenizer.item_separator):
            raise SettingError("--phrases joins words in order, and items have no order.")
        tokenizer = for_token_lists(tokenizer) if opened.tokenised else tokenizer
        text = pipeline.read(opened, tokenizer.unjoined if phrasing.phrases else tokenizer)
        if phrasing.phrases:
            text = _with_phrases(text, tokenizer, phrasing)
        counts = pipeline.count(text, counting, check)
    counts.settings = reading.as_dict() | phrasing.as_dict() | counts.settings
    return counts


def _with_phrases(text: Text, tokenizer: Tokenizer, settings: Phrasing) -> Text:
    def count(joining: Tokenizer, pairs: Counting) -> Counts:
        return text.joined(joining).counted(pairs, lambda _: None)[0]

    if not (found := find_phrases(count, tokenizer, settings)):
        warn("No phrase was found. Lower --phrase-threshold or --phrase-min-count.")
    listed = tuple(dict.fromkeys([*(tokenizer.phrase_list or ()), *found]))
    return text.joined(replace(tokenizer, phrase_list=listed or None))
