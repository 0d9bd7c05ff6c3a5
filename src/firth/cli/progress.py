"""Progress on standard error: its notes always, and bars when that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from firth.cli.output import note
from firth.engines.progress import Progress, ProgressCallback


@contextmanager
def meter(first: str = "Starting") -> Iterator[ProgressCallback]:
    if not sys.stderr.isatty():
        yield lambda progress: note(progress.note) if progress.note else None
        return

    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description:<12}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
    )
    with bars.Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as display:
        tasks = {first: display.add_task(first, total=None)}

        def finish() -> None:
            display.update(list(tasks.values())[-1], total=1, completed=1)

        def show(progress: Progress) -> None:
            if list(tasks) == ["Starting"]:
                tasks[progress.stage] = tasks.pop("Starting")
                display.update(tasks[progress.stage], description=progress.stage)
            if progress.stage not in tasks:
                finish()
                tasks[progress.stage] = display.add_task(progress.stage, total=None)
            task = tasks[progress.stage]
            display.update(task, completed=progress.done, total=progress.total)
            if progress.note:
                display.console.print(progress.note, markup=False, highlight=False)

        yield show
        finish()
