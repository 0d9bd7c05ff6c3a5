"""A first look, with no download: the prose inside Python's standard library."""

import re
import sysconfig
import time
from collections.abc import Iterator
from pathlib import Path

import click

import firth
from firth.cli import flags
from firth.cli.answers import counted, rows_of, show
from firth.cli.output import say
from firth.cli.progress import meter
from firth.errors import InputError, plural

# A docstring, or a run of comment lines. Python's own tokenizer would take longer than training.
_PROSE = re.compile(r'"""(.*?)"""|((?:^[ \t]*#[^\n]*\n)+)', re.DOTALL | re.MULTILINE)
# Other people's packages, and parts that are tables or that not every installation has.
_LEFT_OUT = {"site-packages", "dist-packages", "test", "tests", "idlelib", "encodings", "lib2to3"}


@click.command()
@click.option("-o", "--output", type=flags.PATH, metavar="MODEL", help="Also save the model here.")
@click.option("--threads", type=int, help="The number of threads.  [default: every core]")
def demo(output: Path | None, threads: int | None) -> None:
    """Train on text that every machine has, and ask it questions.

    The text is the docstrings and comments of Python's standard library.
    """
    from firth.storage.saving import check_destination

    if output:
        check_destination(output)
    say("Training on the docstrings and comments of Python's standard library.")
    started = time.perf_counter()
    with meter() as progress:
        model = firth.train(paragraphs(), dim=100, threads=threads, progress=progress)
    say(
        f"{plural(model.corpus['tokens'], 'token')} became {plural(len(model), 'word vector')} in "
        f"{time.perf_counter() - started:.1f} s. (The first run also compiles Firth's loops.)"
    )
    for word in ("directory", "integer"):
        say()
        show(f"Similar to {counted(model, word)}", rows_of(model, model.similar(word, 5)))
    say()
    show(f"Found with {counted(model, 'socket')}", rows_of(model, model.associated("socket", 5)))
    say()
    words = "read", "reading", "write"
    show("{} is to {} as {} is to".format(*words), rows_of(model, model.analogy(*words, 3)))
    say()
    if output:
        model.save(output)
        say(f"Saved {output}. Try: firth similar {output} thread")
    else:
        say("Now your own text: firth train corpus.txt -o model")


def paragraphs() -> Iterator[str]:
    library = Path(sysconfig.get_path("stdlib"))
    files = []
    for entry in sorted(library.iterdir()):
        if entry.name not in _LEFT_OUT:
            files += sorted(entry.rglob("*.py")) if entry.is_dir() else [entry]
    files = [file for file in files if file.suffix == ".py" and file.parent.name not in _LEFT_OUT]
    if not files:
        raise InputError(f"This Python has no source files in {library}. Try `firth train`.")
    for file in files:
        for match in _PROSE.finditer(file.read_text(encoding="utf-8", errors="replace")):
            yield from (match[1] or match[2] or "").split("\n\n")
