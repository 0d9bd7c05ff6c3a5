"""`firth evaluate`."""

from pathlib import Path
from typing import Any

import click

import firth
from firth.cli import flags
from firth.cli.opening import limited, model_argument, model_at
from firth.cli.output import complain, print_json, print_result, print_rows
from firth.errors import InputError
from firth.settings.vectors import MAX_EVALUATED_WORDS


@click.command()
@model_argument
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
@click.option("--score-column", help="The column of scores, if word pairs have several.")
@flags.ranking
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
    ranking: Any,
    score_column: str | None,
    as_json: bool,
    **how: Any,
) -> None:
    """Score a model on test sets, or an index on judged queries.

    A SET is a file, in its authors' layout, or a folder of them. Items with an unknown word are
    skipped, and coverage is the share that was not.

    An index takes two files: its queries, and their relevance judgements.
    """
    from firth.api.load import is_vector_file
    from firth.results.scores import scores_table

    if not is_vector_file(path) and isinstance(held := firth.load(path), firth.Index):
        if len(sets) != 2:
            raise click.UsageError("An index is scored on two files: QUERIES and JUDGEMENTS.")
        flags.warn_of_typed([*how, "method", "max_words", "score_column"], "on an index")
        score = firth.evaluate_search(held, *sets, k=k, ranking=ranking)
        print_rows([score], as_json)
        return
    flags.warn_of_typed(["k", "ranking"], "unless an index is scored")
    model = model_at(path, **limited(path, how | {"max_words": max_words}))
    scores, failed = [], False
    for each in (each for given in sets for each in _sets_in(given)):
        try:
            options = {"max_words": max_words, "method": method, "score_column": score_column}
            scores.append(firth.evaluate(model, each, **options))
        except InputError as error:
            complain("Error", error)
            failed = True
    if scores and not any(isinstance(score, firth.AnalogyScore) for score in scores):
        flags.warn_of_typed(["method"], "on word pairs or categories")
    if scores and as_json:
        print_json(scores)
    else:
        kinds = dict.fromkeys(map(type, scores))
        print_result(scores_table(each for each in scores if type(each) is kind) for kind in kinds)
    if failed:
        raise click.exceptions.Exit(1)


def _sets_in(path: Path) -> list[Path]:
    """A folder of analogies is one set. In any other, each file is."""
    from firth.evaluation.sets import files_in, read_set

    try:
        if path.is_dir():
            read_set(path)
    except InputError:
        return files_in(path) or [path]
    return [path]
