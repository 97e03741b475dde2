"""Lays out the report as one HTML file, with no scripts and nothing to fetch."""

import base64
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from matplotlib.markers import MarkerStyle

from . import canvas, styles


def _svg_url(svg: bytes) -> str:
    """Returns a data URL for a plot. Unlike inline SVG, an image cannot clash with
    the ids and styles of the page."""
    return "data:image/svg+xml;base64," + base64.b64encode(svg).decode()


@cache
def _outline(marker: str) -> str:
    """Returns the shape of a matplotlib marker as a value for CSS's clip-path."""
    shape = MarkerStyle(marker)
    # `to_polygons` approximates curves by lines about one unit long, so we enlarge
    # the shape first to keep it smooth.
    [corners] = shape.get_path().to_polygons(shape.get_transform().frozen().scale(100))
    scale = 50 / abs(corners).max()
    return "polygon(%s)" % ",".join(
        f"{50 + x * scale:.0f}% {50 - y * scale:.0f}%" for x, y in corners)


def lay_out(data: dict[str, Any], variant_styles: styles.Styles) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True,
        lstrip_blocks=True)
    environment.filters.update(svg_url=_svg_url, outline=_outline)
    charts = [chart for group in data["charts"].values() for chart in group]
    return environment.get_template("report.html").render(
        data, variant_styles=variant_styles, theme=styles, canvas=canvas,
        named_charts={chart["name"]: chart for chart in reversed(charts)},
        swatches={variant: index for index, variant in enumerate(variant_styles)})
