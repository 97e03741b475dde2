"""Logarithmic axes with few, plainly written ticks."""

import math
from collections.abc import Sequence

from matplotlib.axis import Axis
from matplotlib.ticker import EngFormatter, NullLocator

from .data import Unit

_MOST_TICKS = 7
_BYTE_UNITS = ("B", "KiB", "MiB", "GiB", "TiB")


def label(value: float, unit: Unit) -> str:
    if unit == "ratio":
        return f"{value:,.0f}×" if value >= 10 else f"{value:g}×"
    if unit == "nanoseconds":
        seconds = value / 1e9
        return f"{seconds:,g} s" if seconds >= 1 else str(EngFormatter("s")(seconds))
    if unit == "bytes":
        step = sum(value >= 1024 ** power for power in range(1, len(_BYTE_UNITS)))
        return f"{value / 1024 ** step:g} {_BYTE_UNITS[step]}"
    return str(EngFormatter()(value))


def limits(values: Sequence[float]) -> tuple[float, float]:
    """Returns an axis range with a margin around `values`, and at least two ticks."""
    low, high = min(values, default=1), max(values, default=1)
    margin = max((high / low) ** 0.05, math.sqrt(6.5 * low / high))
    return low / margin, high * margin


def _decade(power: int, unit: Unit) -> float:
    """Returns 10 ** power. For bytes, each factor of 1,000 becomes 1,024."""
    if unit == "bytes" and power > 0:
        return 10.0 ** (power % 3) * 1024.0 ** (power // 3)
    return 10.0 ** power


def round_values(low: float, high: float, unit: Unit) -> list[float]:
    """Returns the powers of ten in the range. A short range also gets 2 and 5 times
    each power."""
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    multiples = (1, 2, 5) if high / low < 150 else (1,)
    return [value for power in powers for multiple in multiples
            if low <= (value := multiple * _decade(power, unit)) <= high]


def set_ticks(axis: Axis, ticks: Sequence[float], labels: list[str]) -> None:
    # Minor ticks would take most of the time that a plot takes to draw.
    axis.set_minor_locator(NullLocator())
    axis.set_ticks(ticks, labels)


def set_round_ticks(axis: Axis, unit: Unit) -> None:
    low, high = axis.get_view_interval()
    ticks = round_values(low, high, unit)
    if axis.axis_name == "x":  # Labels must touch neither an edge nor each other.
        edge = (high / low) ** 0.02
        ticks = [tick for tick in ticks if low * edge <= tick <= high / edge]
        ticks = ticks[::max(1, math.ceil(len(ticks) / _MOST_TICKS))]
    set_ticks(axis, ticks, [label(tick, unit) for tick in ticks])
    axis.grid(True)
