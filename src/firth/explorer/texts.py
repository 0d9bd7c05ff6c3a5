"""The data behind the views that show text: a word's lines and senses, and documents."""

import re
from functools import cache, cached_property
from itertools import pairwise
from threading import Lock
from typing import TYPE_CHECKING, Any

from firth.errors import InputError, warn
from firth.explorer.query import Data, QueryString, as_flags, repeated
from firth.explorer.views import ANSWERS, Views, names_of, reading_of, typed_flags
from firth.search.index import Index, count_hits
from firth.settings import Clustering, Studying, warn_of_no_effect
from firth.settings.comparing import MAX_SENSES
from firth.settings.weighting import LEAST_PAIRS

if TYPE_CHECKING:
    from firth.studies.concordance import Concordancer
    from firth.studies.prepared import PreparedCorpus

_LINES, MOST_LINES = 20, 100_000
_RUN = re.compile(r"\S+")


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
            return {"rows": text.lines(word, positions)}
        options = "--like", self._views.path, *typed_flags(text), "--sort", sort
        query.command("concordance", [*names_of(text), word], *options, "-n", page.stop)
        return {
            "total": len(positions),
            "first": page.start,
            "rows": text.lines(word, positions[page]),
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
        options += as_flags(reading_of(text))
        if self._views.opening:
            warn(f"`firth senses` takes no {self._views.opening[0]}, so its answer may differ.")
        query.command("senses", [*names_of(text), word], *options)
        return {"summary": found.summary(), "senses": found.senses}

    def search(self, query: QueryString) -> Data:
        """With `all`, every hit up to the limit, which is what a download holds."""
        index, words, like = self._index, query.text("query"), query.text("like")
        page = slice(0, MOST_LINES) if query.text("all") else query.page(ANSWERS)
        where = [each.strip() for each in query.text("where").split(";") if each.strip()]
        ranking: Any = query.text("ranking") or None
        options = ["-n", page.stop, *repeated("--where", where)]
        if like:
            warn_of_no_effect(["--ranking"] * bool(ranking), "when similar documents are found")
            hits = index.like(like, page.stop, where=where or None)
            query.command("search", [self._views.path], "--similar-to", like, *options)
        else:
            hits = index.search(words, page.stop, where=where or None, ranking=ranking)
            options += ["--ranking", ranking] * bool(ranking)
            query.command("search", [self._views.path, words], *options)
        rows: list[Data] = [
            hit._asdict() | {"rank": rank, "fields": index.fields(hit.id)}
            for rank, hit in enumerate(hits[page], page.start + 1)
        ]
        if query.text("all"):
            return {"rows": rows}
        total = count_hits(index, words, like, where or None, ranking)
        return {
            "rows": [row | {"marked": self._marked(row["snippet"], words)} for row in rows],
            "first": page.start,
            "total": total,
            "most": MOST_LINES,
        }

    def document(self, query: QueryString) -> Data:
        index, name, words = self._index, query.text("document"), query.text("query")
        found = {"marked": self._marked(index.text(name), words), "fields": index.fields(name)}
        query.command("search", [self._views.path], "--terms", name, "-n", ANSWERS)
        return found | {
            "terms": index.terms(name, ANSWERS),
            "match": words and index.match(words, name),
        }

    def _marked(self, text: str, query: str) -> list[str]:
        """The text in pieces, of which every second one is a word of the query."""
        tokens_of = cache(self._index.vocabulary.tokenizer.unjoined.tokens)
        asked, cuts = set(tokens_of(query)), [0]
        for run in _RUN.finditer(text) if asked else ():
            if asked.intersection(tokens_of(run[0])):
                cuts += run.span()
        return [text[start:stop] for start, stop in pairwise([*cuts, len(text)])]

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
