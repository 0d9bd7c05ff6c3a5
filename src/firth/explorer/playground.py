"""The three steps on a few typed sentences."""

from importlib.util import find_spec
from typing import Any

import numpy as np
import regex

import firth
from firth.data.tokenizer import UNSPACED
from firth.errors import InputError, listed, warn
from firth.explorer.query import QueryString, as_flags, part
from firth.explorer.views import panels
from firth.models import pictures
from firth.weighting.association import associations

MAX_TEXT, MAX_WINDOW, _WORDS_SHOWN, _WORDS_MAPPED, _DIM = 3000, 10, 16, 30, 4


class TooLongError(InputError):
    pass


def _segmenting(text: str) -> dict[str, Any]:
    if not regex.search(UNSPACED, text):
        return {}
    fact = "This script has no spaces between words"
    if find_spec("icu4py") is None:
        warn(f"{fact}. Type them, or let Firth find the words: pip install icu4py")
        return {}
    warn(f"{fact}, so they were found as --segment finds them.")
    return {"segment": True}


def play(query: QueryString) -> dict[str, Any]:
    if len(text := query.text("text")) > MAX_TEXT:
        raise TooLongError(f"The playground takes {MAX_TEXT:,} characters at most.")
    if not text:
        raise InputError("Type a few sentences, one on each line.")
    weighting: Any = query.text("weighting") or "uniform"
    window = query.number("window", 2, 1, MAX_WINDOW)
    options: dict[str, Any] = {
        "window": window,
        "weighting": weighting,
        "min_count": 1,
    } | _segmenting(text)
    counts = firth.count(text.splitlines(), **options, threads=1)
    query.command("count", ["sentences.txt"], *as_flags(options), "-o", "counts")
    cells = {"Counts": counts.matrix[:_WORDS_SHOWN, :_WORDS_SHOWN].toarray()}
    cells["PPMI"] = 0 * cells["Counts"]

    def mapped() -> dict[str, Any]:
        if not any(
            associations(counts, b, "ppmi").max(initial=0) > 1e-9
            for b in counts.stored.main.cells.blocks
        ):
            raise InputError("No pair occurs more often than chance, so there is nothing to map.")
        table = firth.ppmi(counts, threads=1)
        cells["PPMI"] = table.matrix[:_WORDS_SHOWN, :_WORDS_SHOWN].toarray()
        model = firth.svd(
            table, dim=min(_DIM, np.linalg.matrix_rank(table.matrix.toarray())), threads=1
        )
        query.command("train", ["counts"], "--recipe", "plain", "--dim", model.dim, "-o", "model")
        words = [word for word in model.words[:_WORDS_MAPPED] if model[word].any()]
        if lost := [word for word in model.words[:_WORDS_MAPPED] if word not in words]:
            warn(f"The map leaves out words that it cannot place: {listed(lost, 30)}.")
        if len(model) > _WORDS_MAPPED:
            warn(f"The map shows only the {_WORDS_MAPPED} commonest of the {len(model)} words.")
        return {"dim": model.dim, "places": pictures.word_map(model, words, query.map_width)}

    return {
        "map": part(mapped),
        "tokens": counts.corpus["tokens"],
        "distinct": len(counts),
        "words": counts.words[:_WORDS_SHOWN],
        "panels": panels(cells),
    }
