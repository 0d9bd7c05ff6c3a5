"""Find the documents that have some words in a row. An index has no positions, so it reads them."""

import re
from collections.abc import Callable

import numpy as np

from firth.data.tokenizer import Tokenizer
from firth.engines.arrays import Array
from firth.engines.top import top
from firth.search.collection import Collection
from firth.search.query_syntax import ProperName, Run, Wording

# A name that is not in quotes is looked for in the best hits, until this much text has been read.
_MOST_CHARACTERS, _FEWEST_DOCUMENTS, _MOST_DOCUMENTS = 2_000_000, 10, 1000
# Words with no sign of being a name are a topic if more documents than this have them in a row.
_RARE = 5


class WordRuns:
    def __init__(self, collection: Collection, tokenizer: Tokenizer):
        self._collection, self._tokenizer = collection, tokenizer.unjoined
        # Postings miss a word where it is part of a joined phrase.
        self._postings = None if tokenizer.phrase_list else collection.postings

    def allowed(self, wording: Wording) -> Array | None:
        """Which documents have all that is required and nothing excluded, if anything is."""
        if not (wording.required or wording.excluded):
            return None
        allowed = np.ones(len(self._collection.lengths), bool)
        asked = [(run, True) for run in wording.required]
        for run, wanted in asked + [(run, False) for run in wording.excluded]:
            has = self._may_have(run) & allowed
            if len(run) > 1 or self._postings is None:
                test, places = self._test(run), np.flatnonzero(has)
                has[places] = [test(self._collection.texts[place]) for place in places.tolist()]
            allowed &= has == wanted
        return allowed

    def with_name(self, name: ProperName, scores: Array) -> Array:
        """The places of the documents that have a name, among those that score best."""
        possible = np.logical_or.reduce([self._may_have(run) for run in name.spellings])
        tests, found, characters = list(map(self._test, name.spellings)), [], 0
        candidates = top(np.where(possible, scores, -np.inf), _MOST_DOCUMENTS)
        for number, place in enumerate(candidates.tolist()):
            if characters > _MOST_CHARACTERS and number >= _FEWEST_DOCUMENTS:
                break
            characters += len(text := self._collection.texts[place])
            if any(test(text) for test in tests):
                found.append(place)
            if len(found) > _RARE and not name.marked:
                return np.zeros(0, np.int64)
        return np.array(found, np.int64)

    def _may_have(self, run: Run) -> Array:
        """Which documents have all the run's words, as far as the postings tell."""
        size = len(self._collection.lengths)
        if self._postings is None:
            return np.ones(size, bool)
        times = np.zeros(size, np.int32)
        for row in map(self._postings.vocabulary().rows.get, set(run)):
            if row is not None:
                times[self._postings.counts.row(row).indices] += 1
        return np.asarray(times == len(set(run)))

    def _test(self, run: Run) -> Callable[[str], bool]:
        tokenizer, joined = self._tokenizer, "\0".join(["", *run, ""])
        # Where tokens are just the text's words, a pattern passes over most texts much sooner.
        plain = tokenizer == Tokenizer(keep_case=tokenizer.keep_case)
        sign = re.compile(r"[\W_]+".join(map(re.escape, run)) if plain else "")

        def test(text: str) -> bool:
            if plain and not sign.search(tokenizer.normalize(text)):
                return False
            return joined in "\0".join(["", *tokenizer.tokens(text), ""])

        return test
