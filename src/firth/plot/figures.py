"""What every plot starts from, and how one is written."""

import io
from typing import BinaryIO

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

BLUE, ORANGE, GREY = "#1f6f8b", "#c2571a", "#9aa5ab"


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


def write(kind: str, figure: Figure, file: BinaryIO) -> None:
    """With no date or random ids, so that the bytes repeat, and with fonts that journals take."""
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(kind)
    with rc_context({"svg.hashsalt": "firth", "pdf.fonttype": 42}):
        figure.savefig(file, format=kind, dpi=200, metadata=undated)
