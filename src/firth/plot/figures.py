"""What every plot starts from, and how one is written."""

import io
from datetime import datetime, time
from typing import BinaryIO

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, num2date
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from firth.text.dates import day_at, in_years

BLUE, ORANGE, GREY = "#1f6f8b", "#c2571a", "#9aa5ab"
_FEW_YEARS = 4


class _Figure(Figure):
    """A notebook shows a plain figure only once pyplot has been used."""

    def _repr_png_(self) -> bytes:
        self.savefig(image := io.BytesIO(), format="png")
        return image.getvalue()


def new_figure(
    width: float, height: float, across: int = 1, down: int = 1
) -> tuple[Figure, list[Axes]]:
    figure = _Figure(figsize=(width, height), layout="constrained")
    every = list(figure.subplots(down, across, squeeze=False).flat)
    for axes in every:
        axes.spines[["top", "right"]].set_visible(False)
    return figure, every


def mark_times(axes: Axes, dated: bool) -> None:
    """Tick a horizontal axis of years or numbers. Dates that span few years get months or days."""
    low, high = axes.get_xlim()
    if dated and high - low < _FEW_YEARS:
        ends = (datetime.combine(day_at(end), time()) for end in (low - 1 / 365, high + 1 / 365))
        locator = AutoDateLocator(minticks=3, maxticks=6)  # type: ignore[no-untyped-call]
        ticks = num2date(locator.tick_values(*ends))  # type: ignore[no-untyped-call]
        days = sorted({each.date() for each in ticks})
        pattern = "%b %Y" if all(day.day == 1 for day in days) else "%d %b\n%Y"
        days = [day for day in days if low <= in_years(day) <= high]
        axes.set_xticks(list(map(in_years, days)), [day.strftime(pattern) for day in days])
    else:
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=high - low > 3, steps=[1, 2, 5, 10]))


def write(kind: str, figure: Figure, file: BinaryIO) -> None:
    """With no date or random ids, so that the bytes repeat, and with fonts that journals take."""
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(kind)
    with rc_context({"svg.hashsalt": "firth", "pdf.fonttype": 42}):
        figure.savefig(file, format=kind, dpi=200, metadata=undated)
