"""Lays out the report as one HTML file, with no scripts and nothing to fetch."""

import base64
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from matplotlib.markers import MarkerStyle

from . import sheet, styles


def _svg_url(svg: bytes) -> str:
    """As an image, a plot shares no ids or styles with the page."""
    return "data:image/svg+xml;base64," + base64.b64encode(svg).decode()


@cache
def _outline(marker: str) -> str:
    """A marker's shape, as the value of CSS's clip-path."""
    shape = MarkerStyle(marker)
    # Curves are cut into lines of about one unit, so the shape is enlarged.
    [corners] = shape.get_path().to_polygons(shape.get_transform().frozen().scale(100))
    scale = 50 / abs(corners).max()
    return "polygon(%s)" % ",".join(
        f"{50 + x * scale:.0f}% {50 - y * scale:.0f}%" for x, y in corners)


def lay_out(data: dict[str, Any], looks: styles.Styles) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True,
        lstrip_blocks=True)
    environment.filters.update(svg_url=_svg_url, outline=_outline)
    charts = [chart for group in data["charts"].values() for chart in group]
    return environment.get_template("report.html").render(
        data, looks=looks, theme=styles, sheet=sheet,
        named_charts={chart["name"]: chart for chart in reversed(charts)},
        swatches={variant: index for index, variant in enumerate(looks)})
