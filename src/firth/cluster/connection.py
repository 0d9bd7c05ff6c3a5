"""A Dask client, used so that the scheduler can make again whatever a dead worker held.

Nothing is scattered: every value on a worker is the result of a task that the scheduler keeps.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

from firth.engines.budget import Budget
from firth.engines.threads import Workers
from firth.errors import COLLECTED_WARNINGS, ClusterError, SettingError, need, warn
from firth.version import __version__

Future = Any

_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_A_WORKER = 60
# A task's share of its worker's memory is at least this, because the tasks share Python itself.
_LEAST_MEMORY = 1_000_000_000
_TEMP_DIR: ContextVar[Path | None] = ContextVar("temp_dir", default=None)


class Cluster:
    """A connection to Dask. `local` is the client's own pool, budget and progress."""

    def __init__(self, client: Any, local: Workers):
        self._client, self.local = client, local
        self._warned: set[str] = set()

    def submit(self, task: Callable[..., Any], *futures: Any) -> Future:
        """Arguments other than futures are bound to `task`, where Dask does not look into them."""
        name = getattr(task, "func", task).__name__.strip("_")
        return self._client.submit(
            _Task(task, self.local.budget.folder), *futures, key=f"{name}-{uuid4().hex}", pure=False
        )

    def share(self, value: Any) -> Future:
        return self.submit(partial(_given, value))

    def gather(self, futures: Sequence[Future]) -> list[Any]:
        return list(self._client.gather(list(futures)))

    def fetch(self, stage: str, futures: Sequence[Future]) -> Iterator[Any]:
        """Results in order. The next few travel while one is used."""
        results = self.local.stream(lambda future: future.result(), futures, ahead=1)
        return self.local.reported(stage, results, len(futures))

    def relay(self, warnings: list[str]) -> None:
        for message in warnings:
            if message not in self._warned:
                self._warned.add(message)
                warn(message)


@contextmanager
def connect(scheduler: Any, local: Workers) -> Iterator[Cluster]:
    distributed = need("distributed", "--scheduler", "dask[distributed]")
    config = need("dask.config", "--scheduler")
    with ExitStack() as stack:
        # Panels travel inside tasks on purpose.
        stack.enter_context(config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}))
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
        _check_workers(client)
        try:
            yield Cluster(client, local)
        except distributed.KilledWorker as error:
            raise ClusterError(
                "One task killed several workers in turn. Give each worker more memory."
            ) from error
        except ImportError as error:
            if not (error.name or "").startswith("firth"):
                raise
            raise ClusterError(f"A worker that joined later needs Firth {__version__}.") from error
        except distributed.client.FutureCancelledError as error:
            raise ClusterError(f"The cluster gave up the work: {error}") from error


@contextmanager
def on_worker() -> Iterator[tuple[Workers, list[str]]]:
    """One thread, since Dask runs the tasks side by side, and a list that takes the warnings."""
    worker = need("distributed", "--scheduler").get_worker()
    memory = worker.memory_manager.memory_limit or None
    if memory is not None:
        memory = max(memory // worker.state.nthreads, min(memory, _LEAST_MEMORY))
    folder = _TEMP_DIR.get()
    folder = folder if folder is not None and folder.is_dir() else worker.local_directory
    budget = Budget(memory, folder, "Dask's memory limit")
    warnings: list[str] = []
    token = COLLECTED_WARNINGS.set(warnings)
    try:
        with Workers(1, budget=budget) as workers:
            yield workers, warnings
    finally:
        COLLECTED_WARNINGS.reset(token)


def _check_workers(client: Any) -> None:
    def version() -> str:
        from importlib import import_module, util

        return str(import_module("firth").__version__) if util.find_spec("firth") else "none"

    try:
        client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
    except TimeoutError as error:
        raise ClusterError("The cluster has no worker. Start one with `dask worker`.") from error
    for address, found in client.run(version, on_error="ignore").items():
        if found != __version__:
            raise ClusterError(
                f"The worker at {address} needs Firth {__version__}, and it has {found}."
            )


class _Task:
    """Dask does not look inside this. A worker may join at any time, so each task checks it."""

    def __init__(self, task: Callable[..., Any], temp_dir: Path | None):
        self._task, self._version = task, __version__
        self._temp_dir = temp_dir and str(temp_dir.absolute())

    def __call__(self, *inputs: Any) -> Any:
        if self._version != __version__:
            raise ClusterError(f"A worker needs Firth {self._version}, and it has {__version__}.")
        _TEMP_DIR.set(Path(self._temp_dir) if self._temp_dir else None)
        return self._task(*inputs)


def _given(value: Any) -> Any:
    return value
