"""Makes users' text fit to show in a plot or to name a file."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path


def _printable(text: str) -> str:
    """Replaces control characters, which XML forbids."""
    return "".join(c if c.isprintable() else " " for c in text)


@cache
def width(text: str, size: float, weight: str = "normal") -> float:
    """Returns the width of a line of text, in points."""
    font = FontProperties(size=size, weight=weight)
    extent = text_to_path.get_text_width_height_descent(_printable(text), font, False)
    return float(extent[0])


def shorten(text: str, room: float, size: float, weight: str) -> str:
    """Shortens `text` to the width `room`. It drops the middle, since paths often
    differ only at the end."""
    shown = text = _printable(text)
    keep = len(text) // 2
    while keep > 1 and (wide := width(shown, size, weight)) > room:
        keep = max(1, min(keep - 1, int(keep * room / wide)))
        shown = f"{text[:keep]}…{text[-keep:]}"
    return shown


def file_stems(names: Iterable[str]) -> list[str]:
    """Returns a distinct file name for each name, using only a-z, 0-9, `_` and `-`."""
    stems: dict[str, None] = {}
    for name in names:
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore")
        words = re.findall(r"\w+", plain.decode().lower())
        stem = base = "-".join(words)[:80]
        copy = 1
        while stem in stems:
            copy += 1
            stem = f"{base}-{copy}"
        stems[stem] = None
    return list(stems)
