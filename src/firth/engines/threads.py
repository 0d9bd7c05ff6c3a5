"""A pool of threads that returns results in the order of their tasks."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count
from threading import Lock
from typing import Self, TypeVar

from threadpoolctl import threadpool_limits

from firth.engines.budget import Budget
from firth.engines.progress import Progress, ProgressCallback
from firth.settings import Running

T = TypeVar("T")
R = TypeVar("R")

_SECONDS_PER_WAIT = 0.1


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """Runs tasks side by side and relays progress.

    Callers cut their work into tasks by the data alone and combine the results in order, so the
    number of threads never shows in a result. The calling thread only waits, which keeps it free
    to receive Ctrl-C.
    """

    def __init__(
        self,
        threads: int | None = None,
        progress: ProgressCallback | None = None,
        budget: Budget | None = None,
    ):
        self.budget = budget or Budget()
        self.threads = self.budget.limit_threads(threads or available_cores())
        self._progress = progress
        self._pool = ThreadPoolExecutor(self.threads, thread_name_prefix="firth")

    @classmethod
    def of(cls, how: Running) -> Self:
        return cls(how.threads, how.progress, Budget(how.memory, how.temp_dir))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self._pool.shutdown(wait=error is None, cancel_futures=True)

    def report(self, stage: str, done: int, total: int | None, note: str = "") -> None:
        if self._progress is not None:
            self._progress(Progress(stage, done, total, note))

    @contextmanager
    def unreported(self) -> Iterator[None]:
        """For work that is one step of a larger stage."""
        progress, self._progress = self._progress, None
        try:
            yield
        finally:
            self._progress = progress

    def call(self, task: Callable[[], R]) -> R:
        """Run one long task off the calling thread."""
        return self.start(task)()

    def start(self, task: Callable[[], R]) -> Callable[[], R]:
        """Begin a task beside other work. The function that is returned waits for its result."""
        future = self._pool.submit(task)
        return lambda: _result(future)

    def stream(self, task: Callable[[T], R], items: Iterable[T], ahead: int = 2) -> Iterator[R]:
        """Yield results in order, taking only a few items ahead of the one that is due."""
        pending: deque[Future[R]] = deque()
        for item in items:
            pending.append(self._pool.submit(task, item))
            if len(pending) > ahead * self.threads:
                yield _result(pending.popleft())
        while pending:
            yield _result(pending.popleft())

    def reported(self, stage: str, results: Iterable[R], total: int) -> Iterator[R]:
        for done, result in enumerate(results, 1):
            self.report(stage, done, total)
            yield result

    def map(self, task: Callable[[T], R], items: Sequence[T], stage: str = "") -> list[R]:
        """All results, in order. With a `stage`, each one is reported."""
        results = self.stream(task, items, ahead=len(items))
        return list(self.reported(stage, results, len(items)) if stage else results)

    def in_rounds(self, task: Callable[[int, T], object], shares: Sequence[Sequence[T]]) -> None:
        """Call `task(share, item)`, each share in order and the shares side by side."""
        for step in range(max(map(len, shares))):
            due = [(at, share[step]) for at, share in enumerate(shares) if step < len(share)]
            self.each(lambda pair: task(*pair), due)

    def each(self, task: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """All results of many short tasks, in order, waking the calling thread once per worker."""
        if len(items) == 1:
            return [task(items[0])]
        results: dict[int, R] = {}
        tickets = count()
        stopped = False

        def drain() -> None:
            while not stopped and (ticket := next(tickets)) < len(items):
                results[ticket] = task(items[ticket])

        try:
            for future in [self._pool.submit(drain) for _ in items[: self.threads]]:
                _result(future)
        finally:
            stopped = True
        return [results[ticket] for ticket in range(len(items))]


def _result(future: Future[R]) -> R:
    """Wait in short spells, because on Windows Ctrl-C cannot interrupt a wait."""
    while not future.done():
        with suppress(TimeoutError):
            future.exception(_SECONDS_PER_WAIT)
    return future.result()


class _SerialBlas:
    """Threaded BLAS rounds differently by thread count, so Firth gives it one thread a call.

    The limit belongs to the process, so runs that overlap share it, and the last one lifts it.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._users = 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._limits = threadpool_limits(1, user_api="blas")
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._limits.restore_original_limits()


serial_blas = _SerialBlas()
