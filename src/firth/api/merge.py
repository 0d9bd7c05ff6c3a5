"""Add counts of different texts, under the vocabulary that counting them together would give."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from firth.api.load import opened
from firth.api.signatures import takes
from firth.counting.adding import Addend, add_cells
from firth.counting.counter import count_blocks, windows_of, with_pairs
from firth.counting.pruning import choose_vocabulary
from firth.counting.repetition import note_merged_copies
from firth.data.base import made_from
from firth.data.counts import WINDOW, Block, Counts, counts_of_words
from firth.data.stems import pool_spellings
from firth.data.tokenizer import Tokenizer
from firth.data.tokens import FIRST_WORD, Tokens, pool_words, renumbered
from firth.data.vocabulary import Vocabulary
from firth.engines.arrays import Array
from firth.engines.threads import Workers
from firth.errors import InputError, SettingError, listed, plural, warn
from firth.models.base import Model
from firth.settings import Counting, Function, Given, PathLike, Pruning, Running, flag, keywords

# Counts, or text that is read and not yet counted.
CountsOrTokens = Counts | Tokens

_FREE = ("min_count", "max_words", "keep_rare", "keep_ligatures", "legacy_tokens")


@takes(keywords.MERGE)
def merge(counts: Iterable[Counts | Model | PathLike], *, given: Given) -> Counts:
    """Add up the counts of different texts.

    A word that one part pruned has lost its pairs there, unless that part has `keep_rare`. A
    warning then says how much is lost, and `corpus` has `incomplete_words` and `incomplete_tokens`.

    Args:
        counts: `Counts`, models or saved folders, with the same window, weights and tokeniser.

    Returns:
        `Counts` under the strictest pruning of the parts, unless options say otherwise.

    Example:
        >>> parts = [firth.count([text], min_count=1) for text in ("hot tea", "hot coffee")]
        >>> both = firth.merge(parts)
    """
    options = given.resolve()
    if isinstance(counts, str | os.PathLike | Counts | Model) or not (items := list(counts)):
        raise InputError("merge takes a list of counts, or of their folders.")
    held = list(map(opened, items))
    parts = list(map(_counts_of, items, held))
    names = [
        os.fspath(item) if isinstance(item, str | os.PathLike) else f"number {place}"
        for place, item in enumerate(items, 1)
    ]
    with Workers.of(options[Running]) as workers:
        if not any(part.corpus for part in parts):
            options.warn_of_unused(Pruning, "min_count max_words", "on counts without a corpus")
            return made_from(_add_matrices(parts, workers), *held)
        for name, part in zip(names, parts, strict=True):
            if not part.stored.of_windows:
                raise InputError(f"Only counts of words near words can be merged; {name} is not.")
            refuse_differences(parts[0].settings, part.settings, names[0], name)
        _warn_of_other_reading([part.settings for part in parts], names)
        limits = [part.settings["max_words"] for part in parts if part.settings["max_words"]]
        strictest = {
            "min_count": max(part.settings["min_count"] for part in parts),
            "max_words": min(limits, default=None),
        }
        typed = {name: given[name] for name in strictest if given.get(name) is not None}
        return made_from(combine(parts, parts[0].settings | strictest | typed, workers), *held)


def refuse_differences(a: Mapping[str, Any], b: Mapping[str, Any], first: str, second: str) -> None:
    names = ["sentences"] + [
        name
        for name, option in (Tokenizer.options() | Counting.options()).items()
        if name not in _FREE and all(each.holds(a) for each in option.conditions)
    ]
    if differing := listed(
        f"{flag(name)} is {a.get(name)!r:.40} in {first} and {b.get(name)!r:.40} in {second}"
        for name in names
        if a.get(name) != b.get(name)
    ):
        advice = "with one --phrase-list" if "--phrase-list" in differing else "the same way"
        raise SettingError(f"These cannot be added: {differing}. Count them {advice}.")


def _warn_of_other_reading(settings: Sequence[Mapping[str, Any]], names: Sequence[str]) -> None:
    """These may differ on purpose, or cannot be told apart for sure, so they are not refused."""
    first, *others = settings
    pairs = list(zip(names[1:], others, strict=True))
    if stripped := [
        f"{other.get('strip')!r:.60} in {name}"
        for name, other in pairs
        if other.get("strip") != first.get("strip")
    ]:
        warn(f"--strip was {first.get('strip')!r:.60} in {names[0]}, but {listed(stripped, 3)}.")
    function = first.get("tokenizer")
    if unsure := [name for name, other in pairs if _may_differ(function, other.get("tokenizer"))]:
        warn(
            f"The tokenizer of {names[0]} may not be that of {listed(unsure, 3)}, though each is "
            f"a function named {function}. If they differ, so do the words that are being added."
        )


def _may_differ(a: str | None, b: str | None) -> bool:
    """Of two functions with one name. A folder holds only the name, and a lambda has none."""
    if isinstance(a, Function) and isinstance(b, Function):
        return a.call != b.call
    return "<lambda>" in (a or "")


def combine(parts: Sequence[CountsOrTokens], settings: dict[str, Any], workers: Workers) -> Counts:
    """Stored cells are added. Tokens are counted, if they are new or the vocabulary has changed."""
    counting, tokenizer = Counting.pick(settings), Tokenizer.pick(settings)
    words, frequencies, numbers = pool_words(map(_seen, parts))
    workers.budget.hold_words(len(words))
    seen = (part if isinstance(part, Tokens) else part.vocabulary for part in parts)
    pooled = Tokens(words, frequencies, [], tokenizer, pool_spellings(s.spellings for s in seen))
    vocabulary, rows = choose_vocabulary(pooled, counting)
    size = len(vocabulary)
    windows = windows_of(counting)
    terms: dict[str, list[Addend]] = {name: [] for name in windows}
    uncounted, shifted, texts = np.zeros(size + 1, np.int64), False, []
    for part, pooled_numbers in zip(parts, numbers, strict=True):
        if isinstance(part, Tokens):
            texts.append(part)
            continue
        places, of_pruned = np.split(rows[pooled_numbers[FIRST_WORD:]], [len(part)])
        missing = _missing(part, of_pruned, size)
        # When unknown tokens are dropped, a change of vocabulary moves other words' pairs too.
        moved = counting.oov == "drop" and bool(missing.any() or size in places)
        if part.stored.tokens is not None and (missing.any() or moved):
            texts.append(part.stored.tokens())
            continue
        for name, held in terms.items():
            held.append(Addend(part.stored.blocks[name].cells, places, places))
        uncounted[:size] += missing
        uncounted[places] += 0 if part.stored.uncounted is None else part.stored.uncounted
        shifted |= moved
    tokens, added = _joined(parts, tokenizer, workers), {}
    if texts:
        text = tokens if len(texts) == len(parts) else _joined(texts, tokenizer, workers)
        assert text is not None
        added = count_blocks(text, vocabulary.places(text.words), size, counting, workers)
    for name, held in terms.items():
        if held:
            held += [Addend.aligned(added[name])] if texts else []
            added[name] = add_cells(held, (size, size), workers, windows[name].scale)
    documents = sum(p.documents if isinstance(p, Tokens) else p.corpus["documents"] for p in parts)
    facts = pooled.statistics() | {"documents": documents}
    recorded = settings | replace(counting, keep_rare=tokens is not None).as_dict()
    counts = with_pairs(counts_of_words(vocabulary, added, recorded, facts, tokens))
    note_merged_copies(counts, parts)
    _warn_about_lost_pairs(counts, uncounted[:size], shifted)
    return counts


def _counts_of(item: Any, held: object) -> Counts:
    if isinstance(held, Model):
        return held.stored.need_counts("merging").counts
    if not isinstance(held, Counts):
        raise InputError(f"Only counts can be merged, and {item!s:.200} is not counts.")
    return held


def _seen(part: CountsOrTokens) -> tuple[list[str], Array]:
    if isinstance(part, Tokens):
        return part.words, part.frequencies
    kept, pruned = part.vocabulary.known_frequencies("Merging"), part.vocabulary.pruned
    frequencies = np.concatenate([np.zeros(FIRST_WORD, np.int64), kept, pruned.frequencies])
    return [""] * FIRST_WORD + part.vocabulary.keys + pruned.words, frequencies


def _missing(part: Counts, places_of_pruned: Array, size: int) -> Array:
    """How often each word of the vocabulary occurred in a text that pruned it."""
    missing = np.zeros(size + 1, np.int64)
    missing[places_of_pruned] = part.vocabulary.pruned.frequencies
    return missing[:-1]


def _joined(
    parts: Sequence[CountsOrTokens], tokenizer: Tokenizer, workers: Workers
) -> Tokens | None:
    texts = []
    for part in parts:
        if isinstance(part, Tokens):
            texts.append(part)
        elif part.stored.tokens is None:
            return None
        else:
            texts.append(part.stored.tokens())
    if len(texts) == 1:
        return texts[0]
    words, frequencies, numbers = pool_words((text.words, text.frequencies) for text in texts)
    chunks = renumbered(zip((text.chunks for text in texts), numbers, strict=True), workers.budget)
    return Tokens(words, frequencies, chunks, tokenizer)


def _warn_about_lost_pairs(counts: Counts, uncounted: Array, shifted: bool) -> None:
    said = []
    if uncounted.any():
        words, tokens = int(np.count_nonzero(uncounted)), int(uncounted.sum())
        counts.stored.uncounted = uncounted
        counts.corpus |= {"incomplete_words": words, "incomplete_tokens": tokens}
        said.append(
            f"{plural(words, 'word')} of {len(counts):,} had been pruned from part of the text, "
            f"and lost the pairs there: {plural(tokens, 'token')}, or "
            f"{100 * tokens / counts.corpus['tokens']:.2g}% of all."
        )
    if shifted:
        said.append("With --oov=drop, the words beside a pruned one were paired differently too.")
    if said:
        warn(" ".join([*said, "Counting with --keep-rare makes this exact."]))


def _add_matrices(parts: Sequence[Counts], workers: Workers) -> Counts:
    """With no frequencies, labels come in order of first appearance."""
    rows = Vocabulary(list(dict.fromkeys(word for part in parts for word in part.words)))
    labels = list(dict.fromkeys(label for part in parts for label in part.contexts))
    columns = rows if labels == rows.words else Vocabulary(labels)
    terms = [
        Addend(p.stored.main.cells, rows.places(p.words), columns.places(p.contexts)) for p in parts
    ]
    cells = add_cells(terms, (len(rows), len(columns)), workers)
    return Counts(rows, {WINDOW: Block(cells, columns)}, dict(parts[0].settings), {})
