"""The data behind each view of a model's words."""

import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from firth.data.table import columns_of
from firth.engines.arrays import Array
from firth.errors import FirthError, InputError, warn
from firth.explorer.query import Data, QueryString, part, repeated
from firth.models import pictures, reliability
from firth.models.adapted import AdaptedModel
from firth.models.base import Model
from firth.models.svd import SvdModel
from firth.models.tracing import Tracing
from firth.search.index import Index
from firth.settings import Reading
from firth.settings.weighting import MEASURES
from firth.storage.urls import Name
from firth.studies.trace import sources

if TYPE_CHECKING:
    from firth.studies.concordance import Concordancer

ANSWERS, _MAPPED, _VALUES_SUGGESTED = 12, 20, 30


class Views:
    """`path` is where the model is, and `opening` has the flags that it was opened with.

    `grouping` has the keywords by which a `Study` sorts the text into groups, if it has any.
    """

    def __init__(
        self,
        held: Model | Index,
        path: str,
        text: "Concordancer | None" = None,
        opening: Sequence[str] = (),
        grouping: Mapping[str, Any] | None = None,
    ):
        self.grouping = grouping
        self.held, self.path, self.text, self.opening = held, path, text, opening
        self._vectors = held.model if isinstance(held, Index) else held

    def warm_up(self) -> None:
        """Read what the first questions will need, while the browser starts."""
        with suppress(FirthError):
            self.held.similar(word := self.held.words[0])
            self.model.associated(word, measure="count")
            Tracing(self.model, word, word, None)

    def about(self, _: QueryString) -> Data:
        held = self.held
        return {
            "name": Path(self.path).name,
            "words": len(held),
            "dim": held.dim,
            "tokens": held.corpus.get("tokens"),
            "power": held.settings.get("power"),
            "index": isinstance(held, Index),
            "corpus": self.text is not None,
            "groups": bool(self.grouping),
            "fields": isinstance(held, Index)
            and held.stored.fields.first_values(_VALUES_SUGGESTED),
            # Past the commonest words, which are mostly grammar.
            "examples": held.words[min(len(held) // 8, 800) :][:6],
        }

    def complete(self, query: QueryString) -> Data:
        typed = query.text("start")
        starts = typed, self.held.vocabulary.tokenizer.unstemmed.spell(typed).replace(" ", "_")
        return {"words": list(islice((w for w in self.held.words if w.startswith(starts)), 8))}

    def word(self, query: QueryString) -> Data:
        word, held = query.word("word"), self.held
        near, chances = held.similar(word, _MAPPED), {}
        if isinstance(held, Model) and word in held and not reliability.why_unreliable(held):
            chances = held.reliability(word, ANSWERS)
        self._command(query, "similar", [word], "-n", ANSWERS, *["--reliability"] * bool(chances))

        least = query.number("min_pair", 0.0, 0, label="least count")

        def associated() -> list[Data]:
            measure: Any = query.text("measure") or MEASURES[0]
            found = self.model.associated(word, ANSWERS, measure=measure, min_pair=least)
            options = "--measure", measure, *["--min-pair", f"{least:g}"] * bool(least)
            query.command("associated", [self.path, word], "-n", ANSWERS, *options)
            return self._rows(found)

        def mapped() -> list[pictures.Place]:
            places = pictures.word_map(self.model, [word, *(n.word for n in near)], query.map_width)
            self._command(query, "plot word-map", [word], *_saved_as("map"))
            return places

        return self._facts(word) | {
            "similar": [
                row | {"reliability": chances.get(row["word"])}
                for row in self._rows(near[:ANSWERS])
            ],
            "associated": part(associated),
            "map": part(mapped),
        }

    def explain(self, query: QueryString) -> Data:
        a, b, model = query.word("word"), query.word("with"), self.model
        rows = (
            None if model.is_inferred(a) or model.is_inferred(b) else model.explain(a, b, ANSWERS)
        )
        traced = part(lambda: self._traced(Tracing(model, a, b, None)))
        query.command(
            "explain", [self.path, a, b], "-n", ANSWERS, *self._corpus_flags, *self.opening
        )
        assert isinstance(traced, dict)
        contexts = traced.get("contexts", rows.contexts if rows else [])
        examples = self.text and self.text.examples(a, b, contexts)
        return {
            "cosine": model.similarity(a, b),
            "trace": traced,
            "rows": rows,
            "examples": examples,
        }

    def analogy(self, query: QueryString) -> Data:
        a, b, c = map(query.word, "abc")
        method: Any = query.text("method") or "add"
        found = self.model.analogy(a, b, c, ANSWERS, method=method)
        self._command(query, "analogy", [a, b, c], "-n", ANSWERS, "--method", method)
        return {"answers": self._rows(found)}

    def axis(self, query: QueryString) -> Data:
        model, low, high = self.model, query.words("low"), query.words("high")
        if len(low) != len(high):
            raise InputError(
                "The words at the two ends form pairs, so give as many at each. These were read as "
                f"{', '.join(low)} ({len(low)}) and {', '.join(high)} ({len(high)})."
            )
        if len(low) > 1 and not (query.has_commas("low") or query.has_commas("high")):
            named = "; ".join(map(" to ".join, zip(low, high, strict=True)))
            warn(f"The ends were read as {len(low)} pairs: {named}.")
        pairs = list(zip(low, high, strict=True))
        words = query.known("words", model.space.has_vector)
        answers = self._rows(model.axis(pairs, words or None))
        flags = [*repeated("--low", low), *repeated("--high", high)]
        self._command(query, "axis", words, *flags)

        def traced() -> Data:
            found = self._traced(Tracing(model, why, None, pairs))
            query.command("explain", [self.path, why], *flags, "-n", ANSWERS, *self._corpus_flags)
            return found

        why = query.text("why")
        return {"low": low, "high": high, "answers": answers, "trace": why and part(traced)}

    def dimensions(self, query: QueryString) -> Data:
        whole = self.model
        if not isinstance(whole, SvdModel):
            raise InputError(
                "Only an SVD's dimensions come in order of importance, so that the last can be "
                "dropped. These vectors were not made by one."
            )
        dim = query.number("dim", whole.dim, 1, whole.dim)
        words = query.number("vocabulary", len(whole), 1, len(whole))
        own = query.text("weights") == "own" or not query.text("power")
        model = whole.truncate(
            dim, power=(power := None if own else query.number("power", 0.0, -2, 2))
        )
        blocks = len(columns_of(whole.counts, whole.settings)) if whole.counts else 1
        columns = len(self.held.ids) if isinstance(self.held, Index) else words * blocks

        def similar() -> list[Data]:
            found = model.similar(word := query.word("word"), ANSWERS, max_words=words)
            opened = f"firth.load({self.path!r}){'.model' * isinstance(self.held, Index)}"
            asked = (
                f"truncate({dim}, power={power}).similar({word!r}, {ANSWERS}, max_words={words})"
            )
            code = f"import firth; print({opened}.{asked})"
            # Double quotes read better, and are safe unless a shell would expand something in them.
            quoted = shlex.quote(code) if set(code) & set('"$`\\!') else f'"{code}"'
            query.commands.append(f"python -c {quoted}")
            return self._rows(found)

        found = part(similar)
        query.command("dimensions", [self.path, dim], "-n", 6)
        query.command("plot spectrum", [self.path], *_saved_as("spectrum"))
        return {
            "similar": found,
            "dim": dim,
            "spectrum": whole.singular_values.tolist(),
            "energy": model.energy,
            "frobenius_error": model.frobenius_error,
            "spectral_error": None if model.stored.factors.bounded else model.spectral_error,
            "table": [words, columns],
            "last": whole.dimensions(dim, 6)[0],
        }

    def heat(self, query: QueryString) -> Data:
        model = self.model
        labels = model.stored.need_counts("a heat map").counts.stored.main.contexts
        words = query.known("words", model.__contains__, inferring=False)
        named = query.known("contexts", lambda word: labels.find(word) is not None, inferring=False)
        options = repeated("--context", named)
        if ranked := isinstance(model, SvdModel):
            model = model.truncate(dim := query.number("dim", model.dim, 1, model.dim))
            options += ["--dim", dim]
        found = panels(pictures.heat(model, words, named or words))
        self._command(query, "plot heat-map", words, *options, *_saved_as("heat"))
        return {"words": words, "contexts": named or words, "panels": found, "ranked": ranked}

    @property
    def model(self) -> Model:
        if self._vectors is None:
            raise InputError("This index has no vectors, because it was made with --dim=0.")
        return self._vectors

    @property
    def _corpus_flags(self) -> list[str]:
        if self.text is None:
            return []
        return [*repeated("--corpus", names_of(self.text)), *typed_flags(self.text)]

    def _command(self, query: QueryString, name: str, words: list[str], *options: Any) -> None:
        query.command(name, [self.path, *words], *options, *self.opening)

    def _traced(self, tracing: Tracing) -> Data:
        documents = sources(tracing, self.text.quoter, ANSWERS) if self.text else None
        return tracing.trace(ANSWERS, documents)._asdict()

    def _facts(self, word: str) -> Data:
        held, known = self.held, word in self.held
        own = held.own_share(word) if known and isinstance(held, AdaptedModel) else None
        seen = held.frequency(word) if known else None
        return {"word": word, "frequency": seen, "inferred": not known, "own": own}

    def _rows(self, answers: Sequence[Any]) -> list[Data]:
        return [each._asdict() | self._facts(each.word) for each in answers]


def names_of(text: "Concordancer") -> list[str]:
    """The corpus as it was typed. Text in memory has no name, and gets a stand-in."""
    named = (
        [each for each in text.corpus if isinstance(each, Name)]
        if isinstance(text.corpus, list)
        else []
    )
    return list(map(str, named)) or ["CORPUS"]


def typed_flags(text: "Concordancer") -> list[str]:
    columns = text.options[Reading].columns if "column" in text.options.given else []
    return [each for column in columns for each in ("--column", column)]


def reading_of(text: "Concordancer") -> dict[str, Any]:
    """The options with which the text was read, without those that have their usual values."""
    reading = text.options[Reading]
    # Without conditions to serve, fields would only make groups.
    idle = () if reading.where else ("fields",)
    return {
        name: value
        for name, value in reading.as_dict().items()
        if value and value != getattr(Reading, name) and name not in idle
    }


def panels(cells: dict[str, Array]) -> list[Data]:
    return [
        {"title": title, "cells": each.tolist(), "shades": pictures.shades(each).tolist()}
        for title, each in cells.items()
    ]


def _saved_as(name: str) -> list[str]:
    """The command is run for one view after another, so it replaces its own picture."""
    return ["-o", f"{name}.png", "--force"]
