"""Lays out what all plots share: the heading, the legend and the axes.

Positions are in points from the top left corner. We set them ourselves, since
matplotlib's automatic layout and legends would each draw the figure once more.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D

from . import text
from .data import Heading
from .styles import BACKGROUND, FOREGROUND, GRID, MUTED, Style, Styles

# A plot is narrow, so that its text can be read on a phone.
WIDTH = 420
MARGIN = 12
RIGHT = WIDTH - MARGIN
HEADING = 42  # The bottom of the title and subtitle.
TOP = 50  # The top of the area in which data is drawn.
LINE = 15
FONT = 10
SMALL = 9
_MARKER = 26  # The width of a marker in the legend, with the gap before it.
_EXPONENT = 34

SETTINGS = {
    "font.size": FONT,
    "text.parse_math": False,  # A user's label with $ in it must not be read as TeX.
    "text.hinting": "no_hinting",
    "svg.fonttype": "none",
    "svg.hashsalt": "slotbench",  # A fixed salt makes the SVG reproducible.
    "figure.facecolor": BACKGROUND,
    "axes.facecolor": "none",
    "axes.edgecolor": MUTED,
    "axes.linewidth": 0.6,
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.axisbelow": True,
    "axes.titley": 1.0,  # This saves matplotlib a search for the title's position.
    "grid.color": GRID,
    "grid.linewidth": 0.7,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelsize": SMALL,
    "ytick.labelsize": SMALL,
    "xtick.major.width": 0.6,
    "ytick.left": False,
    "ytick.major.pad": 1,
}


def marker_properties(style: Style, hollow: bool = False) -> dict[str, Any]:
    """Returns the properties of a Line2D with the markers of `style` and no line."""
    return {
        "linestyle": "none",
        "marker": style.marker,
        "markersize": {"*": 9, "s": 5.2, "D": 4.8}.get(style.marker, 6.2),
        "markerfacecolor": BACKGROUND if hollow else style.colour,
        "markeredgecolor": style.colour,
        "markeredgewidth": 1.1 if hollow else 0.4,
        "clip_on": False,
        "zorder": 3,
    }


class LegendEntry(NamedTuple):
    variant: str
    exponent: str = ""
    hollow: bool = False


def _most_columns(legend: Sequence[LegendEntry]) -> int:
    widest = max((text.width(entry.variant, FONT) + _MARKER
                  + _EXPONENT * bool(entry.exponent) for entry in legend), default=1)
    return max(1, int((RIGHT - MARGIN) / widest))


class Canvas:
    """A figure with its heading at the top and its legend at the bottom. Between them,
    a height of `body` points is left for the data."""

    def __init__(self, heading: Heading, body: float, legend: Sequence[LegendEntry],
                 styles: Styles, note: str = "") -> None:
        self.styles = styles
        rows = math.ceil(len(legend) / _most_columns(legend))
        columns = math.ceil(len(legend) / max(rows, 1))
        self.height = TOP + body + (rows + bool(note)) * LINE + MARGIN
        self.figure = Figure(figsize=(WIDTH / 72, self.height / 72))
        self.points = (Affine2D().translate(0, -self.height)
                       .scale(1 / WIDTH, -1 / self.height)
                       + self.figure.transFigure)

        self.write(MARGIN, 23, heading["title"], size=13, weight="bold")
        self.write(MARGIN, 38, heading["subtitle"], size=SMALL, colour=MUTED)
        pitch = (RIGHT - MARGIN) / max(columns, 1)
        for index, entry in enumerate(legend):
            column, row = divmod(index, rows)
            self._legend_entry(entry, MARGIN + column * pitch,
                               TOP + body + (row + 1) * LINE, pitch)
        self.write(MARGIN, self.height - MARGIN + 1, note, size=SMALL,
                   colour=MUTED)

    def write(self, x: float, y: float, words: str, *, size: float = FONT,
              colour: str = FOREGROUND, weight: str = "normal", align: str = "left",
              room: float = RIGHT - MARGIN) -> None:
        """Writes a line whose baseline is at `y`, shortened to fit `room`."""
        if words:
            self.figure.text(x, y, text.shorten(words, room, size, weight),
                             transform=self.points, fontsize=size, color=colour,
                             fontweight=weight, ha=align, va="baseline")

    def mark(self, x: float, y: float, variant: str, hollow: bool) -> None:
        self.figure.add_artist(Line2D(
            [x], [y], transform=self.points,
            **marker_properties(self.styles[variant], hollow)))

    def axes(self, left: float, top: float, height: float) -> Axes:
        """Adds axes that reach the right margin."""
        axes = self.figure.add_axes(
            (left / WIDTH, 1 - (top + height) / self.height,
             (RIGHT - left) / WIDTH, height / self.height))
        # Fixing the position of the (empty) axis labels saves time, since matplotlib
        # would otherwise measure every tick to choose one.
        axes.xaxis.set_label_coords(0, 0)
        axes.yaxis.set_label_coords(0, 0)
        return axes

    def _legend_entry(self, entry: LegendEntry, x: float, y: float,
                      pitch: float) -> None:
        self.mark(x + 4, y - 3.4, entry.variant, entry.hollow)
        room = pitch - _MARKER - _EXPONENT * bool(entry.exponent)
        self.write(x + 13, y, entry.variant, room=room)
        if entry.exponent:
            power = x + 26 + min(room, text.width(entry.variant, FONT))
            self.write(power, y, "n", colour=MUTED, align="right")
            self.write(power + 0.5, y - 3.2, entry.exponent, size=8.5, colour=MUTED)
