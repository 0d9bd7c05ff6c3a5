"""Plots of estimates with their 95% intervals."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from firth.data.vocabulary import distinct_words
from firth.engines.arrays import Array
from firth.errors import InputError, listed
from firth.models.pictures import shortened, spread_labels
from firth.plot.figures import BLUE, GREY, ORANGE, SOFT, Canvas, Given, mark_times
from firth.studies.corpus.targets import WHOLE_DOCUMENTS
from firth.studies.measure.result import Measurement
from firth.studies.measure.rows import Lean
from firth.studies.regress.result import Regression
from firth.studies.stability import Stability

_MOST_ROWS, _MOST_PANELS = 100, 60
# Okabe and Ito's colours, and shapes too, so that groups differ in grey print.
_COLOURS = BLUE, ORANGE, "#009e73", "#cc79a7", "#e69f00", "#000000", "#56b4e9"
_SHAPES = "osD^vPX*"
# More words than this on two axes get a panel each.
_MOST_TOGETHER = 2
# A plot reaches past its estimates by at most this many usual intervals, or by their own range.
_REACH = 1.5


class _Bar(NamedTuple):
    row: str
    series: str
    estimate: float | None
    low: float | None
    high: float | None
    gap: str | None = None


def error_bars(
    result: Measurement | Regression | Stability,
    words: str | Iterable[str] | None = None,
    *,
    ax: Given = None,
) -> Figure:
    """Estimates with their intervals: leans by group, effects by term, or resampled cosines."""
    ordered = False
    if isinstance(result, Measurement) and result.fitted:
        shown = _names(result, result.fitted, words)
        points = [f for f in result.fitted if isinstance(f.value, str) and f.word in shown]
        bars = [_Bar(shown[f.word], f"{f.covariate}: {f.value}", *f[4:7], f.gap) for f in points]
        label = _axis_label(result, 18, "fitted ")
        if len(shown) == 1:
            bars = [bar._replace(row=f"{bar.row}, {bar.series}", series="") for bar in bars]
        if not bars:
            raise InputError("This formula has no categories. Draw it with --style=fitted.")
    elif isinstance(result, Measurement):
        series, label = _series(result, words), _axis_label(result)
        bars = [_Bar(name, *s[1:5], s.gap) for name, leans in series.items() for s in leans]
        ordered = result.times is not None
        if list(series) == [WHOLE_DOCUMENTS]:
            bars = [bar._replace(row=bar.series, series="") for bar in bars]
    elif isinstance(result, Regression):
        bars = [_Bar(e.word, f"{e.term}, {e.meaning}", *e[3:6], e.gap) for e in result.effects]
        label = f"Size of the {'net ' * _is_net(result)}effect (squared distance, less noise)"
    elif isinstance(result, Stability):
        found = [*result.cosines, *result.scores]
        bars = [_Bar(", ".join(filter(None, each[:2])), "", *each[2:5]) for each in found]
        kinds = {"cosine": result.cosines, "axis score": result.scores}
        label = " or ".join(kind for kind in kinds if kinds[kind])
        if not found:
            bars = [
                _Bar(f"{n.query}, {n.word}", "", n.share, None, None) for n in result.neighbours
            ]
            label = "share of resamples in which the neighbour stays"
        label = label.capitalize()
    else:
        raise InputError("error_bars draws the result of measure, regress or stability.")
    if words is not None and not isinstance(result, Measurement):
        names = _among(words, [bar.row for bar in bars])
        bars = [bar for bar in bars if bar.row in names]
    return _forest(bars, label, ordered, ax).figure


def trend(
    result: Measurement, words: str | Iterable[str] | None = None, *, ax: Given = None
) -> Figure:
    """Leans from group to group, with a panel for each word. The line breaks at a gap."""
    series, names = _series(result, words), [group.name for group in result.groups]
    times = result.times
    places = np.array(times or range(len(names)), float)
    canvas, across = _multiples(len(series), 2, ax)
    figures = {name: _figures(leans) for name, leans in series.items()}
    low, high = _limits(np.hstack(list(figures.values())))
    for at, (axes, name) in enumerate(zip(canvas.panels, series, strict=True)):
        middle, lower, upper = figures[name]
        axes.axhline(0, color=GREY, linewidth=0.7)
        axes.vlines(places, lower.clip(low), upper.clip(None, high), color=BLUE, lw=1, alpha=0.7)
        for cut, limit, arrow in ((lower < low, low, "v"), (upper > high, high, "^")):
            if cut.any():
                axes.plot(places[cut], 0 * places[cut] + limit, arrow, color=BLUE, alpha=0.7, ms=4)
        axes.plot(places, middle, "o-", color=BLUE, markersize=3.5, linewidth=1.2)
        gaps = places[np.isnan(middle)]
        axes.plot(
            gaps, 0 * gaps + 0.04, "x", color=SOFT, ms=4, transform=axes.get_xaxis_transform()
        )
        axes.set_title(name, size=10, loc="left", parse_math=False)
        axes.set_ylim(low - 0.12 * (high - low), high + 0.04 * (high - low) + 1e-9)
        axes.tick_params(labelsize=8, labelleft=ax is not None or at % across == 0)
        axes.yaxis.set_major_locator(MaxNLocator(5))
        if times is None:
            labels = list(map(shortened, names))
            axes.set_xticks(places, labels, rotation=30, ha="right", parse_math=False)
        else:
            mark_times(axes, result.holds_dates())
    gapped = any(lean.gap for leans in series.values() for lean in leans)
    note = "Bars are 95% intervals." + (" A cross marks too little text." if gapped else "")
    canvas.label("", _axis_label(result, 14 if len(series) <= across else 24), note)
    return canvas.figure


def two_axes(
    result: Measurement, words: str | Iterable[str] | None = None, *, ax: Given = None
) -> Figure:
    """Each word in each group on two axes, with both intervals. A line joins a word's groups.

    More than two words get a panel each, unless `ax` is a single Axes.
    """
    if not isinstance(result, Measurement) or result.second is None:
        raise InputError("This plot needs a second axis. Give --second-low and --second-high.")
    first, second = (
        {name: _figures(leans) for name, leans in _series(each, words).items()}
        for each in (result, result.second)
    )
    styles = _styles(len(result.groups), result.times is not None)
    together = isinstance(ax, Axes) or (ax is None and len(first) <= _MOST_TOGETHER)
    canvas, across = (Canvas(ax, (6.8, 5.6)), 1) if together else _multiples(len(first), 2.4, ax)
    limits = np.array([_limits(np.hstack(list(each.values()))) for each in (first, second)])
    limits += np.ptp(limits, axis=1, keepdims=True) * np.array([-0.06, 0.06])
    ends, gaps = {}, 0
    for name, axes in zip(first, cycle(canvas.panels)):
        xs, ys = first[name].T, second[name].T
        axes.plot(xs[:, 0], ys[:, 0], color=GREY, linewidth=0.9)
        for x, y, style in zip(xs, ys, styles, strict=True):
            axes.plot(x[1:], y[[0, 0]], x[[0, 0]], y[1:], color=style["color"], lw=0.7, alpha=0.45)
            axes.plot(x[0], y[0], zorder=3, **style)
            if np.isnan(x[0]):
                gaps += 1
            else:
                ends[name] = x[0], y[0]
        if not together:
            axes.set_title(name, size=10, loc="left", parse_math=False)
    for at, axes in enumerate(canvas.panels):
        axes.axhline(0, color=GREY, linewidth=0.6, linestyle=":")
        axes.axvline(0, color=GREY, linewidth=0.6, linestyle=":")
        axes.set(xlim=limits[0], ylim=limits[1])
        axes.locator_params(nbins=4)
        axes.tick_params(labelsize=8, labelleft=ax is not None or at % across == 0)
    if together:
        _label_points(canvas.panels[0], ends)
    note = f"Bars are 95% intervals. The axes are {result.angle:.0f}\u00b0 apart."
    note += f" Points with too little text are left out: {gaps}." if gaps else ""
    canvas.label(_axis_label(result), _axis_label(result.second), note)
    canvas.legend([group.name for group in result.groups], styles)
    return canvas.figure


def _multiples(panels: int, height: float, ax: Given) -> tuple[Canvas, int]:
    """Small panels of this height, and how many stand side by side."""
    if panels > _MOST_PANELS:
        raise InputError(f"This plot takes {_MOST_PANELS} words at most.")
    across = min(panels, 2 if panels == 4 else 3 if panels <= 15 else 5)
    size = max(2.5 * across + 0.7, 5.6), max(height * -(-panels // across) + 1.1, 4)
    return Canvas(ax, size, panels, across), across


def _figures(leans: Sequence[Lean]) -> Array:
    """A row of estimates, and one of each end of their intervals. A gap is NaN."""
    return np.array([lean[2:5] for lean in leans], float).T


def _limits(figures: Array) -> tuple[float, float]:
    """They hold every estimate, but not an interval that would flatten all the others."""
    middle, lower, upper = figures[:, np.isfinite(figures).all(axis=0)]
    if not len(middle):
        return -0.1, 0.1
    reach = _REACH * np.quantile(upper - lower, 0.5, method="lower")
    reach = max(reach, np.ptp(middle))
    return max(lower.min(), middle.min() - reach), min(upper.max(), middle.max() + reach) + 1e-9


def _forest(bars: list[_Bar], label: str, ordered: bool, ax: Given) -> Canvas:
    rows, series = (distinct_words(str(bar[at]) for bar in bars) for at in (0, 1))
    if len(rows) > _MOST_ROWS:
        raise InputError(f"A plot of error bars takes {_MOST_ROWS} words at most.")
    height = 1.3 + len(rows) * (0.14 + 0.13 * len(series)) + 0.2 * (len(series) // 4)
    (axes,) = (canvas := Canvas(ax, (6.5, min(height, 100)))).panels
    styles, step = _styles(len(series), ordered), 1 / (len(series) + 1)
    axes.axvline(0, color=GREY, linewidth=0.8)
    for bar in bars:
        at = series.index(bar.series)
        y, style = rows.index(bar.row) - 0.5 + (at + 1) * step, styles[at]
        if bar.estimate is None:
            where = {"transform": axes.get_yaxis_transform(), "color": style["color"]}
            axes.text(0.01, y, str(bar.gap), size=7, va="center", style="italic", **where)
            continue
        axes.plot(np.array([bar.low, bar.high], float), [y, y], color=style["color"], linewidth=1.2)
        axes.plot(bar.estimate, y, **style)
    for row in range(0, len(rows), 2):
        axes.axhspan(row - 0.5, row + 0.5, color="#f3f5f6", linewidth=0, zorder=0)
    axes.set_yticks(range(len(rows)), [shortened(row, 36) for row in rows], parse_math=False)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    canvas.label(label, note="Bars are 95% intervals." * any(bar.low is not None for bar in bars))
    canvas.legend(series, styles)
    return canvas


def _series(result: Measurement, words: str | Iterable[str] | None) -> dict[str, list[Lean]]:
    """By default, the sets and the words that were named outside them."""
    if not isinstance(result, Measurement):
        raise InputError("This plot draws the result of measure.")
    if not result.scores:
        raise InputError("This plot draws leans by group, so it needs an axis and no formula.")
    shown = _names(result, result.scores, words)
    series: dict[str, list[Lean]] = {}
    for lean in result.scores:
        if (
            lean.word in shown
            if words is not None
            else lean.kind == "set" or lean.word in _own(result)
        ):
            name = shortened(lean.word, 30) + (" (set)" if lean.kind == "set" else "")
            series.setdefault(name, []).append(lean)
    return series


def _own(result: Measurement) -> set[str]:
    """The names of the targets that were given outside sets."""
    typed = result.settings["words"]
    return {WHOLE_DOCUMENTS, *typed, *(each.partition("=")[0].strip() for each in typed)}


def _names(
    result: Measurement, rows: Sequence[Any], words: str | Iterable[str] | None
) -> dict[str, str]:
    """The label of each word or set to draw."""
    usual = [row.word for row in rows if row.kind == "set" or row.word in _own(result)]
    names = usual if words is None else _among(words, [row.word for row in rows])
    return {name: shortened(name, 30) for name in names}


def _among(words: str | Iterable[str], known: list[str]) -> list[str]:
    names = distinct_words(words)
    if not names or not set(names) <= set(known):
        raise InputError(
            f"Choose words among those that were studied: {listed(dict.fromkeys(known))}."
        )
    return names


def _axis_label(result: Measurement, room: int = 24, kind: str = "") -> str:
    """Each pole is named by as many of its words as fit in `room` characters."""

    def named(words: Sequence[str]) -> str:
        fitting = max(sum(len(", ".join(words[: n + 1])) <= room for n in range(len(words[:9]))), 1)
        return shortened(", ".join(words[:fitting]), 24) + ", \u2026" * (len(words) > fitting)

    low, high = (named(pole.words) for pole in result.poles)
    return f"{low}  \u2190  {kind}{'net lean' if _is_net(result) else 'lean'}  \u2192  {high}"


def _is_net(result: Measurement | Regression) -> bool:
    return not result.settings.get("raw", True)


def _styles(size: int, ordered: bool) -> list[dict[str, Any]]:
    """Periods get shades in order, and other groups distinct colours."""
    shaded = size > len(_COLOURS) or (ordered and size > 2)
    colours: Any = colormaps["viridis"](np.linspace(0.85, 0, size)) if shaded else _COLOURS
    return [
        {"color": colours[at], "marker": _SHAPES[at % len(_SHAPES)], "ms": 4.5, "linestyle": ""}
        for at in range(size)
    ]


def _label_points(axes: Axes, points: dict[str, tuple[float, float]]) -> None:
    if not points:
        return
    limits, page = np.array([axes.get_xlim(), axes.get_ylim()]), np.array([44.0, 32.0])
    shares = (np.array([*points.values()]) - limits[:, 0]) / np.ptp(limits, axis=1)
    spots = spread_labels(shares * page, list(points), page) / page
    look = {"ha": "center", "va": "center", "size": 9, "transform": axes.transAxes, "zorder": 4}
    for name, (x, y) in zip(points, spots.tolist(), strict=True):
        box = {"facecolor": "white", "alpha": 0.7, "linewidth": 0, "pad": 0.5}
        axes.text(x, y, name, parse_math=False, bbox=box, **look)  # type: ignore[arg-type]
