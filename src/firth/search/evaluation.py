"""Score a search against relevance judgements, by trec_eval's definitions."""

import re
from collections import defaultdict
from pathlib import Path

import numpy as np

from firth.engines.arrays import Array
from firth.errors import InputError, UnknownWordError, listed, plural, warn
from firth.results.scores import SearchScore
from firth.search.index import Index
from firth.settings import PathLike, check_number
from firth.settings.weighting import Ranking
from firth.storage.files import read_lines
from firth.storage.separators import cells_of, find_separator
from firth.text import smart


def read_queries(path: PathLike) -> dict[str, str]:
    """A query on each line, numbered from 1 unless each has an id and a tab; or SMART records."""
    if Path(path).suffix.lower() in (".csv", ".jsonl", ".json", ".parquet"):
        raise InputError(f"{path} is a table. Save the queries as text: an id, a tab and a query.")
    whole = read_lines(path)
    if smart.START.match(start := "\n".join(whole[:20])):
        return dict(smart.records(whole))
    if re.match(r"\s*<[?\w]", start):
        raise InputError(
            f"{path} holds markup. Save the queries as text: an id, a tab and a query."
        )
    lines = {str(at): line for at, line in enumerate(whole, 1) if line.strip()}
    named = [number for number, line in lines.items() if "\t" in line.strip()]
    if not lines:
        raise InputError(f"{path} has no queries.")
    if not named:
        return lines
    queries: dict[str, str] = {}
    for number, line in lines.items():
        name, tab, query = line.partition("\t")
        if not tab or name.strip() in queries:
            raise InputError(f"{path}, line {number}: expected a new id, a tab and a query.")
        queries[name.strip()] = query
    return queries


def read_judgements(path: PathLike) -> dict[str, dict[str, float]]:
    """`query 0 document grade` as in TREC, or without the 0, or without the grade too."""
    grades: dict[str, dict[str, float]] = defaultdict(dict)
    lines = [(at, line) for at, line in enumerate(read_lines(path), 1) if line.strip(" \t,;")]
    sample = [line for _, line in lines[:: 1 + len(lines) // 1000]]
    separator = find_separator(sample, "\t;, ") or " "
    width = None
    for number, line in lines:
        fields = [cell.strip('"') for cell in cells_of(line.strip(" \t,;"), separator)]
        width = width or len(fields)
        grade = "1" if width == 2 else fields[-1]
        if len(fields) == width and 2 <= width <= 4 and re.fullmatch(r"-?\d{1,9}(\.\d*)?", grade):
            grades[fields[0]][fields[1 + (width == 4)]] = float(grade)
        elif number != lines[0][0] or len(lines) == 1 or not 2 <= width <= 4:
            raise InputError(
                f"{path}, line {number}: expected a query's id, a document's id and a grade, and "
                f"found {line!r:.80}."
            )
    if lines and not any(grade > 0 for each in grades.values() for grade in each.values()):
        raise InputError(
            f"No grade in {path} is above 0. Expected `query 0 document grade`, `query document "
            f"grade` or `query document`, and found {lines[-1][1].strip()!r:.60}."
        )
    return grades


def evaluate_search(
    index: Index,
    queries: PathLike,
    judgements: PathLike,
    *,
    k: int = 10,
    ranking: Ranking | None = None,
) -> SearchScore:
    """Score an index against relevance judgements.

    A query with no known word finds nothing, and scores 0. As in trec_eval, hits with equal scores
    are taken in falling order of their ids.

    Args:
        index: The `Index` to score.
        queries: A file with a query on each line, numbered from 1 or after an id and a tab.
        judgements: A file whose lines are `query 0 document grade`, as in TREC.
        k: The rank at which nDCG and recall stop. Average precision covers the whole ranking.
        ranking: How to rank, if not in the index's own way.

    Returns:
        A `SearchScore`.

    Example:
        >>> index = firth.index("answers.csv", column="text", id_column="id")
        >>> score = firth.evaluate_search(index, "queries.txt", "judgements.txt")
    """
    check_number("k", k, int, low=1, high=10**9)
    asked, grades = read_queries(queries), read_judgements(judgements)
    by_place = {str(number): query for number, query in enumerate(asked.values(), 1)}
    if grades.keys() - asked.keys() and grades.keys() == by_place.keys():
        warn(f"{judgements} numbers the queries by their places, so their own ids are not used.")
        asked = by_place
    chosen, places = index._ranking(ranking), {name: place for place, name in enumerate(index.ids)}
    relevant = {q: {d: g for d, g in grades.get(q, {}).items() if g > 0} for q in asked}
    relevant = {query: documents for query, documents in relevant.items() if documents}
    judged = {document for documents in relevant.values() for document in documents}
    if not relevant or judged.isdisjoint(places):
        what, own = ("document", places) if relevant else ("query", asked)
        raise InputError(
            f"{judgements} calls nothing relevant under a known {what} id, like {listed(own, 3)}."
        )
    if absent := sorted(judged - places.keys()):
        warn(f"The index lacks {plural(len(absent), 'relevant document')}: {listed(absent, 5)}.")
    index._warn_of_unused([asked[q] for q in relevant], chosen)
    by_id = np.argsort([places[name] for name in sorted(places)])
    scores, answers = [], index._ranked([asked[q] for q in relevant], len(places), None, chosen)
    for documents, found in zip(relevant.values(), answers, strict=True):
        gains = np.zeros(len(places))
        for document in documents.keys() & places.keys():
            gains[places[document]] = documents[document]
        ranked = gains[:0]
        if not isinstance(found, UnknownWordError):
            ranked = gains[_as_trec_eval(*found, by_id)]
        ranks, ideal = 1 + np.flatnonzero(ranked), sorted(documents.values(), reverse=True)
        precision = (np.arange(1, len(ranks) + 1) / ranks).sum() / len(ideal)
        ndcg = _dcg(ranked[:k].tolist()) / _dcg(ideal[:k])
        scores.append((precision, ndcg, (ranks <= k).sum() / len(ideal)))
    precision, ndcg, recall = np.mean(scores, axis=0).tolist()
    return SearchScore(Path(queries).stem, precision, ndcg, recall, k, len(scores), len(asked))


def _as_trec_eval(places: Array, scores: Array, by_id: Array) -> Array:
    """trec_eval orders hits by their scores in single precision, and ties by their ids, last first.

    `by_id` has each document's place among the ids when they are sorted as text.
    """
    return np.asarray(places[np.lexsort((-by_id[places], -scores.astype(np.float32)))])


def _dcg(gains: list[float]) -> float:
    return float((gains / np.log2(np.arange(2, len(gains) + 2))).sum())
