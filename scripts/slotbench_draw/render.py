"""Writes every plot and the page. All of the package's input and output is here."""

import json
import multiprocessing
import os
import sys
from pathlib import Path
from typing import Any

from . import page, plots, styles, text
from .data import Chart


def _write(path: Path, content: bytes) -> None:
    """Replaces the file at `path` atomically."""
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _write_plot(chart: Chart, variant_styles: styles.Styles, stem: Path) -> bytes:
    images = plots.draw(chart, variant_styles)
    _write(stem.with_suffix(".png"), images.png)
    _write(stem.with_suffix(".svg"), images.svg)
    return images.svg


def _remove_old_plots(folder: Path, stems: list[str]) -> None:
    """Removes the plots that the previous report drew and this one did not. The file
    `.drawn` lists them, so that the user's own files are left alone."""
    record = folder / ".drawn"
    if record.exists():
        old = set(record.read_text(errors="replace").split()) - set(stems)
        for path in folder.iterdir():
            if path.stem in old and path.suffix in (".png", ".svg"):
                path.unlink()
    _write(record, "\n".join(stems).encode())


def render(data: dict[str, Any], folder: Path) -> None:
    variant_styles = styles.assign(data["variants"])
    charts = [chart for group in data["charts"].values() for chart in group]
    stems = text.file_stems(chart["name"] for chart in charts)
    (folder / "plots").mkdir(parents=True, exist_ok=True)
    jobs = [(chart, variant_styles, folder / "plots" / stem)
            for chart, stem in zip(charts, stems)]
    # We fork so that no process has to import matplotlib again, which takes half a
    # second.
    processes = max(1, min(len(jobs), len(os.sched_getaffinity(0))))
    with multiprocessing.get_context("fork").Pool(processes) as pool:
        svgs = pool.starmap(_write_plot, jobs, 1)
    for chart, stem, svg in zip(charts, stems, svgs):
        chart.update(id=f"plot-{stem}", svg=svg)
    _write(folder / "report.html", page.lay_out(data, variant_styles).encode())
    _remove_old_plots(folder / "plots", stems)


def main(arguments: list[str]) -> int:
    [folder] = arguments
    try:
        render(json.load(sys.stdin.buffer), Path(folder))
    except OSError as error:
        print(error, file=sys.stderr)
        return 2
    return 0
