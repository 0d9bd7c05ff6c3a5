"""The data behind the views that show text: a word's lines and senses, and documents."""

from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING, Any

from firth.errors import InputError, warn
from firth.explorer.query import Data, QueryString, repeated
from firth.explorer.views import ANSWERS, Views, names_of, typed_flags
from firth.search.index import Index
from firth.settings import Clustering, Reading, Studying, flag, warn_of_no_effect
from firth.settings.comparing import MAX_SENSES
from firth.settings.weighting import LEAST_PAIRS

if TYPE_CHECKING:
    from firth.studies.concordance import Concordancer
    from firth.studies.prepared import PreparedCorpus

_LINES, MOST_LINES = 20, 100_000


class TextViews:
    def __init__(self, views: Views):
        self._views, self._lock = views, Lock()

    def concordance(self, query: QueryString) -> Data:
        """With `all`, every line, which is what a download holds."""
        text, word, sort = self._text, query.text("word"), query.text("sort") or "text"
        text.need(word)
        positions, page = text.find(word, None, sort), query.page(_LINES)
        if query.text("all"):
            if len(positions) > MOST_LINES:
                raise InputError(
                    f"The limit here is {MOST_LINES:,} lines. Use `firth concordance` with --csv."
                )
            return {"lines": text.lines(word, positions)}
        options = "--like", self._views.path, *typed_flags(text), "--sort", sort
        query.command(
            "concordance", [*names_of(text), word], *options, *["--all"] * bool(page.start)
        )
        return {
            "uses": len(positions),
            "first": page.start,
            "more": page.stop < len(positions),
            "lines": text.lines(word, positions[page]),
            "span": text.span,
            "collocates": text.collocates(word, _LINES, "logdice", LEAST_PAIRS),
        }

    def senses(self, query: QueryString) -> Data:
        from firth.studies.senses.finder import find_senses

        text, word = self._text, query.text("word")
        number = (
            None if query.text("senses") == "auto" else query.number("senses", 2, 1, MAX_SENSES)
        )
        with self._lock:
            found = find_senses(self._prepared, word, Clustering(senses=number))
        options = ["--using", self._views.path, *["--senses", number] * bool(number)]
        for name, value in text.options[Reading].as_dict().items():
            # Without conditions to serve, fields would only make groups.
            idle = name == "fields" and not text.options[Reading].where
            if value and value != getattr(Reading, name) and not idle:
                several = list(value) if isinstance(value, list | tuple) else [value]
                options += [flag(name)] if value is True else repeated(flag(name), several)
        if self._views.opening:
            warn(f"`firth senses` takes no {self._views.opening[0]}, so its answer may differ.")
        query.command("senses", [*names_of(text), word], *options)
        return {"summary": found.summary(), "senses": found.senses}

    def search(self, query: QueryString) -> Data:
        index, page, words, like = (
            self._index,
            query.page(ANSWERS),
            query.text("query"),
            query.text("like"),
        )
        where = [each.strip() for each in query.text("where").split(";") if each.strip()]
        ranking: Any = query.text("ranking") or None
        options = ["-n", page.stop, *repeated("--where", where)]
        if like:
            warn_of_no_effect(["--ranking"] * bool(ranking), "when similar documents are found")
            hits = index.like(like, page.stop + 1, where=where or None)
            query.command("search", [self._views.path], "--similar-to", like, *options)
        else:
            hits = index.search(words, page.stop + 1, where=where or None, ranking=ranking)
            query.command(
                "search",
                [self._views.path, words],
                *options,
                *["--ranking", ranking] * bool(ranking),
            )
        rows = [hit._asdict() | {"fields": index.fields(hit.id)} for hit in hits[page]]
        return {"hits": rows, "first": page.start, "more": len(hits) > page.stop}

    def document(self, query: QueryString) -> Data:
        index, name, words = self._index, query.text("document"), query.text("query")
        found = {"text": index.text(name), "fields": index.fields(name)}
        query.command("search", [self._views.path], "--terms", name, "-n", ANSWERS)
        return found | {
            "terms": index.terms(name, ANSWERS),
            "match": words and index.match(words, name),
        }

    @property
    def _text(self) -> "Concordancer":
        if self._views.text is None:
            raise InputError("A model does not keep its text. Start `firth explore` with --corpus.")
        return self._views.text

    @property
    def _index(self) -> Index:
        if not isinstance(index := self._views.held, Index):
            raise InputError(
                "Search needs documents. Make an index with `firth index`, and explore that."
            )
        return index

    @cached_property
    def _prepared(self) -> "PreparedCorpus":
        from firth.studies.prepared import PreparedCorpus

        options = self._text.options.changed(unit="document", window=Studying.window)
        return PreparedCorpus([self._text.corpus], options, self._views.model, grouped=False)
