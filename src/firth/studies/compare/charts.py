"""The report's plots, as SVG, so that it needs no plotting package and no script."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from firth.models.pictures import shortened
from firth.results.markup import Markup, tag
from firth.studies.compare.change import CHANGED, Change

_WIDTH, _LEFT, _RIGHT, _TOP, _BELOW = 520, 56, 490, 24, 44
_NAMED = 12


class _Frame:
    """Scales data onto a plot, which has a rule at each round level."""

    def __init__(self, across: tuple[float, float], values: Sequence[float], height: int = 330):
        self._across, self._height, self._bottom = across, height, height - _BELOW
        self._low, self._high = min(*values, 0), max(*values, 1e-3) * 1.08

    def x(self, value: float) -> float:
        low, high = self._across
        return round(_LEFT + (_RIGHT - _LEFT) * (value - low) / (high - low))

    def y(self, value: float) -> float:
        low, high = self._low, self._high
        return round(self._bottom - (self._bottom - _TOP) * (value - low) / (high - low))

    def svg(self, across: str, up: str, ticks: dict[float, str], *marks: Any) -> Markup:
        rough = (self._high - self._low) / 6
        power = 10 ** math.floor(math.log10(rough))
        step = next(times * power for times in (1, 2, 5, 10) if times * power >= rough)
        first, last = math.ceil(self._low / step), int(self._high / step)
        levels = [at * step for at in range(first, last + 1)]
        return tag(
            "svg",
            (tag("path", class_="rule", d=f"M{_LEFT} {self.y(at)}H{_RIGHT}") for at in levels),
            (_text(f"{at:,g}", _LEFT - 6, self.y(at) + 4, "end") for at in levels),
            (_text(text, self.x(at), self._bottom + 18, "middle") for at, text in ticks.items()),
            _text(across, (_LEFT + _RIGHT) / 2, self._height - 6, "middle"),
            _text(up, 4, 13, "start"),
            marks,
            viewBox=f"0 0 {_WIDTH} {self._height}",
            role="img",
            aria_label=f"{up} against {across}",
        )


def scatter(changes: Sequence[Change]) -> Markup:
    """The words that changed must come first."""
    sizes = [math.log10(sum(change.frequencies.values())) for change in changes]
    low, high = min(sizes) - 0.1, max(sizes) + 0.1
    frame = _Frame((low, high), [change.change for change in changes])
    points = [(frame.x(at), frame.y(c.change)) for at, c in zip(sizes, changes, strict=True)]
    found = sum(change.verdict == CHANGED for change in changes)
    names: list[Markup] = []
    taken: list[tuple[float, float]] = []
    for change, (x, y) in zip(changes[: min(found, _NAMED)], points, strict=False):
        if all(abs(x - a) > 80 or abs(y - b) > 13 for a, b in taken):
            taken.append((x, y))
            side = (x + 6, y + 4, "start") if x < _RIGHT - 90 else (x - 6, y + 4, "end")
            names.append(_text(shortened(change.word), *side, class_="name"))
    steps = (1,) if high - low > 2 else (1, 2, 5)
    rounds = (step * 10**power for power in range(12) for step in steps)
    ticks = {math.log10(at): f"{at:,}" for at in rounds if low <= math.log10(at) <= high}
    dots = _dots(points[found:], "dots"), _dots(points[:found], "dots found")
    return frame.svg("frequency", "change", ticks, dots, names)


def histogram(changes: Sequence[Change]) -> Markup:
    counts = np.histogram([change.p for change in changes], 20, (0, 1))[0].tolist()
    frame = _Frame((0, 1), counts)
    floor = frame.y(0)
    bars = "".join(
        f"M{frame.x(at / 20) + 1} {floor}V{frame.y(count)}H{frame.x((at + 1) / 20)}V{floor}"
        for at, count in enumerate(counts)
    )
    chance = tag("path", class_="chance", d=f"M{_LEFT} {frame.y(len(changes) / 20)}H{_RIGHT}")
    ticks = {at / 4: f"{at / 4:g}" for at in range(5)}
    return frame.svg("p", "words", ticks, tag("path", class_="bars", d=bars), chance)


def trajectory(steps: dict[str, float | None]) -> Markup:
    known = {at: value for at, value in enumerate(steps.values()) if value is not None}
    frame = _Frame((-0.3, len(steps) - 0.7), list(known.values()), 170)
    points = [(frame.x(at), frame.y(value)) for at, value in known.items()]
    moves = ("L" if at - 1 in known else "M" for at in known)
    path = "".join(f"{move}{x} {y}" for move, (x, y) in zip(moves, points, strict=True))
    gaps = [
        _text("\u00d7", frame.x(at), frame.y(0) + 4, "middle", class_="gap")
        for at in range(len(steps))
        if at not in known
    ]
    names = [shortened(name) for name in steps]
    every = math.ceil(len(names) * 8 * (max(map(len, names)) + 1) / (_RIGHT - _LEFT))
    ticks: dict[float, str] = dict(list(enumerate(names))[::every])
    across = "group (\u00d7: too few uses to compare)" if gaps else "group"
    marks = tag("path", class_="line", d=path), _dots(points, "dots found"), gaps
    return frame.svg(across, f"change since {names[min(known)]}", ticks, marks)


def _dots(points: Sequence[tuple[float, float]], kind: str) -> Markup:
    return tag("path", class_=kind, d="".join(f"M{x} {y}h0" for x, y in dict.fromkeys(points)))


def _text(text: str, x: float, y: float, anchor: str, **more: str) -> Markup:
    return tag("text", text, x=x, y=y, text_anchor=anchor, **more)
