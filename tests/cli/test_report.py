"""`slotbench report`, on results that are written here."""

import base64
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

HOSTILE = "../=<script>|$x^$ \"é\" 'b'"


class Page(HTMLParser):
    """The tags of a report, and the text of each section and plot."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.sections, self.plots = [], {"top": ""}, {}
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.append((tag, attributes))
        if tag == "section":
            self.sections[attributes["id"]] = ""
        if tag == "img":
            svg = base64.b64decode(attributes["src"].split(",")[1])
            texts = ElementTree.fromstring(svg).iterfind(".//{*}text")
            title = attributes["alt"].split(". ")[0]
            self.plots[title] = [text.text for text in texts]

    def handle_data(self, data):
        last = list(self.sections)[-1]
        self.sections[last] += re.sub(r"\s+", " ", data + " ").lstrip()


def curve(variant, cost, sizes=(16, 64, 256), **fields):
    return [
        {"variant": variant, "slots": size, "real_time": cost(size), **fields}
        for size in sizes
    ]


def rows(factor=1):
    done = {"slots_left": 0, "block_args": 7, "peak_bytes": 4096}
    return [
        *curve("upstream", lambda n: n * n, **done),
        *curve("fused", lambda n: 32 * n, instructions=1000 * factor, **done),
        *curve("lazy", lambda n: 1, (16, 64), **{**done, "slots_left": 5}),
        {"variant": "lazy", "slots": 256, "status": "timeout", "message": "too slow"},
    ]


def test_a_report_has_every_section_and_its_figures(slotbench, write_results, tmp_path):
    for index, factor in enumerate([1, 1, 2]):
        name = write_results(f"{index}.json", rows(factor), command="slotbench run X")
        slotbench("history", "add", name, "--store=h", f"--commit=c{index}")
    done = slotbench("report", name, "--baseline=0.json", "--store=h", "-o", "out")
    assert done.stdout == "out/report.html\n"

    page = Page(tmp_path / "out/report.html")
    expected = {
        "top": "fused ranks first, with a speed-up of 2.00x over upstream",
        "ranking": "lazy timeout too slow",
        "scaling": "w 1.00 ",
        "memory": "Peak heap",
        "crossovers": "w fused upstream 32 16 and 64",
        "quality": "0 / 7 0 / 7 * 5 / 7",
        "baseline": "w/fused/256 instructions +100%",
        "trends": "first bad commit c2, last good c1",
        "reproduce": "slotbench run X",
    }
    assert list(page.sections) == list(expected)
    for section, words in expected.items():
        assert words in page.sections[section]
    assert {"1.00", "2.00", "timeout"} <= set(page.plots["w: time"])
    assert "fused 8.00x" in page.plots["Speed-up over upstream"]
    assert "c2" in page.plots["w at 256: instructions"]

    plots = tmp_path / "out/plots"
    assert len(list(plots.glob("*.svg"))) == len(page.plots)
    assert (plots / "time-w.png").read_bytes().startswith(b"\x89PNG")
    links = [value for _, tag in page.tags for key, value in tag.items()
             if key in ("src", "href")]
    assert all(link.startswith(("data:", "#")) for link in links)


def test_a_rival_stands_in_for_a_baseline_that_is_none(
    slotbench, write_results, tmp_path
):
    costs = {
        "cfg": {"upstream": (90, 0), "fused": (10, 0)},
        "scf": {"upstream": (1, 8), "fused": (10, 0), "b": (30, 0), "c": (70, 0)},
        "rest": {"fused": (10, 0), "b": (50, 0)},
        "lone": {"fused": (10, 0)},
    }
    cells = [
        {"workload": name, "variant": variant, "real_time": time, "slots_left": left}
        for name, variants in costs.items()
        for variant, (time, left) in variants.items()
    ]
    slotbench("report", write_results("r.json", cells))
    page = Page(tmp_path / "report.html")
    assert "fused ranks first, with a speed-up of 9.00x" in page.sections["top"]
    assert set(page.plots["Speed-up over upstream"]) >= {
        "fused 9.00x",
        "fused 3.00x over b",
        "stands in for upstream, which promoted less",
        "fused 5.00x over b",
        "stands in for upstream, which was not run",
        "fused 10 ns",
    }


def test_names_stay_text_and_steer_no_path(slotbench, write_results, tmp_path):
    hostile = curve(HOSTILE, lambda n: n, workload=HOSTILE, spelling=HOSTILE + "=x")
    name = write_results("r.json", hostile, command=HOSTILE, commit=HOSTILE)
    slotbench("report", name, "-o", "a/b")
    page = Page(tmp_path / "a/b/report.html")
    assert "script" not in dict(page.tags)
    assert HOSTILE in page.sections["ranking"]
    assert HOSTILE in page.plots[f"{HOSTILE}: time"]
    written = {str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*.*")}
    plots = {f"a/b/plots/time-script-x-e-b.{kind}" for kind in ("png", "svg")}
    assert written == {"r.json", "a/b/report.html", "a/b/plots/.drawn", *plots}


def test_a_run_in_which_all_failed_has_a_report(slotbench, write_results, tmp_path):
    failed = [{"status": "crash", "slots": size} for size in (8, 16)]
    write_results("results.json", [*failed, {"workload": "f", "status": "timeout"}])
    slotbench("report", ".")
    page = Page(tmp_path / "report.html")
    assert "No variant has a rank" in page.sections["top"]
    assert "crash" in page.plots["w: time"]
    assert "timeout" in page.plots["Programs: time"]


def test_a_folder_that_cannot_be_made_is_named(slotbench, write_results):
    name = write_results("r.json", [{"real_time": 1}])
    done = slotbench("report", name, "-o", "r.json/out", code=2)
    assert "r.json/out" in done.stderr and "Traceback" not in done.stderr


def test_run_writes_a_report(slotbench, tmp_path):
    slotbench(*"run --family loops --slots 4 8 --variant clone --samples 1 "
              "--metric time -o out".split())
    assert "clone" in Page(tmp_path / "out/report.html").plots["loops: time"]


def test_a_new_report_removes_the_old_ones_plots_alone(
    slotbench, write_results, tmp_path
):
    def draw(workload):
        cells = curve("fused", lambda n: n, workload=workload)
        slotbench("report", write_results("r.json", cells), "-o", "out")

    draw("old")
    plots = tmp_path / "out/plots"
    (plots / "kept.svg").write_bytes((plots / "time-old.svg").read_bytes())
    draw("new")
    assert {path.name for path in plots.glob("*.*g")} == {
        "kept.svg", "time-new.png", "time-new.svg"}
