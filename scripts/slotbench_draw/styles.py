"""Colours and markers: the theme, and the style of each variant (a pass or tool
that was measured)."""

import itertools
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

BACKGROUND = "#ffffff"
FOREGROUND = "#1c2127"
MUTED = "#5b6572"
GRID = "#e2e6ea"
SHADE = "#f4f5f7"
# The colour that replaces each of those above in the dark theme.
DARK = {
    BACKGROUND: "#171b21",
    FOREGROUND: "#e8ecf1",
    MUTED: "#a0abb8",
    GRID: "#323a45",
    SHADE: "#21272f",
}


class Style(NamedTuple):
    colour: str
    marker: str


Styles = dict[str, Style]

# These colours follow the colour-blind palettes of Okabe and Ito and of Paul Tol,
# in tones that show in both themes. No two variants share a marker, so colour is
# never the only cue.
BUILT_IN: Styles = {
    "fused": Style("#0b7fd1", "o"),
    "upstream": Style("#d55e00", "s"),
    "llvm-ir": Style("#009e73", "D"),
    "region-aware": Style("#cc79a7", "^"),
    "batched": Style("#e69f00", "v"),
    "batched-uncached": Style("#999933", "<"),
    "pattern-per-allocator": Style("#8a63d2", "P"),
    "pattern-per-scope": Style("#56b4e9", "X"),
    "clone": Style("#8a929c", "h"),
}
SPARE_COLOURS = ("#ee3377", "#22a7b8", "#a8763e", "#6f7de8", "#6aa121",
                 "#b04fb8", "#f08a6c")
SPARE_MARKERS = (">", "p", "d", "*", "H", "8")


def _least_used(label: str, choices: Sequence[str], used: list[str]) -> str:
    """Returns the choice that occurs least in `used`. A hash of `label` breaks ties."""
    start = zlib.crc32(label.encode()) % len(choices)
    return min([*choices[start:], *choices[:start]], key=used.count)


def assign(variants: Iterable[str]) -> Styles:
    """Returns a style for each variant. A user's label keeps its style from one run
    to the next, unless another label of the same run would look like it."""
    styles = dict(BUILT_IN)
    for label in sorted(set(variants) - set(BUILT_IN)):
        colours = [style.colour for style in styles.values()]
        markers = [style.marker for style in styles.values()]
        styles[label] = Style(_least_used(label, SPARE_COLOURS, colours),
                              _least_used(label, SPARE_MARKERS, markers))
    return styles


def in_order(names: Iterable[str]) -> Styles:
    """Returns styles for curves that are not variants, such as a pipeline's passes."""
    return dict(zip(names, itertools.cycle(BUILT_IN.values())))
