"""Plots, as Matplotlib figures. They need the `plot` extra, and no display.

To draw on a figure of your own, give `ax`: one Axes, or a list with one for each panel.
"""

from firth.errors import missing

try:
    from firth.plot.estimates import error_bars, trend, two_axes
    from firth.plot.groups import fitted, keyness, nearness, rates
    from firth.plot.models import axis, cost, heat_map, spectrum, word_map
except ImportError as error:
    raise missing("matplotlib", "A plot") from error

__all__ = [
    "axis",
    "cost",
    "error_bars",
    "fitted",
    "heat_map",
    "keyness",
    "nearness",
    "rates",
    "spectrum",
    "trend",
    "two_axes",
    "word_map",
]
