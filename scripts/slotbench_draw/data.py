"""The chart data that bench/output/Charts.h declares and this package reads.

A variant is a pass or tool that was measured, and a workload is a source of IR.
Every string may be a user's, and so is only ever shown as text. The keys of
the page around the charts are those of templates/report.html.
"""

from typing import Literal, TypedDict

Unit = Literal["nanoseconds", "bytes", "count", "ratio"]


class Value(TypedDict):
    """The median and spread of one measurement. All three are above zero."""

    median: float
    low: float
    high: float
    skipped_work: bool


class Point(Value):
    size: int


class Gap(TypedDict):
    """A size at which a variant has nothing to plot, and why."""

    size: int
    status: str


class Curve(TypedDict):
    variant: str
    exponent: str  # Empty if no exponent could be fitted.
    points: list[Point]
    gaps: list[Gap]


class Dot(Value):
    variant: str


class Remark(TypedDict):
    """A note under a row of a dot chart, such as why a variant has no dot."""

    variant: str
    text: str


class Row(TypedDict):
    label: str
    caption: str  # Names the best variant, with its figure.
    dots: list[Dot]  # The best variant comes first.
    remarks: list[Remark]


class Trend(TypedDict):
    """One metric over many commits, as changes from its initial value."""

    variant: str
    runs: list[int]  # Indices into TrendChart.commits.
    changes: list[float]
    steps: list[int]  # Indices into `runs`: the first run after each sudden change.


class Heading(TypedDict):
    name: str  # The plot's files are named after this.
    title: str
    subtitle: str


class CurveChart(Heading):
    """A metric against size, for one workload. In a chart of "passes", each
    curve's `variant` names a pass. A "scatter" has no lines."""

    kind: Literal["curves", "passes", "scatter"]
    unit: Unit
    size_unit: str
    curves: list[Curve]


class DotChart(Heading):
    """One figure for each workload and variant."""

    kind: Literal["dots"]
    unit: Unit
    rows: list[Row]


class TrendChart(Heading):
    """How some measurements changed over a range of commits."""

    kind: Literal["trends"]
    relative: bool  # Whether a change is a fraction (0.05 is 5%) or a difference.
    commits: list[str]
    trends: list[Trend]


Chart = CurveChart | DotChart | TrendChart
