"""Colours and markers: the theme, and the look that each variant keeps."""

import itertools
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

PAPER = "#ffffff"
INK = "#1c2127"
MUTED = "#5b6572"
RULE = "#e2e6ea"
SHADE = "#f4f5f7"
# What each becomes for a reader who prefers dark pages.
DARK = {
    PAPER: "#171b21",
    INK: "#e8ecf1",
    MUTED: "#a0abb8",
    RULE: "#323a45",
    SHADE: "#21272f",
}


class Style(NamedTuple):
    colour: str
    marker: str


Styles = dict[str, Style]

# After the colour-blind palettes of Okabe and Ito and of Paul Tol, in tones
# that show on both backgrounds. No two share a marker, so colour is never the
# only cue.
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
    """The choice that the label hashes to, or the next that is less used."""
    start = zlib.crc32(label.encode()) % len(choices)
    return min([*choices[start:], *choices[:start]], key=used.count)


def assign(variants: Iterable[str]) -> Styles:
    """A style for each variant. A user's label keeps its style from one run to
    the next, unless another label of the same run would look like it."""
    styles = dict(BUILT_IN)
    for label in sorted(set(variants) - set(BUILT_IN)):
        colours = [style.colour for style in styles.values()]
        markers = [style.marker for style in styles.values()]
        styles[label] = Style(_least_used(label, SPARE_COLOURS, colours),
                              _least_used(label, SPARE_MARKERS, markers))
    return styles


def in_order(names: Iterable[str]) -> Styles:
    """Styles for the curves of one plot that are not variants, such as passes."""
    return dict(zip(names, itertools.cycle(BUILT_IN.values())))
