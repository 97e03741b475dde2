"""Tests the drawing package on made-up chart data."""

from xml.etree import ElementTree

import matplotlib
import pytest

from slotbench_draw import canvas, plots, scales, styles, text

LOOKS = styles.assign(["mine"])


def point(size, median, skipped_work=False):
    spread = {"median": median, "low": median * 0.9, "high": median * 1.1}
    return {"size": size, "skipped_work": skipped_work, **spread}


def curves(variant="fused", title="t", skipped_work=False):
    points = [point(16, 1e3, skipped_work), point(64, 4e6, skipped_work)]
    gaps = [{"size": 256, "status": "timeout"}]
    curve = {"variant": variant, "exponent": "1.00", "points": points, "gaps": gaps}
    heading = {"name": "n", "title": title, "subtitle": "s", "size_unit": "slots"}
    return {"kind": "curves", "unit": "nanoseconds", "curves": [curve], **heading}


def markers_of(chart):
    with matplotlib.rc_context(canvas.SETTINGS):
        (axes,) = plots.figure_of(chart, LOOKS).axes
    (line,) = (line for line in axes.lines if line.get_marker() != "None")
    return axes, line


def test_curves_are_on_log_axes_that_reach_the_failed_size():
    axes, line = markers_of(curves())
    assert (axes.get_xscale(), axes.get_yscale()) == ("log", "log")
    assert line.get_xydata().tolist() == [[16, 1e3], [64, 4e6]]
    assert axes.get_xlim()[1] > 256


@pytest.mark.parametrize("variant", ["fused", "mine"])
def test_a_variant_looks_the_same_in_every_kind_of_chart(variant):
    dot = {"variant": variant, **point(1, 5)}
    row = {"label": "l", "caption": "c", "dots": [dot], "remarks": []}
    dots = {**curves(), "kind": "dots", "rows": [row]}
    for chart in curves(variant), dots:
        _, line = markers_of(chart)
        assert (line.get_markerfacecolor(), line.get_marker()) == LOOKS[variant]


def test_a_variant_that_skipped_work_is_hollow():
    _, line = markers_of(curves(skipped_work=True))
    assert line.get_markerfacecolor() == styles.BACKGROUND


def test_a_label_keeps_its_look_whatever_built_in_variants_run():
    assert styles.assign(["fused", "mine", "upstream"])["mine"] == LOOKS["mine"]


def test_no_two_variants_of_a_run_share_a_colour_or_a_marker():
    chosen = styles.assign(f"label {index}" for index in range(6)).values()
    assert len({style.colour for style in chosen}) == len(chosen)
    assert len({style.marker for style in chosen}) == len(chosen)


def test_the_svg_keeps_odd_text_and_has_the_same_bytes_each_time():
    chart = curves(title="</style>$x^$ \\q 漢\x1b")
    svg = plots.draw(chart, LOOKS).svg
    texts = [each.text for each in ElementTree.fromstring(svg).iterfind(".//{*}text")]
    assert "</style>$x^$ \\q 漢 " in texts
    assert b"prefers-color-scheme: dark" in svg
    assert plots.draw(chart, LOOKS).svg == svg


def test_long_text_keeps_both_ends():
    short = text.shorten("start" + "x" * 300 + "end", 100, 10, "normal")
    assert short.startswith("start") and short.endswith("end")
    assert text.width(short, 10) <= 100


def test_file_names_are_plain_and_distinct():
    names = ["time ../É.ll", "time e ll", "time E/ll", "time " + "x" * 300]
    assert text.file_stems(names) == [
        "time-e-ll", "time-e-ll-2", "time-e-ll-3", "time-" + "x" * 75]


@pytest.mark.parametrize("values", [[1], [3.3, 3.4], [6, 9], [1e3, 1e12]])
@pytest.mark.parametrize("unit", ["nanoseconds", "bytes"])
def test_any_range_of_values_gets_two_ticks(values, unit):
    assert len(scales.round_values(*scales.limits(values), unit)) >= 2


def test_bytes_are_in_the_binary_units_of_the_tables():
    ticks = scales.round_values(50, 2e6, "bytes")
    assert [scales.label(tick, "bytes") for tick in ticks] == [
        "100 B", "1 KiB", "10 KiB", "100 KiB", "1 MiB"]


def test_ticks_are_written_in_the_unit_that_suits_them():
    ticks = [scales.label(value, "nanoseconds") for value in (200, 1e6, 1e12)]
    assert ticks == ["200 ns", "1 ms", "1,000 s"]


def test_steps_that_are_close_each_have_their_commit_in_a_row_of_its_own():
    trend = {"variant": "fused", "runs": list(range(40)), "steps": [27, 28, 29],
             "changes": [0.1 * max(0, min(run - 26, 3)) for run in range(40)]}
    chart = {**curves(), "kind": "trends", "relative": True, "trends": [trend],
             "commits": [f"commit{run}" for run in range(40)]}
    with matplotlib.rc_context(canvas.SETTINGS):
        (axes,) = plots.figure_of(chart, LOOKS).axes
    assert [name.get_text() for name in axes.texts] == [
        "commit27", "commit28", "commit29"]
    assert len({name.xy[1] for name in axes.texts}) == 3
