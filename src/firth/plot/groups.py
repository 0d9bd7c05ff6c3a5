"""Plots of what sets groups apart: rates, key words, near words, and leans along a covariate."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from firth.errors import InputError, listed
from firth.models.pictures import shortened
from firth.plot.estimates import _among, _axis_label, _Bar, _forest, _names, _styles
from firth.plot.figures import BLUE, GREY, Canvas, Given, mark_times
from firth.settings import check_choice
from firth.studies.corpus.groups import Group
from firth.studies.frequency.keyness import Keyness
from firth.studies.frequency.rates import Rates
from firth.studies.measure.result import Measurement
from firth.studies.significance import LEVEL

_MOST_PANELS = 12
_NEARNESS = "similarities", "contrasts", "neighbours"
# An interval that runs further than this many times the largest rate is cut off.
_FURTHEST = 2.5


def rates(result: Rates, *, ax: Given = None) -> Figure:
    """Words' uses per million tokens: along time with a panel for each word, or else by group."""
    if not isinstance(result, Rates):
        raise InputError("This plot draws the result of Study.rates.")
    label, top = "Uses per million tokens", _FURTHEST * max(each.rate for each in result.rates)
    words = {word: list(own) for word, own in groupby(result.rates, lambda each: each.word)}
    if result.times is None or len(result.groups) < 3:
        one = len(words) == 1
        bars = [_Bar(*((r.group, "") if one else r[:2]), *r[2:5]) for r in result.rates]
        named = f"{label}: {shortened(result.rates[0].word, 30)}" if one else label
        (axes,) = (canvas := _forest(bars, named, False, ax)).panels
        axes.set_xlim(0, min(axes.get_xlim()[1], top or np.inf))
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
        return canvas.figure
    canvas = _panels(list(words), ax)
    for axes, own in zip(canvas.panels, words.values(), strict=True):
        middle, low, high = np.array([each[2:5] for each in own], float).T
        axes.vlines(result.times, low, high, color=BLUE, linewidth=1, alpha=0.6)
        axes.plot(result.times, middle, "o-", color=BLUE, markersize=3.5, linewidth=1.3)
        axes.set_ylim(0, limit := min(axes.get_ylim()[1], _FURTHEST * middle.max() or np.inf))
        cut = np.array(result.times)[high > limit]
        axes.plot(cut, 0 * cut + limit, "^", color=BLUE, alpha=0.6, markersize=4, clip_on=False)
        axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
        mark_times(axes, result.holds_dates())
    canvas.label(str(result.settings["by"]), label, "Bars are 95% intervals.")
    return canvas.figure


def keyness(result: Keyness, n: int = 12, *, ax: Given = None) -> Figure:
    """Each group's first n words, with their log ratios. Those that are no finding are hollow."""
    if not isinstance(result, Keyness):
        raise InputError("This plot draws the result of keyness.")
    rows = [(e.group, e.word, e.log_ratio, e.low, e.high, e.q, e.group) for e in result.first(n)]
    label = "Log ratio of typical rates (1 is twice as often as in the other groups)"
    return _ranked(rows, result.groups, label, ax)


def nearness(
    result: Measurement,
    table: str | None = None,
    words: str | Iterable[str] | None = None,
    *,
    ax: Given = None,
) -> Figure:
    """The table "similarities", "contrasts" or "neighbours": by default the first there is."""
    if not isinstance(result, Measurement):
        raise InputError("This plot draws the result of measure.")
    table = table or next((name for name in _NEARNESS if getattr(result, name)), _NEARNESS[-1])
    if not (rows := getattr(result, check_choice("The table", table, _NEARNESS))):
        raise InputError(f"The result has no {table}. Give --near or --neighbours.")
    names = _among(words or [row.word for row in rows], [row.word for row in rows])
    rows = [row for row in rows if row.word in names]
    label = f"{'Mean' if result.settings['raw'] else 'Net mean'} cosine of the uses"
    if table == "similarities":
        bars = [_Bar._make([f"{r.word} and {r.other}", r.group, *r[3:6], r.gap]) for r in rows]
        return _forest(bars, label, result.times is not None, ax).figure
    if table == "neighbours":
        known = (row for row in rows if not row.gap)
        titled = [(f"{r.word} in {r.group}", *r[2:6], None, r.group) for r in known]
        return _ranked(titled, result.groups, label, ax)
    title = "{0.word}: nearer in {0.group} than in {0.versus}"
    titled = [(title.format(r), r.other, *r[4:7], r.q, r.group) for r in rows]
    return _ranked(titled, result.groups, f"Difference of the {label.lower()}", ax)


