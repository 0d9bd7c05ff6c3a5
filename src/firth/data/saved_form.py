"""How vocabularies and sparse matrices lie in a saved folder."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from firth.data.compact import CompactRows, packed
from firth.data.sparse import RowBlock, SparseRows
from firth.data.stems import Spellings, Stem
from firth.data.tokenizer import JOINER, Tokenizer
from firth.data.tokens import FIRST_WORD, Tokens, original_tokens, repetition
from firth.data.vocabulary import Pruned, Vocabulary
from firth.engines.arrays import Array, offsets_of, spans
from firth.settings import (
    Core,
    Counting,
    Denoising,
    DocumentCounting,
    Phrasing,
    Reading,
    Reweighting,
    Searching,
    Settings,
    Spelling,
    TermWeighting,
)
from firth.storage.folder import Folder
from firth.storage.saving import Content, Joined

Contents = dict[str, Content]

# Earlier formats hold counts as they do tables.
COMPACT_FORMAT = 4

# Groups of settings, each under a field that no other has.
COUNTED: dict[str, type[Settings]] = {
    "encoding": Reading,
    "phrases": Phrasing,
    "split": Tokenizer,
    "window": Counting,
    "min_df": DocumentCounting,
}
_GROUPS = COUNTED | {
    "measure": Reweighting,
    "scheme": TermWeighting,
    "ranking": Searching,
    "subwords": Spelling,
    "core": Core,
    "denoise": Denoising,
}


def read_settings(folder: Folder, *required: type[Settings]) -> dict[str, Any]:
    """The recorded settings, each group validated. A missing field has its textbook value."""
    recorded = dict(folder.get("settings", dict))
    groups = [group for key, group in _GROUPS.items() if key in recorded]
    for group in (*groups, *required):
        recorded |= folder.settings(group).as_dict()
    return recorded


def read_corpus_statistics(folder: Folder) -> dict[str, int]:
    corpus = folder.get("corpus", dict)
    found = {key: folder.get(key, int, corpus) for key in corpus}
    all_copied = found.get("copied_tokens") and original_tokens(found) <= 0
    if all_copied or repetition(found) < 1:
        raise folder.damaged("its manifest has figures for copies that cannot be right")
    return found


def word_contents(name: str, vocabulary: Vocabulary) -> Contents:
    """The rows' tokens and, if they are stems, the spelling of each. An unknown one is empty."""
    if not vocabulary.tokenizer.stem:
        return {name: vocabulary.words}
    shown = ["" if isinstance(word, Stem) else word for word in vocabulary.words]
    return {name: vocabulary.keys, f"{name}.shown": shown}


def read_words(
    folder: Folder, name: str, size: int, tokenizer: Tokenizer
) -> tuple[list[str], list[str]]:
    """The words that are shown, and the rows' tokens."""
    keys = folder.strings(name, size)
    if not tokenizer.stem:
        return keys, keys
    recorded = folder.has(f"{name}.shown.json")
    shown = folder.strings(f"{name}.shown", size) if recorded else [""] * size
    return [word or Stem(key) for word, key in zip(shown, keys, strict=True)], keys


def spelling_contents(spellings: Spellings) -> Contents:
    """Every spelling of every stem, by which a merge finds the commonest again."""
    pairs = sorted(spellings)
    if not pairs:
        return {}
    return {
        "spellings.stems": [stem for stem, _ in pairs],
        "spellings.words": [word for _, word in pairs],
        "spellings.frequencies": np.array([spellings[pair] for pair in pairs], np.int64),
    }


def _read_spellings(folder: Folder) -> Spellings:
    stems = folder.strings("spellings.stems")
    pairs = zip(stems, folder.strings("spellings.words", len(stems)), strict=True)
    times = folder.array("spellings.frequencies", np.int64, len(stems)).tolist()
    return Spellings(dict(zip(pairs, times, strict=True)))


def vocabulary_contents(vocabulary: Vocabulary) -> Contents:
    if vocabulary.frequencies is None:
        return word_contents("words", vocabulary)
    return word_contents("words", vocabulary) | {
        "frequencies": vocabulary.frequencies,
        "pruned.words": vocabulary.pruned.words,
        "pruned.frequencies": vocabulary.pruned.frequencies,
    }


def drop_other_words(manifest: dict[str, Any], contents: Contents, vocabulary: Vocabulary) -> None:
    """Leave no word outside the vocabulary: rare ones are often names and numbers of people."""
    if "pruned.words" in contents:
        contents |= {"pruned.words": [], "pruned.frequencies": np.zeros(0, np.int64)}
    settings, rows, tokenizer = manifest["settings"], vocabulary.rows, vocabulary.tokenizer
    if settings.get("vocab"):
        settings["vocab"] = [
            word for word in settings["vocab"] if word in rows or tokenizer.spell(word) in rows
        ]
    if settings.get("phrase_list"):
        settings["phrase_list"] = [
            phrase
            for phrase in settings["phrase_list"]
            if any(JOINER.join(run) in rows for run in tokenizer.readings(phrase))
        ] or None


