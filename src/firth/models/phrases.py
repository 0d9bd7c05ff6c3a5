"""The phrases of a vocabulary, with how strongly their words belong together."""

import math
from collections import Counter

from firth.data.tokenizer import JOINER
from firth.data.vocabulary import Vocabulary
from firth.results.rows import Phrase


def list_phrases(vocabulary: Vocabulary, tokens: int) -> list[Phrase]:
    """`tokens` is the size of the text, whose pruned words a model without counts lacks."""
    if vocabulary.frequencies is None or not vocabulary.tokenizer.phrase_list:
        return []
    seen = dict(zip(vocabulary.keys, vocabulary.frequencies.tolist(), strict=True))
    seen |= zip(vocabulary.pruned.words, vocabulary.pruned.frequencies.tolist(), strict=True)
    unlisted = max(tokens - sum(seen.values()), 0)
    joined = {run: seen.pop(JOINER.join(run), 0) for run in vocabulary.tokenizer.phrase_tokens}
    # The text as it was before joining: each word, and each run inside a longer phrase.
    runs: Counter[tuple[str, ...]] = Counter({(word,): times for word, times in seen.items()})
    for run, times in joined.items():
        for start in range(len(run)):
            for stop in range(start + 1, len(run) + 1):
                runs[run[start:stop]] += times
    total = unlisted + sum(seen.values()) + sum(len(run) * times for run, times in joined.items())

    def npmi(run: tuple[str, ...]) -> float:
        joint = math.log(runs[run] / total)
        apart = sum(math.log(runs[word,] / total) for word in run)
        return (joint - apart) / (-joint * (len(run) - 1))

    def written(run: tuple[str, ...]) -> str:
        spelled = vocabulary.tokenizer.phrase_spellings.get(JOINER.join(run))
        return spelled.replace(JOINER, " ") if spelled else " ".join(run)

    found = [Phrase(written(run), times, npmi(run)) for run, times in joined.items() if times]
    return sorted(found, key=lambda phrase: (-phrase.frequency, phrase.phrase))
