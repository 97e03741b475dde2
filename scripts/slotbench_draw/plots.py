"""Turns one chart's data into PNG and SVG images."""

import io
import warnings
from typing import NamedTuple

import matplotlib.style
from matplotlib.figure import Figure

from . import curves, dots, trends
from .canvas import SETTINGS
from .data import Chart
from .styles import DARK, Styles, in_order

_PNG_DPI = 168

# CSS that gives an SVG plot a dark theme. matplotlib writes each colour into a style
# attribute, so the rules select elements by that attribute.
_DARK_RULES = "@media (prefers-color-scheme: dark) {%s}" % " ".join(
    f'[style*="{part}: {light}"] {{{part}: {dark} !important}}'
    for light, dark in DARK.items() for part in ("fill", "stroke"))


class Images(NamedTuple):
    png: bytes
    svg: bytes


def figure_of(chart: Chart, styles: Styles) -> Figure:
    if chart["kind"] == "trends":
        return trends.draw(chart, styles)
    if chart["kind"] == "dots":
        return dots.draw(chart, styles)
    if chart["kind"] == "passes":
        styles = in_order(curve["variant"] for curve in chart["curves"])
    return curves.draw(chart, styles)


def draw(chart: Chart, styles: Styles) -> Images:
    png, svg = io.BytesIO(), io.BytesIO()
    with (matplotlib.style.context(["default", SETTINGS]),
          warnings.catch_warnings()):
        # A letter that matplotlib's font lacks is still text in the SVG, so the
        # browser can show it.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = figure_of(chart, styles)
        figure.savefig(png, format="png", dpi=_PNG_DPI)
        figure.savefig(svg, format="svg", metadata={"Date": None})
    return Images(png.getvalue(), svg.getvalue().replace(
        b"</style>", _DARK_RULES.encode() + b"</style>", 1))
