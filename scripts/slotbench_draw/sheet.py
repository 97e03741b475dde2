"""What all plots share: a heading, a key, and their place on the figure.

Positions are in points from the top left corner. They are set outright, since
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
from .styles import INK, MUTED, PAPER, RULE, Style, Styles

# Narrow enough for its text to be read on a phone.
WIDTH = 420
MARGIN = 12
RIGHT = WIDTH - MARGIN
HEADING = 42  # Where the title and subtitle end.
TOP = 50  # Where the body starts.
LINE = 15
FONT = 10
SMALL = 9
_MARKER = 26  # The room in the key for a marker, and the gap before it.
_EXPONENT = 34

SETTINGS = {
    "font.size": FONT,
    "text.parse_math": False,  # A label such as $x^$ is text.
    "text.hinting": "no_hinting",
    "svg.fonttype": "none",
    "svg.hashsalt": "slotbench",  # The same data gives the same bytes.
    "figure.facecolor": PAPER,
    "axes.facecolor": "none",
    "axes.edgecolor": MUTED,
    "axes.linewidth": 0.6,
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.axisbelow": True,
    "axes.titley": 1.0,  # Spares a search for room above the axes.
    "grid.color": RULE,
    "grid.linewidth": 0.7,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelsize": SMALL,
    "ytick.labelsize": SMALL,
    "xtick.major.width": 0.6,
    "ytick.left": False,
    "ytick.major.pad": 1,
}


def marks(style: Style, hollow: bool = False) -> dict[str, Any]:
    """The properties of a Line2D that shows a variant's markers alone."""
    return {
        "linestyle": "none",
        "marker": style.marker,
        "markersize": {"*": 9, "s": 5.2, "D": 4.8}.get(style.marker, 6.2),
        "markerfacecolor": PAPER if hollow else style.colour,
        "markeredgecolor": style.colour,
        "markeredgewidth": 1.1 if hollow else 0.4,
        "clip_on": False,
        "zorder": 3,
    }


class KeyEntry(NamedTuple):
    variant: str
    exponent: str = ""
    hollow: bool = False


def _most_columns(key: Sequence[KeyEntry]) -> int:
    widest = max((text.width(entry.variant, FONT) + _MARKER
                  + _EXPONENT * bool(entry.exponent) for entry in key), default=1)
    return max(1, int((RIGHT - MARGIN) / widest))


class Sheet:
    """A figure with its heading and key drawn, and `body` points between."""

    def __init__(self, heading: Heading, body: float, key: Sequence[KeyEntry],
                 styles: Styles, note: str = "") -> None:
        self.styles = styles
        rows = math.ceil(len(key) / _most_columns(key))
        columns = math.ceil(len(key) / max(rows, 1))
        self.height = TOP + body + (rows + bool(note)) * LINE + MARGIN
        self.figure = Figure(figsize=(WIDTH / 72, self.height / 72))
        self.points = (Affine2D().translate(0, -self.height)
                       .scale(1 / WIDTH, -1 / self.height)
                       + self.figure.transFigure)

        self.write(MARGIN, 23, heading["title"], size=13, weight="bold")
        self.write(MARGIN, 38, heading["subtitle"], size=SMALL, colour=MUTED)
        pitch = (RIGHT - MARGIN) / max(columns, 1)
        for index, entry in enumerate(key):
            column, row = divmod(index, rows)
            self._key_entry(entry, MARGIN + column * pitch,
                            TOP + body + (row + 1) * LINE, pitch)
        self.write(MARGIN, self.height - MARGIN + 1, note, size=SMALL,
                   colour=MUTED)

    def write(self, x: float, y: float, words: str, *, size: float = FONT,
              colour: str = INK, weight: str = "normal", align: str = "left",
              room: float = RIGHT - MARGIN) -> None:
        """Writes a line whose baseline is at `y`, shortened to fit `room`."""
        if words:
            self.figure.text(x, y, text.shorten(words, room, size, weight),
                             transform=self.points, fontsize=size, color=colour,
                             fontweight=weight, ha=align, va="baseline")

    def mark(self, x: float, y: float, variant: str, hollow: bool) -> None:
        self.figure.add_artist(Line2D([x], [y], transform=self.points,
                                      **marks(self.styles[variant], hollow)))

    def axes(self, left: float, top: float, height: float) -> Axes:
        """Adds axes that reach the right margin."""
        axes = self.figure.add_axes(
            (left / WIDTH, 1 - (top + height) / self.height,
             (RIGHT - left) / WIDTH, height / self.height))
        # With a place given, matplotlib does not measure every tick to find
        # one for the (empty) axis labels.
        axes.xaxis.set_label_coords(0, 0)
        axes.yaxis.set_label_coords(0, 0)
        return axes

    def _key_entry(self, entry: KeyEntry, x: float, y: float,
                   pitch: float) -> None:
        self.mark(x + 4, y - 3.4, entry.variant, entry.hollow)
        room = pitch - _MARKER - _EXPONENT * bool(entry.exponent)
        self.write(x + 13, y, entry.variant, room=room)
        if entry.exponent:
            power = x + 26 + min(room, text.width(entry.variant, FONT))
            self.write(power, y, "n", colour=MUTED, align="right")
            self.write(power + 0.5, y - 3.2, entry.exponent, size=8.5, colour=MUTED)
