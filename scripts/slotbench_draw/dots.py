"""Plots a row for each workload (a source of IR), with a dot on a log axis for each
variant (a pass or tool that was measured)."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from . import scales, text
from .canvas import (FONT, MARGIN, RIGHT, SMALL, TOP, Canvas, LegendEntry,
                     marker_properties)
from .data import Dot, DotChart, Row
from .styles import BACKGROUND, MUTED, SHADE, Styles

# Heights, in points.
_CAPTION = 19  # The line with a row's name and its best variant.
_BAND = 17  # The shaded band that holds a row's dots.
_REMARKS = 11
_X_AXIS = 20


def draw(chart: DotChart, styles: Styles) -> Figure:
    rows = chart["rows"]
    dots = [dot for row in rows for dot in row["dots"]]
    variants = list(dict.fromkeys(dot["variant"] for dot in dots))
    tops = [float(TOP - 6)]
    for row in rows:
        remarks = _REMARKS * len(_remarks_of(row))
        tops.append(tops[-1] + _CAPTION + _BAND + remarks)
    hollow = any(dot["skipped_work"] for dot in dots)
    canvas = Canvas(chart, tops[-1] + 3 - TOP + _X_AXIS,
                    [LegendEntry(variant) for variant in variants], styles,
                    "Hollow: did not do the whole job, and has no rank"
                    if hollow else "")

    axes = canvas.axes(MARGIN, tops[0], tops[-1] + 3 - tops[0])
    values = [dot["low"] for dot in dots] + [dot["high"] for dot in dots]
    if chart["unit"] == "ratio":
        values.append(1)
    axes.set(xscale="log", xlim=scales.limits(values), yticks=[],
             ylim=(tops[-1] + 3, tops[0]))
    if dots:
        scales.set_round_ticks(axes.xaxis, chart["unit"])
    else:
        scales.set_ticks(axes.xaxis, [], [])
    # A grid in the background colour shows only on the shaded bands, so it does not
    # cross any text.
    axes.xaxis.grid(color=BACKGROUND, linewidth=1.2)
    for row, top in zip(rows, tops):
        _draw_row(canvas, row, top)
        if chart["unit"] == "ratio" and row["dots"]:
            _draw_best_bar(axes, row["dots"][0], top, styles)
    for index, variant in enumerate(variants):
        # Each variant gets its own height, so that equal dots do not hide each other.
        lift = 7 * ((index + 0.5) / len(variants) - 0.5)
        heights = [top + _CAPTION + _BAND / 2 + lift for top in tops]
        _draw_variant(axes, rows, heights, variant, styles)
    return canvas.figure


def _draw_row(canvas: Canvas, row: Row, top: float) -> None:
    width = RIGHT - MARGIN
    canvas.figure.add_artist(Rectangle(
        (MARGIN, top + _CAPTION + 1), width, _BAND - 2, linewidth=0,
        transform=canvas.points, facecolor=SHADE, zorder=-1))
    best = min(text.width(row["caption"], FONT, "bold"), width / 2)
    canvas.write(MARGIN, top + 16, row["label"], room=width - best - 12)
    canvas.write(RIGHT, top + 16, row["caption"], align="right",
                 weight="bold", room=best + 1)
    for line, remark in enumerate(_remarks_of(row), 1):
        canvas.write(MARGIN, top + _CAPTION + _BAND + line * _REMARKS - 1, remark,
                     size=SMALL, colour=MUTED)


def _remarks_of(row: Row) -> list[str]:
    """Returns a line for each distinct remark, with the variants that it is about."""
    variants: dict[str, list[str]] = {}
    for remark in row["remarks"]:
        variants.setdefault(remark["text"], []).append(remark["variant"])
    return [f"{', '.join(names)}: {words}" for words, names in variants.items()]


def _draw_best_bar(axes: Axes, best: Dot, top: float, styles: Styles) -> None:
    """Draws a bar from a ratio of 1 to the dot of the best variant."""
    axes.add_artist(Rectangle(
        (1, top + _CAPTION + 1), best["median"] - 1, _BAND - 2, linewidth=0,
        facecolor=styles[best["variant"]].colour, alpha=0.2, zorder=0))


def _draw_variant(axes: Axes, rows: list[Row], heights: list[float],
                  variant: str, styles: Styles) -> None:
    placed = [(dot, y) for row, y in zip(rows, heights) for dot in row["dots"]
              if dot["variant"] == variant]
    axes.hlines([y for _, y in placed], [dot["low"] for dot, _ in placed],
                [dot["high"] for dot, _ in placed], linewidth=1.2,
                color=styles[variant].colour)
    for hollow in {dot["skipped_work"] for dot, _ in placed}:
        chosen = [(dot["median"], y) for dot, y in placed
                  if dot["skipped_work"] == hollow]
        axes.plot(*zip(*chosen), **marker_properties(styles[variant], hollow))
