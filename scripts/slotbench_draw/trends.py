"""A metric over a history's commits, with its steps marked."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from . import text
from .data import Trend, TrendChart
from .sheet import SMALL, TOP, KeyEntry, Sheet, marks
from .styles import INK, MUTED, Styles

_LEFT = 54
_PLOT = 150
_X_AXIS = 20
_COMMIT = 62  # The room for a commit's name.


def draw(chart: TrendChart, styles: Styles) -> Figure:
    trends, commits = chart["trends"], chart["commits"]
    variants = dict.fromkeys(trend["variant"] for trend in trends)
    steps = sorted({t["runs"][step] for t in trends for step in t["steps"]})
    sheet = Sheet(chart, _PLOT + _X_AXIS, [KeyEntry(v) for v in variants],
                  styles, "Ringed: the first commit at a new level"
                  if steps else "")
    axes = sheet.axes(_LEFT, TOP + 10, _PLOT - 10)
    last = len(commits) - 1
    margin = 0.08 * max(last, 1)
    axes.set(xlim=(-margin, last + margin), ylim=_limits(trends))
    ticks = sorted({round(last * part / 4) for part in range(5)})
    axes.set_xticks(ticks, [_name(commits[run]) for run in ticks])
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(FuncFormatter(_percent))
    axes.yaxis.grid(True)

    for trend in trends:
        _draw_trend(axes, trend, styles)
    named = -float(len(commits))
    for run in steps:
        axes.axvline(run, color=MUTED, linewidth=0.7, dashes=(2, 2))
        if run - named > last / 4.5:  # Or the names would overlap.
            named = run
            axes.text(run, 1.02, _name(commits[run]), ha="center", color=INK,
                      fontsize=SMALL, transform=axes.get_xaxis_transform())
    return sheet.figure


def _name(commit: str) -> str:
    return text.shorten(commit, _COMMIT, SMALL, "normal")


def _percent(change: float, _position: int) -> str:
    percent = round(change * 100, 6)
    return f"{percent:+,g}%".replace("-", "−") if percent else "0"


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
