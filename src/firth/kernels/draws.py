"""Random numbers inside kernels, from SplitMix64."""

import numpy as np

from firth.kernels.jit import Integer, inline


@inline
def draw(state: Integer, bound: Integer) -> tuple[Integer, Integer]:
    """The next state, and a number below `bound`, which is under 2 ** 32."""
    state += np.uint64(0x9E3779B97F4A7C15)
    bits = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state, (bits >> np.uint64(32)) * np.uint64(bound) >> np.uint64(32)
