"""A Dask client, used so that the scheduler can make again whatever a dead worker held.

Nothing is scattered: every value on a worker is the result of a task that the scheduler keeps.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any
from uuid import uuid4

from firth.engines.threads import Workers
from firth.errors import COLLECTED_WARNINGS, ClusterError, SettingError, warn
from firth.extras import need
from firth.version import __version__

Future = Any

_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_A_WORKER = 60


class Cluster:
    """`local` is the client's own pool, budget and progress."""

    def __init__(self, client: Any, local: Workers):
        self._client, self.local = client, local
        self._warned: set[str] = set()

    def submit(self, task: Callable[..., Any], *futures: Any) -> Future:
        """Arguments other than futures are bound to `task`, where Dask does not look into them."""
        name = getattr(task, "func", task).__name__.strip("_")
        return self._client.submit(_Opaque(task), *futures, key=f"{name}-{uuid4().hex}", pure=False)

    def share(self, value: Any) -> Future:
        return self.submit(partial(_given, value))

    def gather(self, futures: Sequence[Future]) -> list[Any]:
        return list(self._client.gather(list(futures)))

    def fetch(self, stage: str, futures: Sequence[Future]) -> Iterator[Any]:
        """Results in order, one at a time."""
        return self.local.reported(stage, (future.result() for future in futures), len(futures))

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
        except distributed.client.FutureCancelledError as error:
            raise ClusterError(f"The cluster gave up the work: {error}") from error


@contextmanager
def on_worker() -> Iterator[tuple[Workers, list[str]]]:
    """One thread, since Dask runs the tasks side by side, and a list that takes the warnings."""
    warnings: list[str] = []
    token = COLLECTED_WARNINGS.set(warnings)
    try:
        with Workers(1) as workers:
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


class _Opaque:
    def __init__(self, task: Callable[..., Any]):
        self._task = task

    def __call__(self, *inputs: Any) -> Any:
        return self._task(*inputs)


def _given(value: Any) -> Any:
    return value
