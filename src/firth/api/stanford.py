"""Stanford's four GloVe programs, on Firth's kernels. Parameters carry their flags' names."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np

from firth.counting.cooccurrence import Countable, RowCounter, Window
from firth.counting.positions import build_stream, sort_positions
from firth.data.counts import WINDOW
from firth.data.glove_parameters import GloveSide
from firth.engines.arrays import Array, spans
from firth.engines.budget import Budget
from firth.engines.threads import Workers, available_cores
from firth.errors import InputError, SettingError
from firth.factorize.glove import Descent, StanfordRule, check_size
from firth.factorize.glove_tiles import block_count, tile_in_order
from firth.formats import stanford as files
from firth.settings import Counting
from firth.settings.stanford import Cooccur, Glove, Shuffle, VocabCount
from firth.storage.saving import check_file, replacing
from firth.text.stanford import read_raw

Log = Callable[[str], None]


def vocab_count(flags: VocabCount, source: BinaryIO, out: BinaryIO, log: Log) -> None:
    with Workers() as workers:
        tokens = read_raw(source, workers)
    counts = dict(zip(tokens.words, tokens.frequencies.tolist(), strict=True))
    del counts[""]
    _refuse_unknown(list(counts), "The corpus")
    lines = files.vocabulary_lines(counts, flags.min_count, flags.max_vocab)
    out.write(lines)
    kept = lines.count(b"\n")
    log(f"Processed {tokens.total} tokens. Using vocabulary of size {kept}.")


def cooccur(flags: Cooccur, source: BinaryIO, out: BinaryIO, log: Log) -> None:
    settings = Counting(
        window=flags.window_size,
        weighting="harmonic" if flags.distance_weighting else "uniform",
        sides="both" if flags.symmetric > 0 else "right",
    )
    numbers = {word: row for row, word in enumerate(files.read_vocabulary(Path(flags.vocab_file)))}
    size = len(numbers)
    with Workers() as workers:
        tokens = read_raw(source, workers)
        rows = np.array([numbers.get(word, size) for word in tokens.words], np.int32)
        stream = build_stream(tokens, rows, size, True, workers)
        text = sort_positions(stream, size, workers)
        cells = RowCounter(Countable(text, {WINDOW: Window.of(settings, text)})).whole(workers)[
            WINDOW
        ]
        for records in workers.stream(files.records_of, cells.blocks):
            out.write(records.data)
    log(f"Processed {tokens.total} tokens. Wrote {cells.nnz} records.")


def shuffle(flags: Shuffle, source: BinaryIO, out: BinaryIO, log: Log) -> None:
    records = files.as_records(source.read(), "The input")
    random = np.random.default_rng(flags.seed % 2**64)
    with Workers() as workers:
        order = workers.call(lambda: random.permutation(len(records)))
        for part in workers.stream(lambda at: records.take(order[at]), spans(len(order), 1 << 18)):
            out.write(part.data)
    log(f"Shuffled {len(records)} records.")


def glove(flags: Glove, log: Log) -> None:
    words = files.read_vocabulary(Path(flags.vocab_file))
    _refuse_unknown(words, flags.vocab_file)
    saver = _Saver(flags, words)
    saver.check()
    check_size((2 * len(words),) * 2, flags.vector_size, Budget())
    start = _first_sides(flags, len(words))
    cells = files.read_cells(Path(flags.input_file), len(words))
    log(f"Read {len(cells[0])} lines.")
    if flags.save_init_param:
        saver.save(start, 0)
    with Workers(min(flags.threads, available_cores())) as workers:
        blocks = block_count((len(words), len(words)), flags.vector_size)
        tiles = tile_in_order(cells, blocks, flags.x_max, flags.alpha, workers)
        del cells
        rule = StanfordRule(flags.grad_clip)
        descent = Descent(tiles, *start, flags.eta, flags.seed % 2**64, workers, rule)
        for epoch in range(1, flags.iter + 1):
            if math.isinf(cost := descent.epoch(epoch)):
                raise SettingError(f"GloVe diverged in iteration {epoch}. Lower -eta.")
            log(f"iter: {epoch:03}, cost: {cost:f}")
            if flags.checkpoint_every > 0 and epoch % flags.checkpoint_every == 0:
                saver.save(descent.sides(), epoch)
    saver.save(descent.sides(), None)


def _refuse_unknown(words: list[str], where: str) -> None:
    if files.UNKNOWN in words:
        raise InputError(
            f"{where} has the word {files.UNKNOWN}, which names the last row of Stanford's "
            "vectors. Replace it, with <raw_unk> for example."
        )


def _first_sides(flags: Glove, size: int) -> tuple[GloveSide, GloveSide]:
    dim = flags.vector_size
    if flags.load_init_param:
        values = files.read_parameters(Path(flags.init_param_file), size, dim)
    else:
        random = np.random.default_rng([flags.seed % 2**64, 0, 1])
        values = (random.random((2, size, dim + 1), np.float32) - 0.5) / dim
    squares = np.ones_like(values)
    if flags.load_init_gradsq:
        squares = files.read_parameters(Path(flags.init_gradsq_file), size, dim)
        if squares.min() <= 0:
            raise InputError(f"{flags.init_gradsq_file} holds accumulators that are not above 0.")
    words, contexts = (
        GloveSide(v[:, :-1], v[:, -1], s[:, :-1], s[:, -1])
        for v, s in zip(values, squares, strict=True)
    )
    return words, contexts


@dataclass
class _Saver:
    flags: Glove
    words: list[str]

    def check(self) -> None:
        for stem in filter(None, (self.flags.save_file, self._gradsq_stem())):
            for ending in self._endings(None):
                check_file(f"{stem}{ending}")

    def save(self, sides: tuple[GloveSide, GloveSide], epoch: int | None) -> None:
        values = np.stack([np.column_stack([side.vectors, side.biases]) for side in sides])
        self._write(self.flags.save_file, epoch, values, vectors=True)
        if stem := self._gradsq_stem():
            squares = [np.column_stack([side.squares, side.bias_squares]) for side in sides]
            self._write(stem, epoch, np.stack(squares), vectors=False)

    def _gradsq_stem(self) -> str | None:
        return self.flags.gradsq_file or ("gradsq" if self.flags.save_gradsq > 0 else None)

    def _endings(self, epoch: int | None) -> list[str]:
        number = "" if epoch is None else f".{epoch:03}"
        wanted = {".bin": self.flags.binary > 0 or epoch == 0, ".txt": self.flags.binary != 1}
        return [number + ending for ending, written in wanted.items() if written]

    def _write(self, stem: str, epoch: int | None, values: Array, *, vectors: bool) -> None:
        for ending in self._endings(epoch):
            with replacing(Path(f"{stem}{ending}")) as file:
                if ending.endswith(".bin"):
                    files.write_binary(file, values)
                    continue
                if vectors and self.flags.write_header:
                    file.write(b"%d %d\n" % (len(self.words), self.flags.vector_size))
                model = self.flags.model if vectors else 0
                files.write_text(file, self.words, values, model, unknown=vectors)
