"""Tokens as Stanford's GloVe programs see them: bytes between spaces and tabs, case and all."""

from collections.abc import Iterator
from typing import BinaryIO

from firth.data.tokenizer import AS_GIVEN
from firth.data.tokens import Tokens
from firth.engines.threads import Workers
from firth.errors import InputError
from firth.text.layout import BATCH
from firth.text.numbering import read_pieces
from firth.text.pieces import byte_kinds

_KINDS = byte_kinds(spaces=b" \t", marks=b"\n")
_LONGEST = 999


def read_raw(file: BinaryIO, workers: Workers) -> Tokens:
    """Each byte of a word becomes the Latin-1 character of its value."""
    return read_pieces(_batches(file), _spell, AS_GIVEN, workers, _KINDS)


def _batches(file: BinaryIO) -> Iterator[bytes]:
    rest = b""
    while batch := file.read(BATCH):
        if b"\0" in batch:
            raise InputError("The corpus holds zero bytes, as UTF-16 does. Save it as UTF-8.")
        batch = rest + batch.replace(b"\r", b"")
        cut = 1 + max(map(batch.rfind, b" \t\n"))
        yield batch[:cut]
        rest = batch[cut : cut + _LONGEST]
    yield rest


def _spell(distinct: bytes) -> Iterator[str]:
    for piece in distinct.split(b" ")[:-1]:
        yield (piece if len(piece) < _LONGEST else _shortened(piece)).decode("latin-1")
        yield "\n"


def _shortened(piece: bytes) -> bytes:
    """Cut at the limit, and before a UTF-8 character that the cut would break."""
    piece = piece[:_LONGEST]
    for back, lead in ((1, 0xC0), (2, 0xE0), (3, 0xF0)):
        if piece[-1] >= 0x80 and piece[-back] >= lead:
            return piece[:-back]
    return piece
