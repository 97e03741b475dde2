"""Every file in tests/cases under every variant of ours, through the plugin.

Line 1 of a case says what it exercises. SLOTS-LEFT is what a variant that
promotes through regions leaves, as a number or a range. MAIN-RETURNS is the
result of @main. CHECK lines, if any, hold for the output of every variant.
"""

import functools
import re
import subprocess
from pathlib import Path

import pytest

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*.mlir"))
THROUGH_REGIONS = ["fused", "region-aware"]
CFG_ONLY = ["pattern-per-scope", "pattern-per-allocator", "batched-uncached", "batched"]
LOWERING = "lower-affine,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts"


def output_of(*command, text):
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@functools.cache
def execute(tools, ir):
    pipeline = f"--pass-pipeline=builtin.module({LOWERING})"
    lowered = output_of(tools / "mlir-opt", pipeline, text=ir)
    runner = [tools / "mlir-runner", "--entry-point-result=i32"]
    return int(output_of(*runner, text=lowered))


@pytest.mark.parametrize("variant", THROUGH_REGIONS + CFG_ONLY)
@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_the_case_is_promoted_rightly(case, variant, build, llvm_tools):
    source = case.read_text()
    promoted = output_of(
        llvm_tools / "mlir-opt",
        f"--load-pass-plugin={build}/lib/SlotbenchPlugin.so",
        f"--pass-pipeline=builtin.module(slot-promote{{variant={variant}}})",
        text=source,
    )

    fewest, most = re.search(r"SLOTS-LEFT: (\d+)(?:\.\.(\d+))?", source).groups()
    left = len(re.findall(r"= (?:llvm|memref)\.alloca\b", promoted))
    assert left >= int(fewest)
    if variant in THROUGH_REGIONS or not re.search(r"\b(scf|affine)\.", source):
        assert left <= int(most or fewest)
    if returns := re.search(r"MAIN-RETURNS: (-?\d+)", source):
        assert execute(llvm_tools, promoted) == int(returns[1])
    if "// CHECK" in source:
        output_of(llvm_tools / "FileCheck", case, text=promoted)
