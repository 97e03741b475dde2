"""A run that can measure nothing exits with code 2, and loses no results."""

import json

import pytest

CELL = ["run", "--input", "p.mlir", "--samples", 1, "--no-report", "-o", "out"]


@pytest.fixture(autouse=True)
def program(slotbench):
    slotbench("gen", "loops", "--slots", 16, "-o", "p.mlir")


@pytest.mark.parametrize(
    "command, cause",
    [
        ("mlir-otp --mem2reg", "no such program in PATH"),
        ("./p.mlir --mem2reg", "Permission denied"),
        ("sh -c mlir-otp", "not found"),
        ("'{opt}' --mem3reg", "--mem3reg"),
        ("'{opt}' --pass-pipeline=builtin.module(mem3reg)", "mem3reg"),
    ],
)
def test_a_tool_that_cannot_start_is_refused_before_anything_is_written(
    slotbench, llvm_tools, tmp_path, command, cause
):
    tool = "t=tool:" + command.format(opt=llvm_tools / "mlir-opt")
    assert cause in slotbench(*CELL, "--variant", "fused", tool, code=2).stderr
    assert cause in slotbench("ab", "fused", tool, "-o", "out", code=2).stderr
    assert not (tmp_path / "out").exists()


def test_a_run_with_no_good_cell_fails_and_says_why(slotbench, tmp_path):
    said = slotbench(*CELL, "--variant", "t=tool:false", code=2).stderr
    assert "nothing was measured" in said and "p.mlir/t/16: crash" in said
    [row] = json.loads((tmp_path / "out/results.json").read_text())["benchmarks"]
    assert row["status"] == "crash"


@pytest.mark.parametrize("fault", ["crash-if-large", "crash-when-counted"])
def test_a_run_with_no_good_cell_keeps_earlier_results(
    slotbench, build, tmp_path, fault
):
    slotbench(*CELL, "--variant", "fused")
    good = (tmp_path / "out/results.json").read_bytes()
    plugins = [build / "lib/libKnownCosts.so", build / "lib/libPlantedFaults.so"]
    failing = ["--variant", f"p=pipeline:{fault}", "--load-pass-plugin", *plugins]
    done = slotbench(*CELL, *failing, "--metric", "instructions", "--overwrite", code=2)
    assert "earlier results in out are kept" in done.stderr
    assert (tmp_path / "out/results.json").read_bytes() == good


def test_any_extension_is_taken_if_only_tools_read_it(slotbench, llvm_tools, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "p.mlir").rename(tmp_path / "in/p.fir")
    tool = f"t=tool:'{llvm_tools}/mlir-opt' --mem2reg"
    for path in ("in", "in/p.fir"):
        run = ["run", "--input", path, "--samples", 1, "--no-report", "--variant", tool]
        assert "p.fir" in slotbench(*run).stdout
        assert "unknown kind of file" in slotbench(*run, "fused", code=2).stderr
