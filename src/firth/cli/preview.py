"""`--preview`, for the commands that read a corpus."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.output import print_result
from firth.settings import Reading, Tokenizing


def previewable(result: str) -> flags.Decorator:
    """Add --preview, and -o, which only a preview can do without."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @click.option("--preview", is_flag=True, help="Show how the text would be read, and stop.")
        @flags.output(result, required=False)
        @wraps(command)
        def either(preview: bool, **options: Any) -> None:
            if preview:
                _show(options)
            elif options["output"] is None:
                raise click.UsageError("Missing option '-o' / '--output'.")
            else:
                command(**options)

        return either

    return decorate


def _show(options: dict[str, Any]) -> None:
    if (using := options.pop("using", None)) is not None:
        from firth.api.load import as_model
        from firth.models.folding import tokenizer_for

        options |= tokenizer_for(as_model(using, "--using")).as_dict()
    read = {"like", *Reading.options(), *Tokenizing.options()} - {"sentences"}
    flags.warn_of_typed(
        set(options) - read - {"inputs", "as_json"}, "on a preview, which only reads the text"
    )
    seen = firth.preview(options["inputs"], **flags.typed({n: options.get(n) for n in read}))
    print_result(seen.layout(), options["as_json"])
