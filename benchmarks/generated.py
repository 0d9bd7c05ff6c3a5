"""Generated text over a million words.

Words are Zipfian. Each document has a topic, and half its tokens are that topic's words: those
whose number leaves it as the remainder.
"""

import numpy as np

WORDS, TOPICS, LENGTH, BATCH = 1_000_000, 50, 100, 1_000_000


def write(path, millions, words=WORDS):
    """Each word is five letters, which spell its number in base 16. A .jsonl file has records."""
    random = np.random.default_rng(0)
    digits = np.arange(words)[:, None] >> np.arange(16, -1, -4) & 15
    spelled = np.column_stack([digits + ord("a"), np.full(words, ord(" "))]).astype(np.uint8)
    around = (b'{"text": "', b'"}\n') if path.suffix == ".jsonl" else (b"", b"\n")
    before, after = (
        np.tile(np.frombuffer(each, np.uint8), (BATCH // LENGTH, 1)) for each in around
    )
    with path.open("wb") as file:
        for _ in range(millions * 10**6 // BATCH):
            ids = (words ** random.random((BATCH // LENGTH, LENGTH))).astype(np.int64)
            topics = random.integers(TOPICS, size=(len(ids), 1))
            ids = np.where(random.random(ids.shape) < 0.5, ids - ids % TOPICS + topics, ids)
            file.write(np.hstack([before, spelled[ids].reshape(len(ids), -1)[:, :-1], after]))
    return path


def topic(word):
    return sum((ord(letter) - ord("a")) << 4 * at for at, letter in enumerate(word[::-1])) % TOPICS


def share_of_same_topic(model):
    """Of the neighbours of a hundred words."""
    asked = model.words[100:100_000:1000]
    return np.mean(
        [topic(word) == topic(found.word) for word in asked for found in model.similar(word)]
    )