def read_vocabulary(folder: Folder) -> Vocabulary:
    tokenizer = folder.settings(Tokenizer)
    words, keys = read_words(folder, "words", folder.get("words", int), tokenizer)
    spellings = partial(_read_spellings, folder) if folder.has("spellings.stems.json") else None

    def pruned() -> Pruned:
        others = folder.strings("pruned.words")
        return Pruned(others, folder.array("pruned.frequencies", np.int64, len(others)))

    if folder.has("frequencies.npy") or (
        folder.get("corpus", dict) and folder.get("kind", str) != "index"
    ):
        frequencies = folder.array("frequencies", np.int64, len(words))
        if (frequencies < 0).any():
            raise folder.damaged("frequencies.npy holds a negative count")
        vocabulary = Vocabulary(
            words, frequencies, tokenizer, pruned, keys=keys, spellings=spellings
        )
    else:
        vocabulary = Vocabulary(words, None, tokenizer, keys=keys)
    if not words or len(vocabulary.rows) != len(words):
        raise folder.damaged("words.json is empty or repeats a word")
    return vocabulary


def token_contents(tokens: Tokens) -> Contents:
    return {
        "tokens": Joined(tokens.chunks),
        "tokens.words": tokens.words,
        "tokens.frequencies": tokens.frequencies,
    }


def read_tokens(folder: Folder, tokenizer: Tokenizer) -> Tokens:
    words, stream = folder.strings("tokens.words"), folder.array("tokens", np.int32, None)
    frequencies = folder.array("tokens.frequencies", np.int64, len(words))
    distinct = len(set(words[FIRST_WORD:])) == len(words) - FIRST_WORD
    if not (distinct and len(stream) and stream.min() >= 0 and stream.max() < len(words)):
        raise folder.damaged("tokens.npy does not fit its words")
    chunks = [stream[part] for part in spans(len(stream), 1 << 20)]
    return Tokens(words, frequencies, chunks, tokenizer)


def unit_columns(
    folder: Folder, name: str, dtype: DTypeLike, *shape: int | None
) -> Callable[[], Array]:
    """Columns of length 1, in float32 or bfloat16. They are checked when they are first needed."""
    array = folder.array(name, dtype, *shape)

    @cache
    def checked() -> Array:
        # The highest bit of the exponent is set in every number from 2 up, and in no other.
        bits = np.bitwise_or.reduce(array.view(f"u{array.itemsize}"), axis=None)
        if int(bits) >> 8 * array.itemsize - 2 & 1:
            raise folder.damaged(f"{name}.npy holds values that cannot be there")
        return array

    return checked


def cell_contents(name: str, cells: SparseRows) -> Contents:
    return {
        f"{name}.indptr": offsets_of(cells.row_lengths()),
        f"{name}.indices": Joined([block.indices for block in cells.blocks]),
        f"{name}.data": Joined([block.data for block in cells.blocks]),
    }


def read_cells(
    folder: Folder, name: str, shape: tuple[int, int], dtype: DTypeLike, *, signed: bool = False
) -> SparseRows:
    indices = folder.array(f"{name}.indices", np.int32, None)
    data = folder.array(f"{name}.data", dtype, len(indices))
    whole = RowBlock(0, _read_indptr(folder, name, shape[0], len(indices)), indices, data)
    return SparseRows(shape, whole.split(), partial(_check_cells, folder, name, shape[1], signed))


def count_contents(name: str, cells: SparseRows, scale: int) -> Contents:
    """They take least room if `scale` makes each of them a whole number."""
    return {
        f"{name}.indptr": offsets_of(cells.row_lengths()),
        f"{name}.cells": partial(packed, cells, scale),
    }


def read_counts(
    folder: Folder, name: str, shape: tuple[int, int], cells: int, scale: int
) -> SparseRows:
    if folder.get("format_version", int) < COMPACT_FORMAT:
        return read_cells(folder, name, shape, np.float64)
    return CompactRows(
        shape,
        _read_indptr(folder, name, shape[0], cells),
        folder.raw(f"{name}.cells"),
        scale,
        partial(_check_cells, folder, name, shape[1], False),
        partial(folder.damaged, f"{name}.cells.bin is cut short, or is not what it should be"),
    )


def _read_indptr(folder: Folder, name: str, rows: int, cells: int) -> Array:
    indptr = folder.array(f"{name}.indptr", np.int64, rows + 1)
    if indptr[0] != 0 or indptr[-1] != cells or (indptr[1:] < indptr[:-1]).any():
        raise folder.damaged(f"{name}.indptr.npy does not fit its cells")
    return indptr


def _check_cells(folder: Folder, name: str, width: int, signed: bool, block: RowBlock) -> None:
    if not len(block.data):
        return
    if not block.is_canonical(width):
        raise folder.damaged(f"its cells of {name!r} have a column that cannot be there")
    if not (block.data.min() > (-np.inf if signed else 0) and block.data.max() < np.inf):
        raise folder.damaged(f"its cells of {name!r} have a value that cannot be there")
