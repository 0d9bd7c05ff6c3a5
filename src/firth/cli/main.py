"""The `firth` program: its commands, and how a run ends."""

import gc
import io
import os
import signal
import sys
import threading
import warnings
from typing import Any, NoReturn

import click

from firth.cli.help import ByTask
from firth.cli.output import complain
from firth.errors import FirthError, FirthWarning
from firth.settings.checks import GENSIM_OPTIONS, flag
from firth.version import __version__

_TASKS = {
    "Make a model": "demo train count merge update",
    "Ask a model about words": "similar associated analogy explain axis weat infer",
    "Look over a model": "explore plot info evaluate dimensions phrases departures align",
    "Study how a text uses words": "concordance senses compare measure regress stability",
    "Search documents": "index search embed",
    "Work with other programs": "export shrink stanford",
}
_INTERRUPTED = 130
_SECONDS_TO_CLEAN_UP = 0.7


class _Program(ByTask):
    def invoke(self, ctx: click.Context) -> Any:
        with warnings.catch_warnings():
            warnings.simplefilter("always", FirthWarning)
            warnings.showwarning = lambda message, *_, **__: complain("Warning", message)
            try:
                return super().invoke(ctx)
            except click.NoSuchOption as error:
                if ours := GENSIM_OPTIONS.get(error.option_name.lstrip("-").replace("-", "_")):
                    meant = "-n" if ours == "n" else flag(ours)
                    message = f"No such option {error.option_name}. Firth calls it {meant}."
                    raise click.UsageError(message, error.ctx) from None
                raise
            except FirthError as error:
                complain("Error", error)
            except MemoryError:
                complain("Error", "Out of memory. Raise --min-count, or lower --window or --dim.")
            except BrokenPipeError:
                raise
            except OSError as error:
                complain("Error", f"{error.filename or 'Cannot go on'}: {error.strerror or error}.")
            except KeyboardInterrupt:
                _stop()
        raise click.exceptions.Exit(1)


@click.group(
    cls=_Program,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    package="firth.cli.commands",
    tasks={title: names.split() for title, names in _TASKS.items()},
    epilog="Run `firth COMMAND --help` for a command's options.",
)
@click.version_option(__version__, prog_name="firth")
def program() -> None:
    """Word vectors from your own text, by counting.

    \b
      firth train corpus.txt -o model
      firth similar model coffee
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe would get the locale's encoding, which on Windows lacks most scripts.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    # Apple's Accelerate reads this when NumPy loads it, and cannot be limited afterwards.
    os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")
    signal.signal(signal.SIGINT, _interrupt)
    # Importing the compiler makes many objects and little garbage. Walking them again and again,
    # and once more at exit, takes a quarter of a second.
    gc.set_threshold(200_000)
    # Workers need the interpreter only between compiled calls, and should not wait long for it.
    sys.setswitchinterval(0.0002)
    try:
        # Firth expands its own inputs. Click would also expand patterns and the names of groups.
        program(prog_name="firth", windows_expand_args=False)
    finally:
        gc.freeze()


def _interrupt(*_: object) -> NoReturn:
    # The compiler can swallow an exception and a library call can outlast it, hence the deadline.
    deadline = threading.Timer(_SECONDS_TO_CLEAN_UP, _stop)
    deadline.daemon = True
    deadline.start()
    raise KeyboardInterrupt


def _stop() -> NoReturn:
    """Leave without waiting for the worker threads."""
    show_cursor = "\x1b[?25h\n" if sys.stderr.isatty() else ""
    os.write(2, f"{show_cursor}Stopped.\n".encode())
    os._exit(_INTERRUPTED)
