"""The three steps on a few typed sentences."""

from typing import Any

import firth
from firth.errors import InputError
from firth.explorer.query import QueryString
from firth.explorer.views import panels
from firth.models import pictures

MAX_TEXT, MAX_WINDOW, _WORDS_SHOWN, _WORDS_MAPPED, _DIM = 3000, 10, 16, 30, 4


class TooLongError(InputError):
    pass


def play(query: QueryString) -> dict[str, Any]:
    if len(text := query.text("text")) > MAX_TEXT:
        raise TooLongError(f"The playground takes {MAX_TEXT:,} characters at most.")
    if not text:
        raise InputError("Type a few sentences, one on each line.")
    weighting: Any = query.text("weighting") or "uniform"
    counts = firth.count(
        text.splitlines(),
        window=query.number("window", 2, 1, MAX_WINDOW),
        weighting=weighting,
        min_count=1,
        threads=1,
    )
    table = firth.ppmi(counts, threads=1)
    model = firth.svd(table, dim=_DIM, threads=1)
    stages = {"Counts": counts.matrix, "PPMI": table.matrix}
    shown = {name: each[:_WORDS_SHOWN, :_WORDS_SHOWN].toarray() for name, each in stages.items()}
    mapped = [word for word in model.words[:_WORDS_MAPPED] if model[word].any()]
    return {
        "tokens": counts.corpus["tokens"],
        "distinct": len(counts),
        "words": counts.words[:_WORDS_SHOWN],
        "panels": panels(shown),
        "dim": model.dim,
        "map": pictures.word_map(model, mapped) if mapped else [],
    }
