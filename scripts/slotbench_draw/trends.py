"""A metric over a history's commits, with its steps marked."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from . import text
from .data import Trend, TrendChart
from .sheet import RIGHT, SMALL, TOP, KeyEntry, Sheet, marks
from .styles import INK, MUTED, Styles

_LEFT = 54
_PLOT = 140
_X_AXIS = 20
_COMMIT = 62  # The room for a commit's name.
_LANE = 12  # The height of a row of commits' names.
_MOST_LANES = 8
_MARGIN = 0.08  # On each side of the runs, as a share of their span.


def draw(chart: TrendChart, styles: Styles) -> Figure:
    trends, commits = chart["trends"], chart["commits"]
    variants = dict.fromkeys(trend["variant"] for trend in trends)
    last = max(len(commits) - 1, 1)
    lanes = _assign_lanes({t["runs"][step] for t in trends for step in t["steps"]},
                          last)
    names = _LANE * min(max(lanes.values(), default=0) + 1, _MOST_LANES)
    sheet = Sheet(chart, names + _PLOT + _X_AXIS,
                  [KeyEntry(v) for v in variants if v], styles,
                  "Ringed: the first commit at a new level" if lanes else "")
    axes = sheet.axes(_LEFT, TOP + names, _PLOT)
    axes.set(xlim=(-_MARGIN * last, (1 + _MARGIN) * last), ylim=_limits(trends))
    ticks = sorted({round((len(commits) - 1) * part / 4) for part in range(5)})
    axes.set_xticks(ticks, [_name(commits[run]) for run in ticks])
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(FuncFormatter(
        lambda change, _: _signed(change, chart["relative"])))
    axes.yaxis.grid(True)

    for trend in trends:
        _draw_trend(axes, trend, styles)
    for run, lane in lanes.items():
        named = lane < _MOST_LANES
        top = 1 + (lane + 1) * _LANE / _PLOT * named
        axes.axvline(run, ymax=top, color=MUTED, linewidth=0.7, dashes=(2, 2),
                     clip_on=False)
        if named:
            axes.annotate(_name(commits[run]), (run, top), (-3, -SMALL),
                          xycoords=axes.get_xaxis_transform(), ha="right",
                          textcoords="offset points", color=INK, fontsize=SMALL,
                          annotation_clip=False)
    return sheet.figure


def _assign_lanes(steps: set[int], last: int) -> dict[int, int]:
    """The row above the plot for each step's commit. A name stands to the left
    of its step's line, so it goes above the lines of the steps just before."""
    runs_in_name = (_COMMIT + 6) / (RIGHT - _LEFT) * (1 + 2 * _MARGIN) * last
    lanes: dict[int, int] = {}
    for run in sorted(steps):
        lanes[run] = max((lane + 1 for before, lane in lanes.items()
                          if run - before < runs_in_name), default=0)
    return lanes


def _name(commit: str) -> str:
    return text.shorten(commit, _COMMIT, SMALL, "normal")


def _signed(change: float, relative: bool) -> str:
    scale, unit = (100, "%") if relative else (1, "")
    shown = round(change * scale, 6)
    return f"{shown:+,g}{unit}".replace("-", "−") if shown else "0"


def _limits(trends: list[Trend]) -> tuple[float, float]:
    """Leaves out the wildest runs, which would flatten every step."""
    shown = [-0.02, 0.02]
    for trend in trends:
        ordered = sorted(trend["changes"])
        wild = len(ordered) // 40
        shown += [ordered[wild], ordered[-1 - wild], trend["changes"][-1]]
        shown += [trend["changes"][step] for step in trend["steps"]]
    margin = 0.15 * (max(shown) - min(shown))
    return min(shown) - margin, max(shown) + margin


def _draw_trend(axes: Axes, trend: Trend, styles: Styles) -> None:
    style = styles[trend["variant"]]
    runs, changes = trend["runs"], trend["changes"]
    axes.plot(runs, changes, color=style.colour, linewidth=1)
    every = max(1, len(runs) // 8)
    axes.plot(runs[::-every], changes[::-every],
              **marks(style) | {"clip_on": True})
    axes.plot([runs[step] for step in trend["steps"]],
              [changes[step] for step in trend["steps"]], "o", markersize=11,
              markerfacecolor="none", markeredgecolor=INK, zorder=4)
