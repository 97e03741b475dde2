"""`slotbench report`, on results that are written here."""

import base64
import json
import os
import random
import re
import shlex
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

HOSTILE = "../=<script>|$x^$ \"é\" 'b'"


class Page(HTMLParser):
    """The tags of a report, the text of each section and plot, and its commands."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.sections, self.plots = [], {"top": ""}, {}
        self.commands, self.label = [], ""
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
        if data.strip() and self.lasttag == "summary":
            self.label = data
        if data.strip() and self.lasttag == "pre":
            self.commands.append((self.label, data))
        last = list(self.sections)[-1]
        self.sections[last] += re.sub(r"\s+", " ", data + " ").lstrip()

    def values(self, *keys):
        return [value for _, tag in self.tags for key, value in tag.items()
                if key in keys]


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
        *curve("lazy", lambda n: 1, (16, 64), **{**done, "slots_left": 15}),
        {"variant": "lazy", "slots": 256, "status": "timeout", "message": "too slow"},
    ]


def test_a_report_has_every_section_and_its_figures(slotbench, write_results, tmp_path):
    name = write_results("r.json", rows(), command="slotbench run X")
    assert slotbench("report", name, "-o", "out").stdout == "out/report.html\n"

    page = Page(tmp_path / "out/report.html")
    expected = {
        "top": ["fused ranks first, with a speed-up of 2.00x over upstream",
                "only 1 sample", "cost of mem2reg"],
        "ranking": ["lazy timeout too slow", "skipped work in 2 cells",
                    "upstream 1.00x in 3 cells the linked MLIR's own mem2reg"],
        "scaling": ["fused linear on w upstream quadratic on w",
                    "w fused upstream 32 16 and 64"],
        "memory": ["w, 256 slots 4.00 KiB 4.00 KiB"],
        "quality": ["w, 256 slots 0 0", "w, 256 slots 7 7"],
        "cells": ["did 76% of the job"],
        "reproduce": ["slotbench run X"],
    }
    assert list(page.sections) == list(expected)
    for section, phrases in expected.items():
        for phrase in phrases:
            assert phrase in page.sections[section]
    assert {"1.00", "2.00", "timeout"} <= set(page.plots["w: time"])
    assert "0.00" not in page.plots["w: time"]
    assert "fused 8.00x" in page.plots["Speed-up over upstream"]

    plots = tmp_path / "out/plots"
    assert len(list(plots.glob("*.svg"))) == len(page.plots)
    assert (plots / "time-w.png").read_bytes().startswith(b"\x89PNG")
    assert all(link.startswith(("data:", "#")) for link in page.values("src", "href"))


def test_no_speedup_is_drawn_where_the_baseline_did_not_do_the_job(
    slotbench, write_results, tmp_path
):
    costs = {
        "cfg": {"upstream": (90, 0), "fused": (10, 0)},
        "scf": {"upstream": (1, 8), "fused": (10, 0), "b": (30, 0)},
        "rest": {"fused": (10, 0), "b": (50, 0)},
    }
    cells = [
        {"workload": name, "variant": variant, "real_time": time, "slots_left": left}
        for name, variants in costs.items()
        for variant, (time, left) in variants.items()
    ]
    slotbench("report", write_results("r.json", cells))
    page = Page(tmp_path / "report.html")
    assert "fused ranks first, with a speed-up of 9.00x" in page.sections["top"]
    assert "scf, 8 slots fused 10 ns b 30 ns" in page.sections["ranking"]
    chart = page.plots["Speed-up over upstream"]
    assert [words for words in chart if words.endswith("x")] == ["fused 9.00x"]
    assert {"upstream: promoted nothing", "upstream: not run"} <= set(chart)


def test_a_plain_benchmark_file_has_times_and_no_speedup(slotbench, tmp_path):
    row = {"name": "BM_a", "real_time": 5, "cpu_time": 5, "time_unit": "ms"}
    (tmp_path / "r.json").write_text(json.dumps({"context": {}, "benchmarks": [row]}))
    slotbench("report", "r.json")
    words = " ".join(Page(tmp_path / "report.html").sections.values())
    assert "BM_a 5.00 ms" in words and "speed-up" not in words


def test_costs_are_broken_down_by_pass_and_function(slotbench, write_results, tmp_path):
    sized = [
        {"slots": n, "real_time": n + n * n, "template": "t.mlir.j2",
         "passes": [{"name": "cse", "real_time": n},
                    {"name": "sccp", "real_time": n * n}]}
        for n in (9, 33, 99)
    ]
    functions = [{"name": f"f{n}", "ops": n, "real_time": n * n} for n in (90, 30, 10)]
    program = {"workload": "file", "real_time": 9100, "instructions": 400,
               "ir_functions": functions, "functions": {"walk": 300, "fold": 100}}
    slotbench("report", write_results("r.json", [*sized, program]))
    page = Page(tmp_path / "report.html")
    for phrase in ("cse 99 ns 1% 1.00 linear", "sccp 9.80 us 99% 2.00 quadratic",
                   "8.10 us 90 f90 over its functions, time ~ ops^2.00",
                   "300 75% walk"):
        assert phrase in page.sections["breakdown"]
    assert {"sccp", "2.00", "size"} <= set(page.plots["w under v: time by pass"])
    assert "2.00" in page.plots["file: time by function"]
    assert "size" in page.plots["w: time"] and "slots" not in page.plots["w: time"]


def test_the_page_of_a_history_leads_from_each_cause_to_its_plots(
    slotbench, write_results, tmp_path
):
    noise = random.Random(1)
    for run in range(24):
        cells = [
            {"workload": workload, "variant": variant, "slots": size,
             "real_time": size * noise.gauss(1e3, 3)
             * (1.4 if variant == "fused" and run >= 16 else 1),
             "peak_bytes": 9e6 if variant == "upstream" and run >= 17 else 6e6}
            for workload in "abc" for size in (16, 64)
            for variant in ("fused", "upstream", "batched")
        ]
        name = write_results(f"{run}.json", cells)
        slotbench("history", "add", name, "--store=h", f"--commit=c{run}")
    slotbench("history", "accept", "c17", "--store=h")
    slotbench("report", name, "--store=h", "--baseline=20.json")

    page = Page(tmp_path / "report.html")
    assert re.search(r"Regression in fused: time \+[34].* since commit c16",
                     page.sections["top"])
    assert list(page.sections)[1] == "history"
    history = page.sections["history"]
    assert "in 6 cells, on " in history
    assert "Accepted regressions" in history and "Same" not in history
    assert "Against 20.json" in page.sections["baseline"]
    assert "The history calls 6 of these a regression" in page.sections["baseline"]
    assert "b at 16: time" in page.sections["trends"]
    links = {link[1:] for link in page.values("href") if link.startswith("#")}
    assert links <= set(page.values("id"))
    assert len([link for link in links if link.startswith("plot-trend")]) == 12


def test_the_printed_commands_work_in_the_folder_that_they_name(
    slotbench, llvm_tools, tmp_path
):
    project = tmp_path / "my project"
    project.mkdir()
    env = {**os.environ, "BUILD": "cp source compiler"}
    for role in ("AUTHOR", "COMMITTER"):
        env |= {f"GIT_{role}_NAME": "test", f"GIT_{role}_EMAIL": "t@example.invalid"}

    def shell(command, cwd=project):
        return subprocess.run(command, shell=True, cwd=cwd, env=env, text=True,
                              capture_output=True)

    # The "compiler" is a script, and building it is a copy. Commit 2 breaks it.
    shell("git init")
    slotbench("gen", "loops", "--slots=4", "-o", "in.mlir", cwd=project)
    opt = shlex.quote(str(llvm_tools / "mlir-opt"))
    for number in range(5):
        skip = "shift; " if number >= 2 else ""
        (project / "source").write_text(f'{skip}{opt} --cse "$@" # {number}\n')
        shell(f"git add source && git commit -m 'commit {number}' && $BUILD")
        if number in (0, 4):
            slotbench("run", "--input=in.mlir", "--samples=1", "--metric=memory",
                      "--variant=mine=tool:sh compiler --mem2reg", "--no-report",
                      "-o", f"../run{number}", cwd=project)
            slotbench("history", "add", f"run{number}", "--store=h")
    slotbench("report", "run4", "--store=h", "--baseline=run0")

    commands = Page(tmp_path / "run4/report.html").commands
    reproduce, bisect, accept, against_baseline, *_, again = commands
    for (label, _), words in zip(commands, ("reproduce", "bisect", "accept")):
        assert words in label
    for label, command in reproduce, against_baseline:
        assert label.endswith(f"run in {project}:")
        done = shell(command)
        assert done.returncode == 1 and "slots_left" in done.stdout, done.stderr
    done = shell(bisect[1])
    assert re.search(r"is the first '?bad'? commit.*commit 2\n", done.stdout, re.DOTALL)
    assert shell("git log -1 --format=%s").stdout == "commit 4\n"
    assert shell(again[1]).returncode == 0

    check = slotbench("history", "check", "--store=h", code=1).stdout
    assert all(label in check for label, _ in (reproduce, bisect, accept))
    assert shell(accept[1]).returncode == 0
    slotbench("history", "check", "--store=h")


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


def test_results_with_no_cells_are_refused(slotbench, write_results, tmp_path):
    done = slotbench("report", write_results("r.json", []), code=2)
    assert "r.json" in done.stderr and not (tmp_path / "report.html").exists()


def test_a_run_in_which_all_failed_is_an_error_with_a_page(
    slotbench, write_results, tmp_path
):
    failed = [{"status": "crash", "slots": size} for size in (8, 16)]
    write_results("results.json", [*failed, {"workload": "f", "status": "timeout"}])
    assert "w/v/8, is crash" in slotbench("report", ".", code=2).stderr
    page = Page(tmp_path / "report.html")
    assert "No variant has a rank" in page.sections["top"]
    assert "crash" in page.plots["w: time"]
    assert "v: timeout" in page.plots["Programs: time"]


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
