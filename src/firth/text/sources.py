"""Open a corpus, whatever form it has, and read it once."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from firth.engines.threads import Workers
from firth.errors import InputError
from firth.text.reader import read_text, read_token_lists
from firth.tokenizer import AS_GIVEN, Tokenizer
from firth.tokens import Tokens

BATCH = 1 << 22


def read_corpus(corpus: Any, tokenizer: Tokenizer, workers: Workers) -> Tokens:
    def batches():
        with open(corpus, encoding="utf-8-sig") as file:
            rest = ""
            while text := file.read(BATCH):
                cut = max(text.rfind(" "), text.rfind("\n")) + 1
                yield (rest + text[:cut]).encode()
                rest = text[cut:]
    return read_text(batches(), tokenizer, workers)
