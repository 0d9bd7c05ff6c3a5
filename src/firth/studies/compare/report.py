"""A comparison as one HTML file, with nothing to fetch. Only its search needs a script."""

import hashlib
import json
from base64 import b64encode
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from firth.errors import listed, plural, warn
from firth.results.csv_files import csv_text
from firth.results.layout import ResultTable
from firth.results.markup import Markup, join, table, tag
from firth.results.rows import Line
from firth.studies.compare import charts, wording
from firth.studies.compare.change import Change, ChangeSize
from firth.studies.compare.word_counts import FEWEST_USES, WordCounts
from firth.studies.corpus.groups import Group
from firth.studies.evidence import Evidence
from firth.studies.significance import LEVEL
from firth.version import __version__

# The first words are ranked and explained even if they are no findings. Later ones get less room.
_RANKED, _EXPLAINED, _IN_FULL = 50, 15, 50
EVIDENCE_BYTES = 10_000_000
# A printed page has room for this many columns.
_COLUMNS = 13
_KEY_WORDS = 15


class Facts(NamedTuple):
    """What a report needs of a `Comparison`. An older one that was pickled has no `counts`."""

    words: list[Change]
    sizes: dict[str, ChangeSize]
    groups: list[Group]
    settings: dict[str, Any]
    cautions: list[str]
    notes: Sequence[str]
    evidence: Callable[[str], list[Evidence]]
    counts: WordCounts | None


def page(comparison: Facts, ranking: ResultTable, chosen: Sequence[Change]) -> str:
    words, title = comparison.words, f"Word use in {listed((g.name for g in comparison.groups), 4)}"
    shown = list({each.word: each for each in [*chosen, *words[:_EXPLAINED]]}.values())
    findings = [change for change in words if change.q < LEVEL]
    sections = _sections(comparison, shown, findings)
    anchors, limit = {word: f"word-{at}" for at, word in enumerate(sections, 1)}, []
    if lacking := sum(change.word not in sections for change in findings):
        limit = [
            f"A report holds {EVIDENCE_BYTES / 1e6:g} MB of evidence, so the last {lacking:,} of "
            f"the {len(findings):,} findings have none in it."
        ]
        warn(f"{limit[0]} Name the words that you want it for.")

    def link(word: str) -> Markup | str:
        return tag("a", word, href=f"#{anchors[word]}") if word in anchors else word

    rows, named = _fitted(ranking, len(comparison.groups)), {change.word for change in chosen}
    linked = [
        row | {"word": link(row["word"])}
        for at, row in enumerate(rows)
        if at < _RANKED or row["word"] in named
    ]
    csv = b64encode(csv_text(ranking.flat_rows()).encode(errors="replace")).decode()
    download = {"href": f"data:text/csv;base64,{csv}", "download": "changes.csv"}
    settings = [
        {"setting": k, "value": _setting(v)}
        for k, v in comparison.settings.items()
        if v not in (None, False, []) or k == "seed"
    ]
    wholesale, more = "typical" in rows[0], plural(len(sections) - len(shown), "more word")
    terms = {term: each for term, each in wording.TERMS.items() if wholesale or term != "typical"}
    every = tag("label", tag("input", type="checkbox"), f" Show and print {more}", id="all")
    body = (
        tag("h1", title),
        tag("h2", "What was found"),
        (tag("p", each) for each in wording.findings(words, comparison.groups, wholesale, link)),
        (tag("p", caution, class_="caution") for caution in comparison.cautions),
        _search(comparison, rows, anchors),
        _frequencies(comparison),
        tag("h2", "Word by word"),
        tag("p", "The lines are chosen to show the difference, and are not a random sample."),
        (tag("p", each, class_="caution") for each in limit),
        [every] if len(sections) > len(shown) else [],
        sections.values(),
        tag("h2", "Ranking"),
        tag("p", tag("a", f"All {plural(len(words), 'word')} as CSV", **download)),
        _scrolling("Ranking", linked),
        _figures(words),
        tag("h2", "How to read it"),
        tag("dl", ([tag("dt", term), tag("dd", meaning)] for term, meaning in terms.items())),
        tag("h2", "The texts"),
        _scrolling("Groups", comparison.groups),
        tag("p", " ".join(["On the test of change:", *comparison.notes])),
        tag("h2", "Settings"),
        _scrolling("Settings", [*settings, {"setting": "Firth", "value": __version__}]),
    )
    style, script = (Path(__file__).with_suffix(end).read_text("utf-8") for end in (".css", ".js"))
    digest = b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    head = (
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("title", title),
        tag("style", Markup(style)),
    )
    whole = tag("head", head), tag("body", tag("main", body), tag("script", Markup(script)))
    return "<!doctype html>\n" + tag("html", whole, lang="en")


def _frequencies(comparison: Facts) -> list[Markup]:
    """Each group's key words, and the words that it alone uses."""
    if (counts := comparison.counts) is None:
        return []
    least, parts = comparison.settings["min_uses"], []
    for at, group in enumerate(comparison.groups):
        keys = [each.word for each in counts.key_words if each.group == group.name]
        alone = (f"{word} ({uses:,})" for word, uses in counts.only_in(at, least).items())
        lists = {"More often here": keys, "Only here": alone}
        named = (
            tag("p", tag("span", f"{name}: ", class_="soft"), listed(each, _KEY_WORDS) or "none")
            for name, each in lists.items()
        )
        parts.append(tag("div", tag("h3", group.name), named))
    meaning = (
        "A group's key words are those that it uses more often than the other groups do, by more "
        "than chance would explain. A word that only one group uses cannot be compared; it is "
        f"listed, with its number of uses, if it has at least {least}."
    )
    return [
        tag("h2", "Key words"),
        tag("p", meaning),
        tag("div", parts, class_="side", id="key-words"),
        tag("p", " ".join(["On the test of key words:", *counts.notes]), class_="soft"),
    ]