def fitted(
    result: Measurement,
    words: str | Iterable[str] | None = None,
    covariate: str | None = None,
    *,
    ax: Given = None,
) -> Figure:
    """Fitted leans along a numeric covariate, by default the first, with a line for each group."""
    if not isinstance(result, Measurement):
        raise InputError("This plot draws the result of measure.")
    numeric = list(
        dict.fromkeys(f.covariate for f in result.fitted if not isinstance(f.value, str))
    )
    if not numeric or covariate not in (None, *numeric):
        raise InputError(
            f"This plot needs a numeric covariate. The formula has: {listed(numeric) or 'none'}."
        )
    covariate, names = covariate or numeric[0], _names(result, result.fitted, words)
    rows = [row for row in result.fitted if row.covariate == covariate]
    groups = list(dict.fromkeys(row.group for row in rows))
    canvas, styles = _panels(list(names.values()), ax), _styles(len(groups), False)
    every = canvas.panels
    for axes in every[1:]:
        axes.sharey(every[0])
    for axes, word in zip(every, names, strict=True):
        axes.axhline(0, color=GREY, linewidth=0.7)
        for group, style in zip(groups, styles, strict=True):
            own = [(row.value, *row[4:7]) for row in rows if (row.word, row.group) == (word, group)]
            values, middle, low, high = np.array(own, float).T
            axes.fill_between(values, low, high, color=style["color"], alpha=0.16, linewidth=0)
            line: dict[str, Any] = {"linestyle": "-", "markevery": 5, "linewidth": 1.4}
            axes.plot(values, middle, **style | line)
        mark_times(axes, result.holds_dates(covariate))
    canvas.label(covariate, _axis_label(result, 10, "fitted "), "Bands are 95% intervals.")
    canvas.legend(list(map(str, groups)), styles)
    return canvas.figure


def _panels(titles: Sequence[str], ax: Given, height: float = 2.9) -> Canvas:
    if not 0 < len(titles) <= _MOST_PANELS:
        raise InputError(
            f"This plot takes 1 to {_MOST_PANELS} panels, and would have {len(titles)}."
        )
    across = min(len(titles), 2 if len(titles) == 4 else 3)
    down = -(-len(titles) // across)
    canvas = Canvas(ax, (max(3.2 * across + 0.6, 6), height * down + 1.3), len(titles), across)
    for axes, title in zip(canvas.panels, titles, strict=True):
        axes.set_title(shortened(title, 42), size=10, loc="left", parse_math=False)
        axes.tick_params(labelsize=9)
    return canvas


def _ranked(
    rows: Sequence[tuple[Any, ...]], groups: Sequence[Group], label: str, ax: Given
) -> Figure:
    """A row has its panel's title, a word, its estimate and interval, any q, and its group."""
    panels = {title: list(own) for title, own in groupby(rows, lambda row: row[0])}
    canvas = _panels(list(panels), ax, 0.2 * max(map(len, panels.values()), default=0))
    figures = np.array([row[2:5] for row in rows], float)
    far = _FURTHEST * np.abs(figures[:, 0]).max() or 1
    limits = max(min(np.nanmin(figures), 0), -far / 2), min(np.nanmax(figures), far)
    colours = {g.name: s["color"] for g, s in zip(groups, _styles(len(groups), False), strict=True)}
    for axes, own in zip(canvas.panels, panels.values(), strict=True):
        axes.axvline(0, color=GREY, linewidth=0.8)
        for y, (_, _, estimate, low, high, q, group) in enumerate(own):
            ends, colour = np.array([low, high], float), colours[group]
            axes.plot(ends.clip(*limits), [y, y], color=colour, linewidth=1.2)
            for end, limit, arrow in zip(ends * [-1, 1], limits, "<>", strict=True):
                if end > abs(limit):
                    axes.plot(limit, y, arrow, color=colour, markersize=4)
            face = "white" if q is not None and q >= LEVEL else colour
            axes.plot(estimate, y, "o", color=colour, markerfacecolor=face, markersize=5)
        axes.set_yticks(range(len(own)), [shortened(row[1], 24) for row in own], parse_math=False)
        axes.set(
            xlim=np.add(limits, np.ptp(limits) * np.array([-0.03, 0.03])),
            ylim=(len(own) - 0.4, -0.6),
        )
        axes.tick_params(axis="y", length=0)
        axes.spines["left"].set_visible(False)
    doubtful = any(row[5] is not None and row[5] >= LEVEL for row in rows)
    note = (
        "Bars are 95% intervals."
        + " A hollow point could be chance (q of 0.05 or more)." * doubtful
    )
    canvas.label(label, note=note)
    return canvas.figure
