"""What a report says of how often words are used, beside how they are used."""

from contextvars import copy_context
from typing import NamedTuple

import numpy as np

from firth.errors import COLLECTED_WARNINGS
from firth.studies.frequency.keyness import KeyWord, find_key_words
from firth.studies.prepared import PreparedCorpus

# Rarer words are most of a vocabulary, and would only make the file large.
FEWEST_USES = 5


class WordCounts(NamedTuple):
    """Key words, the sentences on their test, and all but the rarest words' uses in each group."""

    key_words: list[KeyWord]
    notes: list[str]
    uses: dict[str, list[int]]

    def only_in(self, group: int, least: int) -> dict[str, int]:
        """The words that no other group has, the commonest first."""
        return {
            word: seen[group]
            for word, seen in self.uses.items()
            if seen[group] == sum(seen) >= least
        }


def count_words(corpus: PreparedCorpus, min_uses: int) -> WordCounts:
    """What the test warns of concerns only the key words, so it is said beside them."""
    context, said = copy_context(), list[str]()
    context.run(COLLECTED_WARNINGS.set, said)
    keyness = context.run(find_key_words, corpus, [], min_uses)
    setup = corpus.for_frequencies
    common = int(np.count_nonzero(setup.uses.totals >= FEWEST_USES))
    seen = setup.uses.tallies(setup.grouping.members, common).T.tolist()
    uses = dict(zip(setup.uses.vocabulary.words[:common], seen, strict=True))
    return WordCounts(list(keyness.findings), [*keyness.notes, *said], uses)
