"""What every plot starts from, and how one is written."""

import io
from collections.abc import Sequence
from datetime import datetime, time
from typing import Any, BinaryIO, cast

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, num2date
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from firth.errors import InputError, plural
from firth.models.pictures import shortened
from firth.text.dates import day_at, in_years

BLUE, ORANGE, GREY, SOFT = "#1f6f8b", "#c2571a", "#9aa5ab", "#5a676e"
_FEW_YEARS = 4

Given = Axes | Sequence[Axes] | None


class _Figure(Figure):
    """A notebook shows a plain figure only once pyplot has been used."""

    def _repr_png_(self) -> bytes:
        self.savefig(image := io.BytesIO(), format="png")
        return image.getvalue()


class Canvas:
    """The panels of one plot: on a figure of its own, or on the axes that a user gives.

    On a user's figure, labels and legends stay with the panels, since it may hold other plots.
    """

    def __init__(self, ax: Given, size: tuple[float, float], panels: int = 1, across: int = 1):
        self._own = ax is None
        if ax is None:
            self.figure: Figure = _Figure(figsize=size, layout="constrained")
            every = list(self.figure.subplots(-(-panels // across), across, squeeze=False).flat)
            for axes in every[panels:]:
                axes.set_axis_off()
        else:
            every = list(np.ravel(cast(Any, ax)))
            if len(every) != panels or not all(isinstance(each, Axes) for each in every):
                raise InputError(
                    f"This plot has {plural(panels, 'panel')}, so `ax` must be "
                    f"{'one Matplotlib Axes' if panels == 1 else f'a list of {panels} Axes'}."
                )
            self.figure = every[0].figure.figure
        self.panels: list[Axes] = every[:panels]
        for axes in self.panels:
            axes.spines[["top", "right"]].set_visible(False)

    def label(self, across: str = "", up: str = "", note: str = "") -> None:
        """Name what all the panels' axes measure. `note` stands below."""
        below = "\n".join(filter(None, [across, note]))
        if not self._own:
            for axes in self.panels:
                axes.set_xlabel(below, size=9, parse_math=False)
                axes.set_ylabel(up, size=9, parse_math=False)
        elif len(self.panels) == 1:
            self.panels[0].set_xlabel(across, size=9, parse_math=False)
            self.panels[0].set_ylabel(up, size=9, parse_math=False)
            self.figure.supxlabel(note, size=8, color=SOFT)
        else:
            self.figure.supxlabel(below, size=9, parse_math=False)
            self.figure.supylabel(up, size=9, parse_math=False)

    def legend(self, names: Sequence[str], styles: Sequence[dict[str, Any]]) -> None:
        if len(names) < 2:
            return
        labels = [shortened(name, 50) for name in names]
        columns = max(min(len(names), 80 // (max(map(len, labels)) + 6)), 1)
        marks = [Line2D([], [], **style) for style in styles]
        look: dict[str, Any] = {"fontsize": 9, "handletextpad": 0.1, "columnspacing": 1}
        if self._own:
            look |= {"loc": "outside upper center", "ncols": columns, "frameon": False}
        holder = self.figure if self._own else self.panels[0]
        for text in holder.legend(marks, labels, **look).get_texts():
            text.set_parse_math(False)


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
