"""Values on a cluster, each with its true size and the means to make it again."""

import pickle
from collections.abc import Callable, Sequence
from typing import Any

from firth.errors import ClusterError
from firth.version import __version__

Future = Any

# Words and other small objects take about this many times the room of their pickles.
_UNPICKLED = 6


class Remote:
    """Nothing runs until `start`. A `passing` value is let go once a task has taken it."""

    def __init__(
        self, make: Callable[..., Future], inputs: Sequence["Remote"] = (), *, passing: bool = False
    ):
        self._make, self._inputs, self._passing = make, inputs, passing
        self._future: Future = None

    def start(self) -> Future:
        if self._future is None or self._future.cancelled():
            self._future = self._make(*(each.start() for each in self._inputs))
            for each in self._inputs:
                if each._passing:
                    each.release()
        return self._future

    def release(self) -> None:
        self._future = None


class Sized:
    """Dask places and spills values by their size, and does not look inside Firth's."""

    def __init__(self, value: Any):
        buffers: list[pickle.PickleBuffer] = []
        objects = len(pickle.dumps(value, 5, buffer_callback=buffers.append))
        self.value = value
        self._size = _UNPICKLED * objects + sum(each.raw().nbytes for each in buffers)

    def __sizeof__(self) -> int:
        return self._size


class Task:
    """Dask does not look inside this. A worker may join at any time, so each task checks it."""

    def __init__(self, task: Callable[..., Any]):
        self._task, self._version = task, __version__

    def __call__(self, *inputs: Sized) -> Sized:
        if self._version != __version__:
            raise ClusterError(f"A worker needs Firth {self._version}, and it has {__version__}.")
        return Sized(self._task(*(each.value for each in inputs)))
