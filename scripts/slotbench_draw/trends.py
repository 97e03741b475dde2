"""Plots a metric over many commits, and marks its steps (sudden changes)."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from . import text
from .canvas import RIGHT, SMALL, TOP, Canvas, LegendEntry, marker_properties
from .data import Trend, TrendChart
from .styles import FOREGROUND, MUTED, Styles

# The sizes of the plot's parts, in points.
_LEFT = 54
_PLOT = 140
_X_AXIS = 20
_COMMIT = 62  # The width of a commit's name.
_NAME_ROW = 12  # The height of a row of commits' names.
_MOST_NAME_ROWS = 8

# The empty space at each end of the x axis, as a share of the range of the runs.
_MARGIN = 0.08


def draw(chart: TrendChart, styles: Styles) -> Figure:
    trends, commits = chart["trends"], chart["commits"]
    variants = dict.fromkeys(trend["variant"] for trend in trends)
    last = max(len(commits) - 1, 1)
    rows = _assign_rows({t["runs"][step] for t in trends for step in t["steps"]},
                        last)
    names = _NAME_ROW * min(max(rows.values(), default=0) + 1, _MOST_NAME_ROWS)
    canvas = Canvas(chart, names + _PLOT + _X_AXIS,
                    [LegendEntry(v) for v in variants if v], styles,
                    "Ringed: the first commit at a new level" if rows else "")
    axes = canvas.axes(_LEFT, TOP + names, _PLOT)
    axes.set(xlim=(-_MARGIN * last, (1 + _MARGIN) * last), ylim=_limits(trends))
    ticks = sorted({round((len(commits) - 1) * part / 4) for part in range(5)})
    axes.set_xticks(ticks, [_name(commits[run]) for run in ticks])
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(FuncFormatter(
        lambda change, _: _signed(change, chart["relative"])))
    axes.yaxis.grid(True)

    for trend in trends:
        _draw_trend(axes, trend, styles)
    for run, row in rows.items():
        named = row < _MOST_NAME_ROWS
        top = 1 + (row + 1) * _NAME_ROW / _PLOT * named
        axes.axvline(run, ymax=top, color=MUTED, linewidth=0.7, dashes=(2, 2),
                     clip_on=False)
        if named:
            axes.annotate(_name(commits[run]), (run, top), (-3, -SMALL),
                          xycoords=axes.get_xaxis_transform(), ha="right",
                          textcoords="offset points", color=FOREGROUND, fontsize=SMALL,
                          annotation_clip=False)
    return canvas.figure


def _assign_rows(steps: set[int], last: int) -> dict[int, int]:
    """Returns, for each step, the row above the plot in which its commit is named. A
    name is written to the left of its step's vertical line, so it must be higher
    than the lines of the steps just before it."""
    runs_in_name = (_COMMIT + 6) / (RIGHT - _LEFT) * (1 + 2 * _MARGIN) * last
    rows: dict[int, int] = {}
    for run in sorted(steps):
        rows[run] = max((row + 1 for before, row in rows.items()
                         if run - before < runs_in_name), default=0)
    return rows


def _name(commit: str) -> str:
    return text.shorten(commit, _COMMIT, SMALL, "normal")


def _signed(change: float, relative: bool) -> str:
    scale, unit = (100, "%") if relative else (1, "")
    shown = round(change * scale, 6)
    return f"{shown:+,g}{unit}".replace("-", "−") if shown else "0"


def _limits(trends: list[Trend]) -> tuple[float, float]:
    """Returns the range of the y axis. It leaves out outliers, which would make every
    step look flat."""
    shown = [-0.02, 0.02]
    for trend in trends:
        ordered = sorted(trend["changes"])
        outliers = len(ordered) // 40
        shown += [ordered[outliers], ordered[-1 - outliers], trend["changes"][-1]]
        shown += [trend["changes"][step] for step in trend["steps"]]
    margin = 0.15 * (max(shown) - min(shown))
    return min(shown) - margin, max(shown) + margin


def _draw_trend(axes: Axes, trend: Trend, styles: Styles) -> None:
    style = styles[trend["variant"]]
    runs, changes = trend["runs"], trend["changes"]
    axes.plot(runs, changes, color=style.colour, linewidth=1)
    every = max(1, len(runs) // 8)
    axes.plot(runs[::-every], changes[::-every],
              **marker_properties(style) | {"clip_on": True})
    axes.plot([runs[step] for step in trend["steps"]],
              [changes[step] for step in trend["steps"]], "o", markersize=11,
              markerfacecolor="none", markeredgecolor=FOREGROUND, zorder=4)
