"""`firth evaluate`."""

from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.opening import limited, model_at
from firth.cli.output import print_json, print_table, say
from firth.settings.vectors import MAX_EVALUATED_WORDS


@click.command()
@click.argument("path", metavar="MODEL", type=flags.place)
@click.argument(
    "sets", metavar="SET...", nargs=-1, required=True, type=flags.PATH, callback=flags.expanded
)
@click.option(
    "--max-words",
    default=MAX_EVALUATED_WORDS,
    show_default=True,
    help="Use only this many of the commonest words.",
)
@click.option("-k", default=10, show_default=True, help="Rank at which nDCG and recall stop.")
@flags.analogy_method
@flags.use
@flags.vector_file
@flags.as_json
def evaluate(
    path: Path,
    sets: tuple[Path, ...],
    method: Any,
    max_words: int,
    k: int,
    as_json: bool,
    **how: Any,
) -> None:
    """Score a model on word pairs or analogies, or an index on queries.

    A line of a SET has two words and a score, or four words; `: name` starts a section. Items
    with an unknown word are skipped, and coverage is the share that was not.

    An index takes two files: its queries, and their relevance judgements.
    """
    from firth.api.load import is_vector_file

    if not is_vector_file(path) and isinstance(held := firth.load(path), firth.Index):
        if len(sets) != 2:
            raise click.UsageError("An index is scored on two files: QUERIES and JUDGEMENTS.")
        flags.warn_of_typed([*how, "method", "max_words"], "on an index")
        found = [firth.evaluate_search(held, *sets, k=k)._asdict()]
        (print_json if as_json else print_table)(found)
        return
    flags.warn_of_typed(["k"], "unless an index is scored")
    model = model_at(path, **limited(path, how | {"max_words": max_words}))
    scores = [firth.evaluate(model, each, max_words=max_words, method=method) for each in sets]
    if all(isinstance(score, firth.PairScore) for score in scores):
        flags.warn_of_typed(["method"], "on word pairs")
    if as_json:
        print_json([_as_object(score) for score in scores])
        return
    pairs = [score._asdict() for score in scores if isinstance(score, firth.PairScore)]
    analogies = [
        _as_object(part) | {"name": indent + part.name, "sections": None}
        for score in scores
        if isinstance(score, firth.AnalogyScore)
        for indent, part in (("", score), *(("  ", section) for section in score.sections))
    ]
    print_table(pairs, coverage=".1%")
    if pairs and analogies:
        say()
    print_table(analogies, coverage=".1%")


def _as_object(score: "firth.PairScore | firth.AnalogyScore") -> dict[str, Any]:
    if isinstance(score, firth.AnalogyScore):
        return score._asdict() | {"sections": [_as_object(part) for part in score.sections]}
    return score._asdict()
