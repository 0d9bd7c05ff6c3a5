"""Progress bars, drawn only when standard error is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from firth.progress import Progress, ProgressCallback


@contextmanager
def meter(first: str = "Reading") -> Iterator[ProgressCallback]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return

    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description:<12}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
        bars.TextColumn("{task.fields[note]}", markup=False),
    )
    with bars.Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as display:
        tasks = {first: display.add_task(first, total=None, note="")}

        def finish() -> None:
            display.update(list(tasks.values())[-1], total=1, completed=1)

        def show(progress: Progress) -> None:
            if progress.stage not in tasks:
                finish()
                tasks[progress.stage] = display.add_task(progress.stage, total=None, note="")
            task = tasks[progress.stage]
            display.update(task, completed=progress.done, total=progress.total, note=progress.note)

        yield show
        finish()
