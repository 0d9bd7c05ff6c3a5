"""The first step: read a corpus, join its phrases, and count its pairs of words."""

from collections.abc import Callable
from dataclasses import replace

from firth.counting.collocations import find_phrases
from firth.data.counts import Counts
from firth.data.tokenizer import Tokenizer
from firth.data.vocabulary import Vocabulary
from firth.errors import SettingError, warn
from firth.settings import Counting, Options, Phrasing, Reading
from firth.text.corpus import explaining_inherited_where
from firth.text.opening import open_corpus
from firth.text.reading import for_token_lists
from firth.training.disk import check_disk
from firth.training.pipeline import Pipeline, Text


def count_corpus(
    corpus: object,
    options: Options,
    pipeline: Pipeline,
    check: Callable[[Vocabulary], int] = lambda _: 0,
    *,
    kept: bool = True,
) -> Counts:
    """Counts that are not `kept` are never whole, and only `fit_svd` can use them.

    `check` may refuse the vocabulary before any pair is counted. It gives the model's dimension.
    """

    def checks(vocabulary: Vocabulary) -> None:
        sizes = vocabulary.known_frequencies("Counting"), counting, check(vocabulary)
        check_disk(pipeline.workers.budget, *sizes, kept=kept, here=pipeline.is_local)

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
        counts = pipeline.count(text, counting, checks, kept=kept)
    counts.settings = reading.as_dict() | phrasing.as_dict() | counts.settings
    return counts


def _with_phrases(text: Text, tokenizer: Tokenizer, settings: Phrasing) -> Text:
    def count(joining: Tokenizer, pairs: Counting) -> Counts:
        return text.joined(joining).counted(pairs, len, kept=True)[0]

    if not (found := find_phrases(count, tokenizer, settings)):
        warn("No phrase was found. Lower --phrase-threshold or --phrase-min-count.")
    listed = tuple(dict.fromkeys([*(tokenizer.phrase_list or ()), *found]))
    return text.joined(replace(tokenizer, phrase_list=listed or None))
