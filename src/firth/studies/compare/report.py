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
from firth.studies.compare import charts
from firth.studies.compare.change import Change
from firth.studies.corpus.groups import Group
from firth.studies.evidence import Evidence
from firth.studies.significance import LEVEL
from firth.version import __version__

# The first words are ranked and explained even if they are no findings. Later ones get less room.
_RANKED, _EXPLAINED, _IN_FULL = 50, 15, 50
EVIDENCE_BYTES = 10_000_000
# A printed page has room for this many columns.
_COLUMNS = 13
_TERMS = {
    "verdict": "Changed: the word differs between the groups by more than chance, and by more than "
    "three in four words that are about as common. Typical: it differs, but no more than most "
    "words do. No evidence: chance could explain the difference.",
    "change": "How far apart the word's usual surroundings are in the groups, less what chance "
    "would give. 0 is none, and unrelated surroundings give about 0.5. It may be a change of "
    "meaning, but also of topic, genre or style, so read the evidence.",
    "low, high": "The range in which the true change probably lies (a 95% interval).",
    "p": "How often a difference as large appears when the units of text are dealt to the groups "
    "at random. A small p means that chance is a poor explanation.",
    "q": "p, allowing for how many words were tested. Of the words with q under 0.05, about 5% at "
    "most are false alarms. Those words are the findings.",
    "unit": "A piece of text that is taken as independent of the others, such as a file.",
    "neighbours": "Words that the group uses in similar surroundings.",
    "contexts": "Words found near it more in this group than in the others. 21:23 means that 21 of "
    "its uses here have that word nearby, and 23 of its uses elsewhere.",
}
_TYPICAL = {"typical": "The usual change of words that are about as common."}


class Facts(NamedTuple):
    """What a report needs of a `Comparison`."""

    words: list[Change]
    groups: list[Group]
    settings: dict[str, Any]
    cautions: list[str]
    summary: str
    evidence: Callable[[str], list[Evidence]]


def page(comparison: Facts, ranking: ResultTable, chosen: Sequence[Change]) -> str:
    words, title = comparison.words, f"Word use in {listed((g.name for g in comparison.groups), 4)}"
    findings = [change for change in words if change.q < LEVEL]
    sections = _sections(chosen, [*words[:_EXPLAINED], *findings], comparison.evidence)
    anchors, limit = {word: f"word-{at}" for at, word in enumerate(sections, 1)}, []
    if lacking := sum(change.word not in sections for change in findings):
        limit = [
            f"A report holds {EVIDENCE_BYTES / 1e6:g} MB of evidence, so the last {lacking:,} of "
            f"the {len(findings):,} findings have none in it."
        ]
        warn(f"{limit[0]} Name the words that you want it for.")
    rows = _fitted(ranking, len(comparison.groups))
    linked = [
        row | {"word": tag("a", word, href=f"#{anchors[word]}") if word in anchors else word}
        for at, row in enumerate(rows)
        if (word := row["word"]) in anchors or at < _RANKED
    ]
    csv = b64encode(csv_text(ranking.flat_rows()).encode(errors="replace")).decode()
    download = {"href": f"data:text/csv;base64,{csv}", "download": "changes.csv"}
    settings = [
        {"setting": k, "value": _setting(v)}
        for k, v in comparison.settings.items()
        if v not in (None, False, []) or k == "seed"
    ]
    terms = _TERMS | (_TYPICAL if "typical" in rows[0] else {})
    body = (
        tag("h1", title),
        tag("p", comparison.summary),
        (tag("p", caution, class_="caution") for caution in comparison.cautions),
        _scrolling("Groups", comparison.groups),
        _figures(words),
        tag("h2", "How to read it"),
        tag("dl", ([tag("dt", term), tag("dd", meaning)] for term, meaning in terms.items())),
        tag("h2", "Ranking"),
        _search(rows, anchors, bool(comparison.settings.get("stem"))),
        tag("p", tag("a", f"All {plural(len(words), 'word')} as CSV", **download)),
        _scrolling("Ranking", linked),
        tag("h2", "Evidence"),
        tag("p", "The lines are chosen to show the difference, and are not a random sample."),
        (tag("p", each, class_="caution") for each in limit),
        sections.values(),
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


def _sections(
    chosen: Sequence[Change], ranked: Sequence[Change], evidence: Callable[[str], list[Evidence]]
) -> dict[str, Markup]:
    """The evidence for every chosen word, and for the ranked ones until there is no more room."""
    sections: dict[str, Markup] = {}
    named, size = len({change.word for change in chosen}), 0
    for change in {each.word: each for each in [*chosen, *ranked]}.values():
        found = evidence(change.word)
        if len(sections) >= named + _IN_FULL:
            found = [
                each._replace(
                    neighbours=each.neighbours[:5], contexts=each.contexts[:5], lines=each.lines[:1]
                )
                for each in found
            ]
        section = _word(change, found, f"word-{len(sections) + 1}")
        size += len(section.encode(errors="replace"))
        if size > EVIDENCE_BYTES and len(sections) >= named:
            break
        sections[change.word] = section
    return sections


def _fitted(ranking: ResultTable, groups: int) -> list[dict[str, Any]]:
    """Without empty columns. If a page has no room for a column for each group, they share one."""
    rows, names = ranking.flat_rows(), [column.name for column in ranking.columns()]
    if len(names) <= _COLUMNS:
        return [{name: row[name] for name in names} for row in rows]
    figures, seen = names[:-groups], names[-groups:]
    return [
        {name: row[name] for name in figures}
        | {"uses in each group": "; ".join(f"{row[name]:,}" for name in seen)}
        for row in rows
    ]


def _search(rows: list[dict[str, Any]], anchors: dict[str, str], stems: bool) -> Markup:
    """The script shows it, and looks a word up among the cells of every row."""
    columns = (column.cells for column in ResultTable("words", rows).columns())
    cells = list(zip((anchors.get(row["word"], "") for row in rows), *columns, strict=True))
    # Without a "<", no word can end the element.
    data = json.dumps(cells, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c")
    names = "rank", *(name.replace("_", " ") for name in rows[0])
    found = tag("table", tag("thead", tag("tr", (tag("th", name) for name in names))), tag("tbody"))
    return tag(
        "div",
        tag("label", f"Find any of the {plural(len(rows), 'word')} ", tag("input", type="search")),
        tag("p", role="status"),
        _scrolling("Words found", found),
        tag("script", Markup(data), type="application/json"),
        id="search",
        class_="stems" if stems else "words",
        hidden="",
    )


def _word(change: Change, evidence: list[Evidence], anchor: str) -> Markup:
    figures = f"{change.verdict}: change {change.change:.3f}, p {change.p:.2g}, q {change.q:.2g}"
    return tag(
        "section",
        tag("h3", change.word, " ", tag("small", figures), id=anchor),
        [charts.trajectory(change.trajectory)] if change.trajectory else [],
        tag("div", map(_group, evidence), class_="side"),
    )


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
