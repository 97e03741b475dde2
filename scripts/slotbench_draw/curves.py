"""Plots a metric against size on log-log axes, with a curve for each variant (a
pass or tool that was measured)."""

import math

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from . import scales, text
from .canvas import (LINE, MARGIN, RIGHT, SMALL, TOP, Canvas, LegendEntry,
                     marker_properties)
from .data import Curve, CurveChart
from .styles import MUTED, SHADE, Style, Styles

# The sizes of the plot's parts, in points.
_LEFT = 54
_PLOT = 210
_X_AXIS = 34


def draw(chart: CurveChart, styles: Styles) -> Figure:
    curves = chart["curves"]
    statuses = sorted({gap["status"] for c in curves for gap in c["gaps"]})
    legend = [LegendEntry(c["variant"], c["exponent"], _skipped_work(c))
              for c in curves]
    hollow = any(entry.hollow for entry in legend)
    canvas = Canvas(chart, _PLOT + _X_AXIS, legend, styles,
                    "Hollow and dashed: did not do the whole job, and has no rank"
                    if hollow else "")

    # Sizes at which a curve has no value are marked in strips above the axes. Strips
    # take their room from the axes, so that plots side by side have the same height.
    strips = len(statuses) * LINE
    axes = canvas.axes(_LEFT, TOP + strips, _PLOT - strips)
    _set_scales(axes, chart)
    canvas.write((_LEFT + RIGHT) / 2, TOP + _PLOT + 28, chart["size_unit"],
                 size=SMALL, colour=MUTED, align="center")
    for curve in reversed(curves):
        if chart["kind"] != "scatter":
            _draw_line(axes, curve, styles[curve["variant"]])
        _draw_points(axes, curve, styles[curve["variant"]])
    for strip, status in enumerate(statuses):
        _draw_strip(canvas, axes, curves, status, TOP + strip * LINE - 2)
    return canvas.figure


def _skipped_work(curve: Curve) -> bool:
    return any(point["skipped_work"] for point in curve["points"])


def _set_scales(axes: Axes, chart: CurveChart) -> None:
    points = [point for curve in chart["curves"] for point in curve["points"]]
    gaps = [gap for curve in chart["curves"] for gap in curve["gaps"]]
    sizes = sorted({p["size"] for p in points} | {g["size"] for g in gaps})
    margin = max((sizes[-1] / sizes[0]) ** 0.06, 1.02)
    axes.set(xscale="log", xlim=(sizes[0] / margin, sizes[-1] * margin),
             yscale="log", ylim=scales.limits(
                 [p["low"] for p in points] + [p["high"] for p in points]))
    ticks = _sizes_to_label(sizes)
    scales.set_ticks(axes.xaxis, ticks, [f"{size:,}" for size in ticks])
    if points:
        scales.set_round_ticks(axes.yaxis, chart["unit"])
    else:
        scales.set_ticks(axes.yaxis, [], [])


def _sizes_to_label(sizes: list[int]) -> list[int]:
    """Returns the sizes to label, largest first, so that no two labels touch."""
    least_ratio = (sizes[-1] / sizes[0]) ** (len(f"{sizes[-1]:,}") / 48)
    ticks = [sizes[-1]]
    for size in reversed(sizes[:-1]):
        if ticks[-1] / size >= least_ratio:
            ticks.append(size)
    return ticks


def _draw_line(axes: Axes, curve: Curve, style: Style) -> None:
    points = curve["points"]
    sizes = [point["size"] for point in points]
    axes.fill_between(sizes, [p["low"] for p in points],
                      [p["high"] for p in points], color=style.colour,
                      alpha=0.18, linewidth=0)
    axes.plot(sizes, [p["median"] for p in points], color=style.colour,
              linewidth=1.5, dashes=(3, 2) if _skipped_work(curve) else ())


def _draw_points(axes: Axes, curve: Curve, style: Style) -> None:
    points = curve["points"]
    for hollow in {point["skipped_work"] for point in points}:
        chosen = [p for p in points if p["skipped_work"] == hollow]
        axes.plot([p["size"] for p in chosen], [p["median"] for p in chosen],
                  **marker_properties(style, hollow))


def _draw_strip(canvas: Canvas, axes: Axes, curves: list[Curve], status: str,
                top: float) -> None:
    """Draws a strip above the axes, marking each measurement that has `status`."""
    canvas.figure.add_artist(Rectangle(
        (MARGIN, top), RIGHT - MARGIN, LINE - 2, transform=canvas.points,
        facecolor=SHADE, linewidth=0, zorder=0))
    canvas.write(MARGIN + 4, top + 9.5, status, size=SMALL, colour=MUTED)
    start = MARGIN + text.width(status, SMALL) + 12
    variants: dict[int, list[str]] = {}
    for curve in curves:
        for gap in curve["gaps"]:
            if gap["status"] == status:
                variants.setdefault(gap["size"], []).append(curve["variant"])
    low, high = axes.get_xlim()
    for size, names in variants.items():
        centre = _LEFT + (RIGHT - _LEFT) * math.log(size / low, high / low)
        span = 8 * (len(names) - 1)
        first = max(start, min(centre - span / 2, RIGHT - 6 - span))
        for index, name in enumerate(names):
            canvas.mark(first + 8 * index, top + 6.5, name, hollow=False)