def _sections(
    comparison: Facts, shown: Sequence[Change], findings: Sequence[Change]
) -> dict[str, Markup]:
    """The evidence for the words that are `shown`, and for findings until there is no more room.

    The latter appear only when a link leads to them, or when all are asked for.
    """
    sections: dict[str, Markup] = {}
    named, size = len(shown), 0
    for change in {each.word: each for each in [*shown, *findings]}.values():
        found = comparison.evidence(change.word)
        if len(sections) >= named + _IN_FULL:
            found = [
                each._replace(
                    neighbours=each.neighbours[:5], contexts=each.contexts[:5], lines=each.lines[:1]
                )
                for each in found
            ]
        kind = "shown" if len(sections) < named else "more"
        parts = _word(comparison, change, found)
        section = tag("section", parts, id=f"word-{len(sections) + 1}", class_=kind)
        size += len(section.encode(errors="replace"))
        if size > EVIDENCE_BYTES and len(sections) >= named:
            break
        sections[change.word] = section
    return sections


def _fitted(ranking: ResultTable, groups: int) -> list[dict[str, Any]]:
    """Without empty columns. If a page has no room for a column for each group, they share one."""
    names = [column.name for column in ranking.columns()]
    rows = [
        {**row, **{n: wording.probability(row[n]) for n in "pq"}} for row in ranking.flat_rows()
    ]
    if len(names) <= _COLUMNS:
        return [{name: row[name] for name in names} for row in rows]
    figures, seen = names[:-groups], names[-groups:]
    return [
        {name: row[name] for name in figures}
        | {"uses in each group": "; ".join(f"{row[name]:,}" for name in seen)}
        for row in rows
    ]


def _search(comparison: Facts, rows: list[dict[str, Any]], anchors: dict[str, str]) -> Markup:
    """The script shows it, and looks a word up among the cells of every row."""
    columns = (column.cells for column in ResultTable("words", rows).columns())
    cells = list(zip((anchors.get(row["word"], "") for row in rows), *columns, strict=True))
    uses, settings = comparison.counts.uses if comparison.counts else {}, comparison.settings
    facts = {
        "rows": cells,
        "verdicts": wording.VERDICTS,
        "groups": [group.name for group in comparison.groups],
        "untested": [each for each in uses.items() if each[0] not in comparison.sizes],
        "fewest": FEWEST_USES if comparison.counts else None,
        "least": settings["min_uses"],
        "targets": bool(settings["targets"]),
        "stems": bool(settings.get("stem")),
    }
    # Without a "<", no word can end the element.
    data = json.dumps(facts, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c")
    names = "rank", *(name.replace("_", " ") for name in rows[0])
    found = tag("table", tag("thead", tag("tr", (tag("th", name) for name in names))), tag("tbody"))
    return tag(
        "div",
        tag("label", "Look up a word ", tag("input", type="search")),
        tag("p", role="status"),
        _scrolling("Words found", found),
        tag("script", Markup(data), type="application/json"),
        id="search",
        hidden="",
    )


def _word(comparison: Facts, change: Change, evidence: list[Evidence]) -> list[Any]:
    return [
        tag("h3", change.word),
        tag("p", wording.verdict(change, evidence), class_="verdict"),
        tag("p", wording.rates(change, comparison.groups)),
        tag("p", wording.figures(change, comparison.sizes[change.word]), class_="soft"),
        [charts.trajectory(change.trajectory)] if change.trajectory else [],
        tag("div", map(_group, evidence), class_="side"),
    ]


def _group(evidence: Evidence) -> Markup:
    contexts = [
        [c.context, " ", tag("small", f"{c.count:,}:{c.elsewhere:,}")] for c in evidence.contexts
    ]
    lists = {"Neighbours": [[each.word] for each in evidence.neighbours], "Contexts": contexts}
    return tag(
        "div",
        tag("h4", evidence.group, " ", tag("small", plural(evidence.frequency, "use"))),
        (
            tag("p", tag("span", f"{name}: ", class_="soft"), Markup(", ".join(map(join, items))))
            for name, items in lists.items()
            if items
        ),
        map(_quotation, evidence.lines),
    )


def _quotation(line: Line) -> Markup:
    text = line.left, " ", tag("b", line.word), " ", line.right
    return tag("p", text, " ", tag("small", f"[{line.id}]"), class_="quote", dir="auto")


def _setting(value: object) -> str:
    return listed(value, 30) if isinstance(value, list) else str(value)


def _figures(words: Sequence[Change]) -> Markup:
    plots = {
        "Each dot is a word. The orange ones changed.": charts.scatter(words),
        "Had nothing changed, the bars would lie near the dashed line.": charts.histogram(words),
    }
    figures = (tag("figure", plot, tag("figcaption", caption)) for caption, plot in plots.items())
    return tag("div", figures, class_="side")


def _scrolling(name: str, shown: Markup | Sequence[Any]) -> Markup:
    """A table, or its rows, in a region that a keyboard can scroll."""
    content = shown if isinstance(shown, Markup) else table(ResultTable(name, shown))
    return tag("div", content, class_="scroll", tabindex=0, role="group", aria_label=name)
