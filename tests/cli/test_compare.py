"""`slotbench compare`, on results that are written here."""

import json
import math
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

COMPARE_PY = Path("/usr/share/benchmark/compare.py")
HOSTILE = "=<script>|$x^$ `a` \"é\" 'b'\n::error::\x1b[2J]]>\uffff"


def row(workload="w", **fields):
    return {"workload": workload, "real_time": 1000, "instructions": 1000, **fields}


@pytest.fixture
def regressed(write_results):
    """A base and a new file, whose one regression is in a cell with an awkward name."""
    recipe = {"input": HOSTILE, "spelling": "v=tool:opt; x"}
    return (
        write_results("a.json", [row(), row(HOSTILE, **recipe)]),
        write_results("b.json", [row(), row(HOSTILE, instructions=1100, **recipe)]),
    )


def test_json_has_the_worst_finding_first_and_a_safe_command(slotbench, regressed):
    done = slotbench("compare", *regressed, "--format", "json", code=1)
    verdict = json.loads(done.stdout)
    assert verdict["verdict"] == "regression"
    worst = verdict["findings"][0]
    assert (worst["name"], worst["change"]) == (f"{HOSTILE}/v/8", pytest.approx(0.1))
    assert {HOSTILE, "v=tool:opt; x"} <= set(shlex.split(worst["reproduce"]))


def test_junit_has_a_failure_for_the_regression(slotbench, regressed):
    done = slotbench("compare", *regressed, "--format", "junit", code=1)
    suite = ElementTree.fromstring(done.stdout).find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("4", "1")
    (failed,) = suite.findall("testcase[failure]")
    assert failed.get("name").startswith("=<script>|$x^$")


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_a_name_cannot_steer_a_terminal_or_a_runner(slotbench, regressed, form):
    out = slotbench("compare", *regressed, "--format", form, code=1).stdout
    assert "+10.0%" in out and "\x1b" not in out and "\n::error" not in out


@pytest.mark.parametrize("name", ["::error::x", " \u00a0::a::", "a\n::b::", "a##[b]"])
def test_no_output_has_a_command_for_githubs_runner(slotbench, write_results, name):
    names = {"workload": name, "variant": name, "message": name}
    base = write_results("a.json", [row(**names)])
    new = write_results(name, [row(status="crash", **names)])
    commands = [
        *(("compare", base, new, "--format", form)
          for form in ("text", "markdown", "junit")),
        ("export", new, "--format", "csv"),
        ("merge", base, new, "-o", "doubled"),
        ("history", "add", new, "--store", "h", "--commit", name),
    ]
    for command in commands:
        done = slotbench(*command, code=None)
        lines = (done.stdout + done.stderr).splitlines()
        assert lines
        assert not [x for x in lines if x.lstrip().startswith("::") or "##[" in x]


def test_a_name_stays_text_in_a_markdown_table(slotbench, regressed):
    out = slotbench("compare", *regressed, "--format", "markdown", code=1).stdout
    assert r"| =&lt;script&gt;\|\$x^\$ \`a\` " in out


def test_thresholds_come_from_a_suite(slotbench, write_results, tmp_path):
    files = (
        write_results("a.json", [row()]),
        write_results("b.json", [row(instructions=1100)]),
    )
    suite = {
        "workloads": [{"family": "loops"}],
        "thresholds": {"instructions": 1, "workloads": {"w": {"instructions": 20}}},
    }
    (tmp_path / "suite.json").write_text(json.dumps(suite))
    slotbench("compare", *files, code=1)
    slotbench("compare", *files, "--suite", "suite.json")
    slotbench("compare", *files, "--suite", "suite.json", "--threshold", 5, code=1)


def test_thresholds_go_by_name_and_the_last_one_counts(slotbench, write_results):
    def curve(name, largest):
        return write_results(name, [row(), row(slots=128, instructions=largest)])

    files = curve("a.json", 16000), curve("b.json", 16600)
    lax, strict = "--threshold=25", "--threshold=exponent=0.01"
    slotbench("compare", "--threshold", 1, "--threshold", 25, *files)
    assert "exponent" in slotbench("compare", lax, strict, *files, code=1).stdout
    done = slotbench("compare", *files, "--threshold=tiem=1", code=2)
    assert "did you mean 'time'" in done.stderr


def test_another_toolchain_is_inconclusive_and_says_why(slotbench, write_results):
    base = write_results("a.json", [row(slots_left=0)], toolchain={"compiler": "clang"})
    rows = [row(slots_left=0, instructions=2000)]
    out = slotbench("compare", base, write_results("b.json", rows)).stdout
    assert out.startswith("slotbench: inconclusive")
    assert "compiler: clang against unknown" in out


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "empty"),
        ('{"benchmarks": [{"name": "a", "real_t', "not valid JSON"),
        ('{"benchmarks": []}', "no measurements"),
        ('{"benchmarks": [{"name": "other", "real_time": 1}]}', "in common"),
        ('{"workloads": []}', "not a results file"),
    ],
)
def test_a_file_with_nothing_to_compare_exits_2(
    slotbench, write_results, tmp_path, text, cause
):
    (tmp_path / "bad.json").write_text(text)
    base = write_results("a.json", [row()])
    error = slotbench("compare", base, "bad.json", code=2).stderr
    assert "bad.json" in error and cause in error


def test_plain_google_benchmark_files_compare_across_units(slotbench, tmp_path):
    def write(name, **fields):
        rows = [{"name": "BM_a", "real_time": 2, "time_unit": "ms", **fields}]
        rows.append({"name": "BM_a_cv", "run_type": "aggregate", "real_time": math.nan})
        (tmp_path / name).write_text(json.dumps({"context": {}, "benchmarks": rows}))
        return name

    base = write("a.json")
    slotbench("compare", base, write("b.json", real_time=2000, time_unit="us"))
    slotbench("compare", base, write("b.json", time_unit="s"), code=1)
    failed = write("b.json", real_time=0, error_occurred=True, error_message="boom")
    assert "boom" in slotbench("compare", base, failed, code=1).stdout


@pytest.mark.skipif(not COMPARE_PY.exists(), reason="needs libbenchmark-tools")
def test_compare_py_sees_a_failed_cell_as_slower(slotbench, write_results, tmp_path):
    slotbench("merge", write_results("a.json", [row()]), "-o", "a")
    slotbench("merge", write_results("b.json", [row(status="crash")]), "-o", "b")
    arguments = "-d", "out.json", "benchmarks", "a/results.json", "b/results.json"
    subprocess.run([sys.executable, COMPARE_PY, *arguments], cwd=tmp_path, check=True)
    report = json.loads((tmp_path / "out.json").read_text())
    assert report[0]["measurements"][0]["time"] > 1
