"""A vector from a few uses of a word: the "a la carte" method of Khodak et al. (2018)."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from firth.data.sparse import RowBlock
from firth.data.table import Origin
from firth.data.vocabulary import TextOrTokens, Vocabulary
from firth.engines.arrays import Array
from firth.engines.threads import serial_blas
from firth.errors import InputError
from firth.models.vectors import Vectors
from firth.settings import Counting

# The map is fitted to words as rare as the examples are few, and reads only their short rows.
_MOST_WORDS, _FEWEST_USES = 20_000, 10
_RIDGE = 1e-2


class Use(NamedTuple):
    """The rows of the tokens on each side, nearest first, with -1 for an unknown one.

    If no word was named, all of a text is `around`.
    """

    left: Array
    right: Array
    around: Array


def find_uses(
    vocabulary: Vocabulary, examples: Iterable[TextOrTokens], word: str | None
) -> list[Use]:
    wanted = [] if word is None else vocabulary.tokens(word)
    uses, nothing = [], np.zeros(0, np.int64)
    for example in examples:
        tokens = vocabulary.tokens(example)
        rows = np.array([-1 if r is None else r for r in map(vocabulary.find, tokens)], np.int64)
        if word is None:
            uses.append(Use(nothing, nothing, rows))
            continue
        size = len(wanted)
        found = [at for at in range(len(tokens)) if wanted and tokens[at : at + size] == wanted]
        for at in found:
            rows[at : at + size] = -1
        uses += [Use(rows[:at][::-1], rows[at + size :], nothing) for at in found]
    if not uses:
        raise InputError(f"No example holds {word!r:.80}." if word else "There are no examples.")
    return uses


def plain_mean(model: Vectors, uses: list[Use], settings: Counting) -> Array:
    rows = np.concatenate([side[: settings.window] for use in uses for side in use[:2]])
    rows = np.concatenate([rows, *(use.around for use in uses)])
    if not (rows >= 0).any():
        raise _no_context()
    return np.asarray(model.space.unit(rows[rows >= 0]).mean(axis=0))


class ContextMap:
    """A ridge regression of a word's vector on its contexts' average in each block of counts."""

    def __init__(self, model: Vectors, origin: Origin):
        unit, counts = model.space.unit(slice(None)), origin.counts
        # What all words share says nothing about a context.
        self._unit = unit - unit.mean(axis=0)
        self._offsets = [block.offset for block in counts.stored.blocks.values()]
        frequencies = counts.vocabulary.known_frequencies("--method=map")
        # Common words say least about their neighbours.
        self._keep = np.sqrt(np.minimum(1, 1e-5 * frequencies.sum() / np.maximum(frequencies, 1)))
        stop = max(int(np.count_nonzero(frequencies >= _FEWEST_USES)), min(len(model), _MOST_WORDS))
        rows = slice(max(stop - _MOST_WORDS, 0), stop)
        bands = [block.cells.band(rows) for block in counts.stored.blocks.values()]
        inputs, targets = self._features(bands), unit[rows]
        # A text with no word named has only the window's part, and so a map of its own.
        self._maps = [_ridge(part, targets) for part in (inputs, inputs[:, : model.dim + 1])]

    def apply(self, uses: list[Use], settings: Counting) -> Array:
        weights, _ = settings.distance_weights()
        blocks = []
        for offset in self._offsets:
            row = np.zeros(len(self._unit) + 1)
            for use in uses:
                sides = {-1: use.left, 1: use.right}
                if settings.oov == "drop":
                    sides = {step: side[side >= 0] for step, side in sides.items()}
                if offset is not None:
                    row[sides[offset][:1]] += 1
                    continue
                np.add.at(row, use.around, 1)
                for step, side in sides.items():
                    if settings.baskets:
                        row[side] += 1
                    elif settings.sides != ("left" if step > 0 else "right"):
                        np.add.at(row, side[: len(weights)], weights[: len(side)])
            filled = np.flatnonzero(row[:-1])
            blocks.append(RowBlock(0, np.array([0, len(filled)]), filled, row[filled]))
        if not len(blocks[0].data):
            raise _no_context()
        chosen = self._maps[0] if any(len(block.data) for block in blocks[1:]) else self._maps[1]
        return np.asarray(self._features(blocks)[0, : len(chosen)] @ chosen, np.float32)

    def _features(self, blocks: list[RowBlock]) -> Array:
        """A constant, and the direction of each block's weighted sum."""
        from scipy.sparse import csr_array

        height = len(blocks[0].indptr) - 1
        parts = [np.ones((height, 1), np.float32)]
        for block, offset in zip(blocks, self._offsets, strict=True):
            data = block.data if offset else block.data * self._keep[block.indices]
            cells = data.astype(np.float32), block.indices, block.indptr
            sums = csr_array(cells, (height, len(self._unit))) @ self._unit
            parts.append(sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-20))
        return np.hstack(parts)


def _ridge(inputs: Array, targets: Array) -> Array:
    with serial_blas:
        gram = (inputs.T @ inputs).astype(np.float64)
        gram += _RIDGE * np.trace(gram) / len(gram) * np.eye(len(gram))
        return np.asarray(np.linalg.solve(gram, inputs.T @ targets))


def _no_context() -> InputError:
    return InputError("No word of the examples' contexts is in the vocabulary. Give more of them.")
