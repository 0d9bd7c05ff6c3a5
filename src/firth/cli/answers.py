"""Show a model's answers, each with its word's frequency."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import firth
from firth.cli.output import print_rows
from firth.errors import plural

if TYPE_CHECKING:
    from firth.data.base import HasWords


def rows_of(model: "HasWords", answers: Sequence[Any], *asked: str) -> list[dict[str, Any]]:
    """Each answer with its word's frequency, which shows when it rests on little."""
    mark = {} if all(word in model for word in asked) else {"inferred": True}
    rows = []
    for answer in answers:
        known = answer.word in model
        row = answer._asdict() | {"frequency": model.frequency(answer.word) if known else None}
        if known and isinstance(model, firth.AdaptedModel):
            row["own"] = model.own_share(answer.word)
        rows.append(row | mark)
    return rows


def counted(model: "HasWords", word: str) -> str:
    if word not in model:
        return f"{word} (inferred from its spelling)"
    frequency = model.frequency(word)
    own = f", {model.own_share(word):.0%} its own" if isinstance(model, firth.AdaptedModel) else ""
    return word if frequency is None else f"{word} (seen {plural(frequency, 'time')}{own})"


def show(title: str, rows: list[dict[str, Any]], as_json: bool = False) -> None:
    print_rows(rows, as_json, title, "The model has no other word to offer.")
