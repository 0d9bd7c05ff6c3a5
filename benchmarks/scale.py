"""Train on generated text over a million words, from 20 to 200 million tokens, within 8 GB.

Words are Zipfian. Each document has a topic, and half its tokens are that topic's words: those
whose number leaves it as the remainder.
"""

import argparse
import shutil

import harness
import numpy as np

import firth

WORDS, TOPICS, LENGTH, BATCH = 1_000_000, 50, 100, 5_000_000


def generate(path, millions):
    """Each word is five letters, which spell its number in base 16."""
    random = np.random.default_rng(0)
    digits = np.arange(WORDS)[:, None] >> np.arange(16, -1, -4) & 15
    spelled = np.column_stack([digits + ord("a"), np.full(WORDS, ord(" "))]).astype(np.uint8)
    with path.open("wb") as file:
        for _ in range(millions * 10**6 // BATCH):
            ids = (WORDS ** random.random((BATCH // LENGTH, LENGTH))).astype(np.int64)
            topics = random.integers(TOPICS, size=(len(ids), 1))
            ids = np.where(random.random(ids.shape) < 0.5, ids - ids % TOPICS + topics, ids)
            text = spelled[ids].reshape(len(ids), -1)
            text[:, -1] = ord("\n")
            file.write(text)


def topic(word):
    return sum((ord(letter) - ord("a")) << 4 * at for at, letter in enumerate(word[::-1])) % TOPICS


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--millions", type=int, nargs="+", default=[20, 60, 200])
rows = {}
with harness.scratch() as folder:
    for millions in parser.parse_args().millions:
        generate(folder / "text", millions)
        flags = "--window", 2, "--dim", 100, "--memory", "8GB"
        cost = harness.run(*harness.FIRTH, "train", folder / "text", "-o", folder / "m", *flags)
        model = firth.load(folder / "m")
        asked = model.words[100:100_000:1000]
        alike = [
            topic(word) == topic(found.word) for word in asked for found in model.similar(word)
        ]
        cells = sum(block.cells.nnz for block in model.counts.stored.blocks.values())
        rows[f"{millions} million tokens"] = {
            "words": f"{len(model):,}",
            "million cells": f"{cells / 1e6:.0f}",
            "seconds": f"{cost.seconds:.0f}",
            "peak GB": f"{cost.unmapped:.1f}",
            "folder GB": f"{sum(f.stat().st_size for f in folder.glob('m/*/*')) / 1e9:.1f}",
            "neighbours of the same topic": f"{np.mean(alike):.1%}",
        }
        del model
        shutil.rmtree(folder / "m")
harness.print_table(rows)
