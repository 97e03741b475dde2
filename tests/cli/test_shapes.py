"""The built-in shapes are valid at every size, in each release that is installed."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

TEMPLATES = sorted(Path(__file__).resolve().parents[2].glob("examples/shapes/*.j2"))
NAMES = [path.name.split(".")[0] for path in TEMPLATES]


def test_each_shape_is_listed_with_its_summary(slotbench):
    shapes = json.loads(slotbench("list", "--json").stdout)["shapes"]
    assert [shape["name"] for shape in shapes] == NAMES and len(NAMES) == 14
    assert all(" n " in f" {shape['summary']}" for shape in shapes)


def test_each_shape_verifies_and_grows_with_its_size(slotbench, tmp_path):
    quick = "--variant clone --samples 1 --metric time --no-report -o out".split()
    slotbench("run", "--shape", *NAMES, "--size", 1, 2, 9, *quick)
    rows = json.loads((tmp_path / "out/results.json").read_text())["benchmarks"]
    assert {row["status"] for row in rows} == {"ok"}
    assert len({row["input_hash"] for row in rows}) == 3 * len(NAMES)


@pytest.mark.parametrize("template", TEMPLATES, ids=NAMES)
def test_other_releases_read_each_shape(slotbench, llvm_tools, template):
    text = slotbench("gen", "--input", template, "--size", 5).stdout
    tool, *options = ["mlir-opt"]
    if ".ll" in template.suffixes:
        tool, *options = ["mlir-translate", "--import-llvm"]
    others = [shutil.which(f"{tool}-{release}") for release in range(19, 30)]
    for program in [llvm_tools / tool, *filter(None, others)]:
        done = subprocess.run(
            [program, *options], input=text, capture_output=True, text=True
        )
        assert (done.returncode, done.stderr) == (0, ""), program
