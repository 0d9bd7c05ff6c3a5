"""`firth update`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.help import Sectioned
from firth.cli.output import say
from firth.cli.saving import make_and_save, refuse_to_lose, replacing_input, report_saved
from firth.errors import plural, warn
from firth.settings import keywords
from firth.storage.files import read_lines
from firth.storage.urls import Name


@click.command(cls=Sectioned, first=["column", "id_column"])
@click.argument("path", metavar="MODEL", type=flags.place)
@click.argument("inputs", metavar="[INPUT]...", nargs=-1, type=Name)
@flags.output("MODEL")
@flags.repeated("--remove", "remove", "ID", "Remove this document from an index.")
@click.option("--remove-file", type=flags.PATH, metavar="FILE", help="Such an id on each line.")
@click.option(
    "--replace", is_flag=True, help="Let a file replace its namesake from another folder."
)
@click.option("--rebuild", is_flag=True, help="Solve an index's space afresh.")
@click.option("--dim", type=int, help="A model's dimensions.  [default: as given, or by size]")
@click.option(
    "--prior", type=flags.place, metavar="MODEL", help="The model's prior, if it has moved."
)
@flags.of(keywords.UPDATE)
@replacing_input
@flags.as_json
def update(
    path: Path, inputs: tuple[Name, ...], output: Path, force: bool, as_json: bool, **options: Any
) -> None:
    """Add new text to a model, or change an index's documents.

    The text is read as the model's was, unless a flag says otherwise. The new vectors face the
    same way as the old ones. In an index, a document replaces one that has its id. The output may
    be MODEL itself.
    """
    from firth.storage.replacing import manifest_at

    if (listing := options.pop("remove_file")) is not None:
        options["remove"] += (ids := tuple(filter(None, map(str.strip, read_lines(listing)))))
        if not ids:
            warn(f"{listing} holds no id to remove.")
    kind = "index" if manifest_at(path).get("kind") == "index" else "model"
    if not inputs and kind == "model":
        raise click.UsageError("Give the INPUT to add.")
    refuse_to_lose(output, [options["prior"]], "", force)
    made = make_and_save(partial(firth.update, path, list(inputs)), options, output, kind, [path])
    if as_json or kind == "model":
        report_saved(output, made, as_json)
        return
    changes = "{:,} added, {:,} replaced and {:,} removed".format(*made.stored.changes)
    say(f"Saved {output}: {plural(len(made.stored.ids), 'document')}, with {changes}.")
    if made.drift:
        say(f"The space has drifted by {made.drift:.1%} since it was built.")
