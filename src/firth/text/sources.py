"""Open a corpus, whatever form it has, and read it once."""

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from firth.engines.threads import Workers
from firth.errors import InputError
from firth.files import reading
from firth.text.reader import read_text, read_token_lists
from firth.tokenizer import AS_GIVEN, Tokenizer
from firth.tokens import Tokens

BATCH = 1 << 22
_TOKENS_PER_BATCH = 1 << 18


def read_corpus(corpus: Any, tokenizer: Tokenizer, workers: Workers) -> Tokens:
    if isinstance(corpus, str | os.PathLike):
        corpus = [Path(corpus)]
    if isinstance(corpus, bytes | Mapping) or not isinstance(corpus, Iterable):
        raise _not_a_corpus(corpus)
    _refuse_file_names(corpus)
    rest = iter(corpus)
    first = next(rest, "")
    items = chain([first], rest)
    if isinstance(first, os.PathLike):
        return read_text(_batches(_files(list(items), workers)), tokenizer, workers)
    if isinstance(first, str):
        return read_text(_batches(_documents(items, workers)), tokenizer, workers)
    return read_token_lists(_token_lists(items, workers), AS_GIVEN)


def _not_a_corpus(item: object) -> InputError:
    return InputError(
        "A corpus is a path, or an iterable of paths, of strings or of token lists, all of one "
        f"kind. Found {item!r:.60}."
    )


def _refuse_file_names(corpus: Iterable[Any]) -> None:
    listed = isinstance(corpus, list | tuple | set) and corpus
    if listed and all(isinstance(item, str) and os.path.isfile(item) for item in corpus):  # noqa: PTH113
        raise InputError(
            "These strings all name files, but a string in a list is read as a document. "
            "To read the files, pass Path objects: [Path(name) for name in names]."
        )


def _files(paths: list[Any], workers: Workers) -> Iterator[str]:
    total = done = 0
    for path in paths:
        if not isinstance(path, os.PathLike):
            raise _not_a_corpus(path)
        with reading(path):
            total += Path(path).expanduser().stat().st_size
    for path in paths:
        with reading(path), Path(path).expanduser().open(encoding="utf-8-sig") as file:
            while text := file.read(BATCH):
                yield text
                done += len(text)
                workers.report("Reading", min(done, total), total)
        yield "\n"


def _documents(documents: Iterable[Any], workers: Workers) -> Iterator[str]:
    for done, document in enumerate(documents, 1):
        if not isinstance(document, str):
            raise _not_a_corpus(document)
        yield document.replace("\n", " ") + "\n"
        if done % 10_000 == 0:
            workers.report("Reading", done, None)


def _token_lists(documents: Iterable[Any], workers: Workers) -> Iterator[list[list[str]]]:
    batch: list[list[str]] = []
    size = 0
    for done, document in enumerate(documents, 1):
        if isinstance(document, str | bytes | Mapping) or not isinstance(document, Iterable):
            raise _not_a_corpus(document)
        batch.append(list(document))
        size += len(batch[-1]) + 1
        if size >= _TOKENS_PER_BATCH:
            yield batch
            batch, size = [], 0
            workers.report("Reading", done, None)
    yield batch


def _batches(texts: Iterable[str]) -> Iterator[bytes]:
    """Regroup text into batches of about one size, each cut after white space."""
    held: list[str] = []
    size = 0
    for text in texts:
        for start in range(0, len(text), BATCH):
            part = text[start : start + BATCH]
            size += len(part)
            if size >= BATCH and (cut := 1 + max(map(part.rfind, " \n"))):
                # Only a lone surrogate cannot be encoded, and it is no letter.
                yield "".join([*held, part[:cut]]).encode(errors="replace")
                held, part, size = [], part[cut:], len(part) - cut
            held.append(part)
    yield "".join(held).encode(errors="replace")
