"""Parse the plain rows of a text vector file: a key, and numbers with one space before each."""

import numpy as np

from firth.engines.arrays import Array
from firth.kernels.jit import Integer, inline, kernel

_POWERS = 10.0 ** np.arange(-80, 41)
_SPACE, _PLUS, _MINUS, _POINT, _E, _RETURN = b" +-.e\r"
_ZERO, _TEN = np.uint64(48), np.uint64(10)
# Far more than the error of the few float64 steps below.
_DOUBT = 2e-15


@inline
def _digits(text: Array, at: Integer, number: np.uint64) -> tuple[Integer, np.uint64]:
    while np.uint64(text[np.uint64(at)]) - _ZERO < _TEN:
        number = number * _TEN + (np.uint64(text[np.uint64(at)]) - _ZERO)
        at += 1
    return at, number


@inline
def _number(text: Array, at: Integer) -> tuple[Integer, np.float32]:
    """Where the number ends, and its value. The end is -1 unless the rounding is certain."""
    negative = text[np.uint64(at)] == _MINUS
    start = at + negative
    at, whole = _digits(text, start, np.uint64(0))
    digits, power = at - start, 0
    if text[np.uint64(at)] == _POINT:
        start = at + 1
        at, whole = _digits(text, start, whole)
        digits, power = digits + at - start, start - at
    if text[np.uint64(at)] | 32 == _E:
        sign = text[np.uint64(at + 1)]
        start = at + 1 + ((sign == _MINUS) | (sign == _PLUS))
        at, exponent = _digits(text, start, np.uint64(0))
        if not 0 < at - start < 4:
            return -1, np.float32(0)
        power += -int(exponent) if sign == _MINUS else int(exponent)
    if not (0 < digits < 20 and -80 <= power <= 19):
        return -1, np.float32(0)
    value = np.float64(whole) * _POWERS[np.uint64(power + 80)] * (1.0 - 2.0 * negative)
    single = np.float32(value * (1 + _DOUBT))
    return at if single == np.float32(value * (1 - _DOUBT)) else -1, single


@kernel
def parse_rows(text: Array, ends: Array, key_ends: Array, values: Array) -> None:
    """Line i ends with the line feed at `ends[i]`. A row that is not plain gets key end -1."""
    for row in range(len(ends)):
        start: Integer = ends[row - 1] + 1 if row else 0
        at = start
        while text[at] > _SPACE:
            at += 1
        key_ends[row] = -1
        key_end, parsed = at, 0
        while parsed < values.shape[1] and text[np.uint64(at)] == _SPACE:
            at, values[row, parsed] = _number(text, at + 1)
            if at < 0:
                break
            parsed += 1
        if parsed == values.shape[1] and key_end > start:
            while text[at] == _SPACE or text[at] == _RETURN:
                at += 1
            if at == ends[row]:
                key_ends[row] = key_end
