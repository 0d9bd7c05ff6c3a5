"""The data behind each view of a model or an index."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Any

from firth.data.table import columns_of
from firth.engines.arrays import Array
from firth.errors import FirthError, InputError, on_command_line
from firth.explorer.query import QueryString
from firth.models import pictures
from firth.models.base import Model
from firth.models.index import Index
from firth.models.svd import SvdModel
from firth.settings.weighting import MEASURES

if TYPE_CHECKING:
    from firth.api.concordance import Concordancer

Data = dict[str, Any]

_ANSWERS, _MAPPED = 12, 20


class Views:
    def __init__(self, held: Model | Index, name: str, text: "Concordancer | None" = None):
        self._held, self._name, self._text = held, name, text
        self._vectors = held.model if isinstance(held, Index) else held

    def warm_up(self) -> None:
        """Read what the first questions will need, while the browser starts."""
        with suppress(FirthError):
            self._held.similar(word := self._held.words[0])
            self._model.associated(word, measure="count")

    def about(self, _: QueryString) -> Data:
        held = self._held
        return {
            "name": self._name,
            "words": len(held),
            "dim": held.dim,
            "tokens": held.corpus.get("tokens"),
            "power": held.settings.get("power"),
            "index": isinstance(held, Index),
            # Past the commonest words, which are mostly grammar.
            "examples": held.words[min(len(held) // 8, 800) :][:6],
        }

    def complete(self, query: QueryString) -> Data:
        typed = query.text("start")
        starts = typed, self._held._vocabulary.tokenizer.spell(typed).replace(" ", "_")
        return {"words": list(islice((w for w in self._held.words if w.startswith(starts)), 8))}

    def word(self, query: QueryString) -> Data:
        word, held = query.text("word"), self._held
        near = held.similar(word, _MAPPED)
        measure: Any = query.text("measure") or MEASURES[0]
        least = query.number("min_pair", 0.0, 0, 1e15)
        return {
            "word": word,
            "frequency": held.frequency(word) if word in held else None,
            "inferred": word not in held,
            "similar": self._rows(near[:_ANSWERS]),
            "associated": _part(
                lambda: self._rows(
                    self._model.associated(word, _ANSWERS, measure=measure, min_pair=least)
                )
            ),
            "map": _part(lambda: pictures.word_map(self._model, [word, *(n.word for n in near)])),
        }

    def explain(self, query: QueryString) -> Data:
        found = self._model.explain(query.text("word"), query.text("with"), _ANSWERS)
        return found._asdict() | {"examples": self._text and self._text.examples(found)}

    def analogy(self, query: QueryString) -> Data:
        a, b, c = map(query.text, "abc")
        method: Any = query.text("method") or "add"
        found = self._model.analogy(a, b, c, _ANSWERS, method=method)
        return {"answers": self._rows(found)}

    def axis(self, query: QueryString) -> Data:
        low, high = query.words("low"), query.words("high")
        if len(low) != len(high):
            raise InputError("The words at the two ends form pairs, so give as many at each.")
        found = self._model.axis(list(zip(low, high, strict=True)), query.words("words") or None)
        return {"answers": self._rows(found)}

    def dimensions(self, query: QueryString) -> Data:
        whole = self._model
        if not isinstance(whole, SvdModel):
            raise InputError(
                "Only an SVD's dimensions come in order of importance, so that the last can be "
                "dropped. These vectors were not made by one."
            )
        dim = query.number("dim", whole.dim, 1, whole.dim)
        words = query.number("vocabulary", len(whole), 1, len(whole))
        power = query.number("power", whole.settings["power"], -2, 2)
        model = whole.truncate(dim, power=None if power == whole.settings["power"] else power)
        blocks = len(columns_of(whole.counts, whole.settings)) if whole.counts else 1
        columns = len(self._held.ids) if isinstance(self._held, Index) else words * blocks
        return {
            "similar": _part(
                lambda: self._rows(model.similar(query.text("word"), _ANSWERS, max_words=words))
            ),
            "dim": dim,
            "spectrum": whole.singular_values.tolist(),
            "energy": model.energy,
            "frobenius_error": model.frobenius_error,
            "spectral_error": float(model._factors.spectrum[-1]),
            "projected": model._factors.projected,
            "table": [words, columns],
            "last": whole.dimensions(dim, 6)[0],
        }

    def heat(self, query: QueryString) -> Data:
        model, words = self._model, query.words("words")
        contexts = query.words("contexts") or words
        if ranked := isinstance(model, SvdModel):
            model = model.truncate(query.number("dim", model.dim, 1, model.dim))
        found = panels(pictures.heat(model, words, contexts))
        return {"words": words, "contexts": contexts, "panels": found, "ranked": ranked}

    def search(self, query: QueryString) -> Data:
        if not isinstance(index := self._held, Index):
            raise InputError(
                "Search needs documents. Make an index with `firth index`, and explore that."
            )
        if like := query.text("like"):
            return {"hits": index.like(like, _ANSWERS)}
        return {"hits": index.search(query.text("query"), _ANSWERS)}

    @property
    def _model(self) -> Model:
        if self._vectors is None:
            raise InputError("This index has no vectors, because it was made with --dim=0.")
        return self._vectors

    def _rows(self, answers: Sequence[Any]) -> list[Data]:
        held = self._held
        return [
            each._asdict() | {"frequency": held.frequency(each.word) if each.word in held else None}
            for each in answers
        ]


def panels(cells: dict[str, Array]) -> list[Data]:
    return [
        {"title": title, "cells": each.tolist(), "shades": pictures.shades(title, cells).tolist()}
        for title, each in cells.items()
    ]


def _part(make: Callable[[], object]) -> object:
    """What one part of a view lacks is said in that part."""
    try:
        return make()
    except FirthError as error:
        return {"error": on_command_line(error)}
