"""How much of each dimension of a table is signal: what another sample of text would show too."""

import numpy as np

from firth.engines.arrays import Array

_LEAST = 0.04
# With this power, the shares follow those that repeat between two random halves of the counts.
_POWER = 1.5
# A dimension's noise is averaged with that of this many on each side, since it is from a sample.
_NEIGHBOURS = 16


def signal_shares(values: Array, noise: Array) -> Array:
    """A share for each singular value s, given the variance of the noise along its two vectors.

    Noise N adds about |Nt u|^2 + |N v|^2 to the square of s. It also turns u and v away from the
    signal, so less repeats in another sample than the share of that square which is left.
    """
    padded = np.pad(noise, _NEIGHBOURS, mode="symmetric")
    smoothed = np.lib.stride_tricks.sliding_window_view(padded, 2 * _NEIGHBOURS + 1).mean(axis=1)
    return falling(np.maximum(1 - smoothed / np.square(values), 0) ** _POWER).clip(_LEAST, 1)


def falling(values: Array) -> Array:
    """The nearest sequence that never rises, by pooling adjacent violators."""
    runs: list[tuple[float, int]] = []
    for value in values.tolist():
        total, length = value, 1
        while runs and runs[-1][0] / runs[-1][1] < total / length:
            earlier, more = runs.pop()
            total, length = total + earlier, length + more
        runs.append((total, length))
    return np.repeat([total / length for total, length in runs], [length for _, length in runs])
