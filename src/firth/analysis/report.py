"""A comparison as one HTML file, with no script and nothing to fetch."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from firth.analysis import charts
from firth.analysis.change import LEVEL, Change
from firth.analysis.evidence import Evidence
from firth.analysis.groups import Group
from firth.data.markup import Markup, join, table, tag
from firth.errors import listed, plural
from firth.version import __version__

_RANKED, _EXPLAINED = 50, 15
_READING = (
    "Change is the squared distance between the word's mean contexts in the groups, less what "
    "chance would give; 0 is none. p is how often shuffling the units gives a difference as large. "
    "Among the words with q under a level, about that share at most are false alarms. A change "
    "of contexts may be one of meaning, but also of topic, genre or style: read the evidence."
)


class Facts(NamedTuple):
    words: list[Change]
    groups: list[Group]
    settings: dict[str, Any]
    cautions: list[str]
    summary: str


def page(
    comparison: Facts, chosen: Sequence[Change], evidence: Callable[[str], list[Evidence]], csv: str
) -> str:
    words, title = comparison.words, f"Word use in {listed((g.name for g in comparison.groups), 4)}"
    explained = {change.word: change for change in [*chosen, *words[:_EXPLAINED]]}
    anchors = {word: f"word-{number}" for number, word in enumerate(explained, 1)}
    ranking = [
        change._columns()
        | (
            {"word": tag("a", change.word, href=f"#{anchors[change.word]}")}
            if change.word in anchors
            else {}
        )
        for change in words[:_RANKED]
    ]
    data = "data:text/csv;base64," + b64encode(csv.encode(errors="replace")).decode()
    settings = [
        {"setting": k, "value": _setting(v)}
        for k, v in comparison.settings.items()
        if v not in (None, False, []) or k == "seed"
    ]
    head = (
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag(
            "meta",
            http_equiv="Content-Security-Policy",
            content="default-src 'none'; style-src 'unsafe-inline'",
        ),
        tag("title", title),
        tag("style", Markup(Path(__file__).with_suffix(".css").read_text(encoding="utf-8"))),
    )
    body = (
        tag("h1", title),
        tag("p", comparison.summary),
        (tag("p", caution, class_="caution") for caution in comparison.cautions),
        _scrolling(table([group._asdict() for group in comparison.groups])),
        tag(
            "div",
            _figure(
                charts.scatter(words, LEVEL),
                f"Each dot is a word. The orange ones have q under {LEVEL}.",
            ),
            _figure(
                charts.histogram(words),
                "Had nothing changed, the bars would lie near the dashed line.",
            ),
            class_="side",
        ),
        tag("h2", "Ranking"),
        tag("p", _READING),
        _scrolling(table(ranking, p=".2g", q=".2g")),
        tag(
            "p",
            tag("a", f"All {plural(len(words), 'word')} as CSV", href=data, download="changes.csv"),
        ),
        tag("h2", "Evidence"),
        tag(
            "p",
            "Beside a context are the uses that have it: in this group, and in the others. "
            "The lines are chosen to show the difference, and are not a random sample.",
        ),
        (_word(change, evidence(word), anchors[word]) for word, change in explained.items()),
        tag("h2", "Settings"),
        _scrolling(table([*settings, {"setting": "Firth", "value": __version__}])),
    )
    return "<!doctype html>\n" + tag("html", tag("head", head), tag("body", body), lang="en")


def _word(change: Change, evidence: list[Evidence], anchor: str) -> Markup:
    figures = f"change {change.change:.3f}, p {change.p:.2g}, q {change.q:.2g}"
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
        (
            tag(
                "p",
                line.left,
                " ",
                tag("b", line.word),
                " ",
                line.right,
                " ",
                tag("small", f"[{line.id}]"),
                class_="quote",
                dir="auto",
            )
            for line in evidence.lines
        ),
    )


def _setting(value: object) -> str:
    return listed(value, 30) if isinstance(value, list) else str(value)


def _figure(plot: Markup, caption: str) -> Markup:
    return tag("figure", plot, tag("figcaption", caption))


def _scrolling(content: Markup) -> Markup:
    return tag("div", content, class_="scroll")
