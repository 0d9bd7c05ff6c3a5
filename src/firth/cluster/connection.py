"""A Dask client: what its workers can do, and how work and values get to them and back.

Large values go straight between the client and the workers, so the scheduler sees only tasks.
"""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from itertools import count, islice
from typing import Any
from uuid import uuid4

from firth.cluster.remote import Future, Remote, Sized, Task
from firth.engines.budget import Budget
from firth.engines.threads import Workers
from firth.errors import COLLECTED_WARNINGS, ClusterError, SettingError, need, warn
from firth.version import __version__

_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_A_WORKER = 60
# A task's share of its worker's memory is at least this, because the tasks share Python itself.
_LEAST_MEMORY = 1_000_000_000
# What a worker takes before it has any data, and the least that is left for each of its threads.
_IDLE_WORKER, _LEAST_SPARE = 300_000_000, 50_000_000
# So many results for each thread are made ahead of the one that is due.
_AHEAD = 3
_ATTEMPTS, _SECONDS_BETWEEN = 6, 0.3


class Cluster:
    """A connection to Dask.

    Attributes:
        local: The client's own pool, budget and progress.
        threads: Those of all the workers.
        spare_memory: The least that any of those threads has for data.
    """

    def __init__(self, client: Any, local: Workers):
        self._client, self.local, sizes = client, local, _check_workers(client)
        self.threads = sum(threads for threads, _ in sizes.values())
        spare = min((memory - _IDLE_WORKER) // threads for threads, memory in sizes.values())
        self.spare_memory, self._direct = max(spare, _LEAST_SPARE), _reaches(client, min(sizes))
        self._warned: set[str] = set()
        self._order = count(step=-1)

    def task(self, task: Callable[..., Any], *inputs: Remote, passing: bool = False) -> Remote:
        """The result of `task(*inputs)`. Only small values should be bound to `task` itself."""
        name = getattr(task, "func", task).__name__.strip("_")

        def submit(*futures: Future) -> Future:
            # Earlier tasks go first, so that a band is finished before the next is begun.
            how = {"key": f"{name}-{uuid4().hex}", "priority": next(self._order), "pure": False}
            return self._client.submit(Task(task), *futures, **how)

        return Remote(submit, inputs, passing=passing)

    def share(self, value: Any) -> Remote:
        return self.send(lambda: value)

    def send(self, make: Callable[[], Any], *, passing: bool = False) -> Remote:
        """A value that the client makes when it is needed, and again if its worker dies."""
        how = {"hash": False, "direct": self._direct, "timeout": _SECONDS_FOR_A_WORKER}
        return Remote(lambda: self._client.scatter([Sized(make())], **how)[0], passing=passing)

    def fetch(self, results: Sequence[Remote], stage: str = "") -> Iterator[Any]:
        """The values, in order. Each is then dropped from the cluster."""
        pending = deque(results)
        for done in range(len(results)):
            if stage:
                self.local.report(stage, done, len(results))
            value = self._first_of(list(islice(pending, _AHEAD * self.threads)))
            pending.popleft().release()
            yield value

    def relay(self, warnings: Iterable[str]) -> None:
        for message in warnings:
            if message not in self._warned:
                self._warned.add(message)
                warn(message)

    def _first_of(self, due: list[Remote]) -> Any:
        """Dask redoes a dead worker's tasks, but cancels those that need a value sent to it."""
        for attempt in range(_ATTEMPTS):
            try:
                futures = [each.start() for each in due]
                sized = self._client.gather(futures[0], direct=self._direct)
            except (CancelledError, ConnectionError, _closed()) as error:
                if attempt + 1 == _ATTEMPTS or self._client.status != "running":
                    raise ClusterError(f"The cluster gave up the work: {error}") from error
                time.sleep(_SECONDS_BETWEEN * 2**attempt)
            else:
                break
        return sized.value


@contextmanager
def connect(scheduler: Any, local: Workers) -> Iterator[Cluster]:
    distributed = need("distributed", "--scheduler", "dask[distributed]")
    with ExitStack() as stack:
        client = scheduler
        if isinstance(scheduler, str):
            try:
                client = distributed.Client(
                    scheduler, timeout=_SECONDS_TO_CONNECT, set_as_default=False
                )
            except (OSError, ValueError) as error:
                raise ClusterError(
                    f"No Dask scheduler answers at {scheduler}. Start one with `dask scheduler`."
                ) from error
            stack.callback(client.close)
        elif not isinstance(scheduler, distributed.Client):
            raise SettingError(f"--scheduler is an address or a Client; it is {scheduler!r:.60}.")
        try:
            yield Cluster(client, local)
        except distributed.KilledWorker as error:
            raise ClusterError(
                "One task killed several workers in turn. Give each worker more memory, or cut a "
                "large compressed file into smaller ones."
            ) from error
        except ImportError as error:
            if not (error.name or "").startswith("firth"):
                raise
            raise ClusterError(f"A worker that joined later needs Firth {__version__}.") from error


@contextmanager
def on_worker() -> Iterator[tuple[Workers, list[str]]]:
    """One thread, since Dask runs the tasks side by side, and a list that takes the warnings.

    Spilling is left to Dask, whose nanny would count a mapped file as memory.
    """
    worker = need("distributed", "--scheduler").get_worker()
    memory = worker.memory_manager.memory_limit or None
    if memory is not None:
        memory = max(memory // worker.state.nthreads, min(memory, _LEAST_MEMORY))
    warnings: list[str] = []
    token = COLLECTED_WARNINGS.set(warnings)
    try:
        budget = Budget(memory, source="Dask's memory limit", spills=False)
        with Workers(1, budget=budget) as workers:
            yield workers, warnings
    finally:
        COLLECTED_WARNINGS.reset(token)


def _check_workers(client: Any) -> dict[str, tuple[int, int]]:
    """Each worker's threads and memory, once it has shown that it has this version."""

    def describe(dask_worker: Any) -> tuple[str, int, int]:
        from importlib import import_module, util

        version = import_module("firth").__version__ if util.find_spec("firth") else "none"
        whole = import_module("distributed.system").MEMORY_LIMIT
        return version, dask_worker.state.nthreads, dask_worker.memory_manager.memory_limit or whole

    try:
        client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
    except TimeoutError:
        described = {}
    else:
        described = client.run(describe, on_error="ignore")
    if not described:
        raise ClusterError("The cluster has no worker. Start one with `dask worker`.")
    for address, (found, *_) in described.items():
        if found != __version__:
            raise ClusterError(
                f"The worker at {address} needs Firth {__version__}, and it has {found}."
            )
    return {address: each[1:] for address, each in described.items()}


def _reaches(client: Any, worker: str) -> bool:
    """Behind a tunnel or a gateway, a client can reach only the scheduler."""
    if client.direct_to_workers is False:
        return False
    try:
        client.sync(client.rpc(worker).identity, callback_timeout=_SECONDS_TO_CONNECT)
    except OSError:
        warn(
            f"This machine cannot reach the worker at {worker}, so data passes through the "
            "scheduler, which is slower."
        )
        return False
    return True


def _closed() -> type[Exception]:
    closed: type[Exception] = need("distributed.comm", "--scheduler").CommClosedError
    return closed
