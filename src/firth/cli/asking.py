"""Commands that ask a model a question."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import firth
from firth.cli import flags
from firth.cli.output import heading, print_json, print_table, say
from firth.errors import InputError, listed, plural, warn
from firth.settings import MEASURES

if TYPE_CHECKING:
    from firth.data.answers import Associate, Completion, Neighbour, Projection
    from firth.data.vocabulary import HasWords

model_argument = click.argument("path", metavar="MODEL", type=flags.place)


@click.command()
@model_argument
@flags.words
@click.option("--together", is_flag=True, help="Find the neighbours of all the words as one set.")
@flags.repeated("--not", "unlike", "WORD", "Push away from this word.")
@flags.opening
@flags.how_many
@flags.as_json
def similar(
    path: Path,
    words: tuple[str, ...],
    words_file: Path | None,
    together: bool,
    unlike: tuple[str, ...],
    n: int,
    as_json: bool,
    **how: Any,
) -> None:
    """Words that could stand in a word's place.

    They are the nearest by cosine. MODEL may also be a saved table.
    """
    if not words and words_file is None:
        raise click.UsageError("Give a WORD, or --words-file.")
    most = how["max_words"]
    model = held_at(path, **limited(path, how))
    if isinstance(model, firth.Counts):
        raise InputError(f"{path} holds counts, not a model. Make a model with `firth train`.")
    asked = asked_words(model, words, words_file)
    if len(asked) == 1:
        flags.warn_of_typed(["together"], "on one word")
    if together or unlike or most:
        model = model if isinstance(model, firth.Model) else opened(path)

    def answer(query: list[str]) -> list[dict[str, Any]]:
        if isinstance(model, firth.Model):
            found = model.similar(query, n, unlike=unlike, max_words=most)
        else:
            found = model.similar(query[0], n)
        return rows_of(model, found, *query, *unlike)

    answers = [(query, answer(query)) for query in ([asked] if together else [[w] for w in asked])]
    if as_json:
        print_json([{"query": " + ".join(query), **row} for query, rows in answers for row in rows])
        return
    for number, (query, rows) in enumerate(answers):
        if number:
            say()
        title = f"Similar to {listed(counted(model, word) for word in query)}"
        show(title + f", but not {listed(unlike)}" * bool(unlike), rows)


@click.command()
@model_argument
@click.argument("word", type=flags.word)
@click.option(
    "--measure",
    type=click.Choice(MEASURES, case_sensitive=False),
    default=MEASURES[0],
    show_default=True,
    help="The pair's cell in the model's table, or a measure of its count in the window.",
)
@click.option("--min-pair", type=float, default=0, help="Leave out pairs with a lower count.")
@flags.vector_file
@flags.how_many
@flags.as_json
def associated(
    path: Path, word: str, measure: str, min_pair: float, n: int, as_json: bool, **how: Any
) -> None:
    """Words found together with a word.

    In a pair's count, each occurrence has its distance's weight. An offset of -1 or +1 means
    the word just before or just after.
    """
    model = opened(path, **how)
    rows = rows_of(model, model.associated(word, n, measure=measure, min_pair=min_pair))
    if as_json:
        print_json(rows)
    else:
        show(f"Found with {counted(model, word)}", rows)


@click.command()
@model_argument
@click.argument("a", type=flags.word)
@click.argument("b", type=flags.word)
@click.argument("c", type=flags.word)
@flags.analogy_method
@flags.opening
@flags.how_many
@flags.as_json
def analogy(
    path: Path, a: str, b: str, c: str, method: str, n: int, as_json: bool, **how: Any
) -> None:
    """A is to B as C is to what?"""
    model = opened(path, **how)
    rows = rows_of(model, model.analogy(a, b, c, n, method=method), a, b, c)
    if as_json:
        print_json(rows)
    else:
        a, b, c = (counted(model, word) if word not in model else word for word in (a, b, c))
        show(f"{a} is to {b} as {c} is to", rows)


@click.command()
@model_argument
@click.argument("word", type=flags.word)
@click.argument("sentences", metavar="SENTENCE...", nargs=-1, type=flags.word)
@click.option("--examples", type=flags.PATH, metavar="FILE", help="A sentence on each line.")
@click.option(
    "--method",
    type=click.Choice(["map", "mean"]),
    default="map",
    show_default=True,
    help="Map the contexts' average as the counts suggest, or take it as it is.",
)
@flags.opening
@flags.how_many
@flags.as_json
def infer(
    path: Path,
    word: str,
    sentences: tuple[str, ...],
    examples: Path | None,
    method: str,
    n: int,
    as_json: bool,
    **how: Any,
) -> None:
    """Neighbours of a new word, or of one use of a word, from sentences that hold it."""
    from firth.storage.files import read_lines

    model = opened(path, **how)
    vector = model.infer(
        [*sentences, *(read_lines(examples) if examples else ())], word, method=method
    )
    rows = [row | {"inferred": True} for row in rows_of(model, model.similar(vector, n))]
    if as_json:
        print_json(rows)
    else:
        show(f"Similar to {word} (inferred from the examples)", rows)


@click.command()
@model_argument
@click.option("-n", type=click.IntRange(1), help="How many.  [default: all]")
@click.option("--plain", is_flag=True, help="Only the phrases, as --phrase-list takes them.")
@flags.as_json
def phrases(path: Path, n: int | None, plain: bool, as_json: bool) -> None:
    """The phrases that a model or counts joined, the commonest first."""
    from firth.models.phrases import list_phrases

    rows = [phrase._asdict() for phrase in list_phrases(firth.load(path).vocabulary)[:n]]
    if as_json:
        flags.warn_of_typed(["plain"], "with --json")
        print_json(rows)
    elif not rows:
        raise InputError(f"{path} has no phrases. Train or count with --phrases.")
    elif plain:
        for row in rows:
            say(row["phrase"])
    else:
        print_table(rows)


def held_at(path: Path, use: str | None = None, **how: Any) -> Any:
    """Whatever is saved there."""
    return opened(path, use, **how) if use else firth.load(path, **flags.typed(how))


def limited(path: Path, how: dict[str, Any]) -> dict[str, Any]:
    """For a command that applies --max-words itself. Only a vector file is then read in part."""
    from firth.api.load import is_vector_file

    return how if is_vector_file(path) else how | {"max_words": None}


def opened(path: Path, use: str | None = None, **how: Any) -> "firth.Model":
    from firth.api.load import load_model

    model = load_model(path, **flags.typed(how))
    if use is None:
        return model
    if not isinstance(model, firth.GloveModel):
        raise InputError(f"--use chooses among GloVe's vectors, and {path} is not a GloVe model.")
    return model.using(use)


def asked_words(model: "HasWords", words: Sequence[str], file: Path | None) -> list[str]:
    """One unknown word in a file does not cost the answers to all the others."""
    from firth.storage.files import read_words

    def known(word: str) -> bool:
        if not isinstance(model, firth.Model):
            return word in model
        return (word in model or model.is_inferred(word)) and bool(model[word].any())

    many = {word: known(word) for word in (read_words(file) if file else ())}
    if many and not any(many.values()):
        raise InputError(f"The model has none of the words of {file}: {listed(many, 5)}.")
    if unknown := [word for word in many if not many[word]]:
        warn(f"The model has no vector for {plural(len(unknown), 'word')}: {listed(unknown)}.")
    return [*words, *(word for word in many if many[word])]


def rows_of(
    model: "HasWords",
    answers: "Sequence[Neighbour | Associate | Completion | Projection]",
    *asked: str,
) -> list[dict[str, Any]]:
    """Each answer with its word's frequency, which shows when it rests on little."""
    mark = {} if all(word in model for word in asked) else {"inferred": True}
    return [
        answer._asdict()
        | {"frequency": model.frequency(answer.word) if answer.word in model else None}
        | mark
        for answer in answers
    ]


def counted(model: "HasWords", word: str) -> str:
    if word not in model:
        return f"{word} (inferred from its spelling)"
    frequency = model.frequency(word)
    return word if frequency is None else f"{word} (seen {plural(frequency, 'time')})"


def show(title: str, rows: list[dict[str, Any]]) -> None:
    heading(title)
    print_table([row | {"inferred": None} for row in rows], offset="+d", count=",.1f")
    if not rows:
        say("The model has no other word to offer.")
