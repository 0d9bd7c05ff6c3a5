"""Choose the vocabulary from the words seen."""

import numpy as np

from firth.data.tokens import FIRST_WORD, Tokens
from firth.data.vocabulary import Pruned, Vocabulary
from firth.engines.arrays import Array
from firth.errors import InputError, listed, plural, warn
from firth.settings import Pruning


def choose_vocabulary(
    tokens: Tokens, settings: Pruning, wanted: Array | None = None
) -> tuple[Vocabulary, Array]:
    """The vocabulary, and the row of each of `tokens.words`: its length for a word left out.

    `wanted` may rule out some of `tokens.words`.
    """
    if tokens.total == 0:
        raise InputError("The corpus has no words: it is empty, or holds no letters or digits.")
    words, frequencies = tokens.words, tokens.frequencies
    allowed = np.arange(len(words)) >= FIRST_WORD
    if settings.vocab is not None:
        words, frequencies, allowed = _with_listed(tokens, settings.vocab)
    if wanted is not None:
        allowed[: len(wanted)] &= wanted
    candidates = np.flatnonzero(allowed & (frequencies >= settings.min_count))
    if not len(candidates):
        raise InputError(
            f"No word occurs {plural(settings.min_count or 1, 'time')}: the corpus has "
            f"{plural(tokens.total, 'token')}. Lower --min-count."
        )
    by_spelling = np.array(sorted(candidates.tolist(), key=words.__getitem__))
    kept = by_spelling[np.argsort(-frequencies[by_spelling], kind="stable")][: settings.max_words]
    rows = np.full(len(words), len(kept), np.int32)
    rows[kept] = np.arange(len(kept))

    def pruned() -> Pruned:
        left = FIRST_WORD + np.flatnonzero((rows == len(kept))[FIRST_WORD:])
        left = left[frequencies[left] > 0]
        return Pruned([words[at] for at in left.tolist()], frequencies[left])

    kept_words = [words[at] for at in kept.tolist()]
    shown, spellings = tokens.shown + words[len(tokens.words) :], tokens.spellings
    vocabulary = Vocabulary(
        [shown[at] for at in kept.tolist()],
        frequencies[kept],
        tokens.tokenizer,
        pruned,
        keys=kept_words,
        spellings=lambda: spellings,
    )
    return vocabulary, rows[: len(tokens.words)].copy()


def _with_listed(tokens: Tokens, listing: tuple[str, ...]) -> tuple[list[str], Array, Array]:
    """Allow only the listed words, and append those that the corpus lacks, with frequency 0."""
    seen = set(tokens.words[FIRST_WORD:])
    known = Vocabulary(
        tokens.shown[FIRST_WORD:], None, tokens.tokenizer, keys=tokens.words[FIRST_WORD:]
    )
    rows = {word: known.find(word) for word in listing}
    wanted = {known.tokenizer.spell(w) if r is None else known.keys[r] for w, r in rows.items()}
    absent = sorted(wanted - seen)
    if len(absent) == len(wanted):
        raise InputError(f"None of the {plural(len(wanted), 'word')} of --vocab is in the corpus.")
    if absent:
        warn(f"The corpus lacks {plural(len(absent), 'word')} of --vocab: {listed(absent, 5)}.")
    words = tokens.words + absent
    allowed = np.array([word in wanted for word in words])
    allowed[:FIRST_WORD] = False
    return words, np.append(tokens.frequencies, np.zeros(len(absent), np.int64)), allowed
