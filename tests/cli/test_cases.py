"""Every file in tests/cases under every variant of ours, through the plugin.

Line 1 of a case says what it exercises. Its directives say what is right:

  SLOTS-LEFT    allocations that a variant which promotes through regions leaves,
                as a number or a range
  SPLIT-LEFT    the same for fused-sroa, where that differs
  MAIN-RETURNS  the result of @main
  FOLDS-TO      a line that `opt -O2` gives for the translated output
  HAS, LACKS    a regular expression that the output does, or does not, match
  CHECK         FileCheck lines for the output of every variant that splits nothing
  SPLIT         FileCheck lines for the output of fused-sroa
"""

import functools
import re
import subprocess
from pathlib import Path

import pytest

CASES = sorted((Path(__file__).parents[1] / "cases").rglob("*.mlir"))
TABLE = Path(__file__).parents[2] / "src/variants/Variants.def"
VARIANTS = set(re.findall(r'VARIANT\(\s*\w+,\s*"(.*?)"', TABLE.read_text()))
OURS = sorted(VARIANTS - {"upstream"})
CFG_ONLY = ["pattern-per-scope", "pattern-per-allocator", "batched-uncached", "batched"]
LOWERING = (
    "convert-vector-to-scf{full-unroll},expand-strided-metadata,lower-affine,"
    "convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,"
    "reconcile-unrealized-casts"
)


def output_of(*command, text):
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@functools.cache
def execute(tools, ir):
    pipeline = f"--pass-pipeline=builtin.module({LOWERING})"
    lowered = output_of(tools / "mlir-opt", pipeline, text=ir)
    runner = [tools / "mlir-runner", "--entry-point-result=i32"]
    if "memrefCopy" in lowered:
        runtime = min(tools.glob("../lib/libmlir_c_runner_utils.so*"))
        runner.append(f"--shared-libs={runtime}")
    return int(output_of(*runner, text=lowered))


@functools.cache
def optimize(tools, ir):
    translated = output_of(tools / "mlir-translate", "--mlir-to-llvmir", text=ir)
    return output_of(tools / "opt", "-O2", "-S", text=translated)


def directives(name, source):
    return re.findall(rf"^// {name}: (.*)", source, re.MULTILINE)


def test_the_table_of_variants_is_read():
    assert {"fused", "fused-sroa", *CFG_ONLY} < set(OURS)


@pytest.mark.parametrize("variant", OURS)
@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_the_case_is_promoted_rightly(case, variant, build, llvm_tools):
    source = case.read_text()
    splits = variant == "fused-sroa"
    promoted = output_of(
        llvm_tools / "mlir-opt",
        f"--load-pass-plugin={build}/lib/SlotbenchPlugin.so",
        f"--pass-pipeline=builtin.module(slot-promote{{variant={variant}}})",
        text=source,
    )

    counts = directives("SLOTS-LEFT", source)
    if splits:
        counts += directives("SPLIT-LEFT", source)
    fewest, _, most = counts[-1].partition("..")
    left = len(re.findall(r"= (?:llvm|memref)\.alloca\b", promoted))
    assert left >= int(fewest)
    if variant not in CFG_ONLY or not re.search(r"\b(scf|affine)\.", source):
        assert left <= int(most or fewest)

    for result in directives("MAIN-RETURNS", source):
        assert execute(llvm_tools, promoted) == int(result)
    for line in directives("FOLDS-TO", source):
        assert line in optimize(llvm_tools, promoted)
    for pattern in directives("HAS", source):
        assert re.search(pattern, promoted)
    for pattern in directives("LACKS", source):
        assert not re.search(pattern, promoted)
    prefix = "SPLIT" if splits else "CHECK"
    if f"// {prefix}:" in source:
        check = [llvm_tools / "FileCheck", case, f"--check-prefix={prefix}"]
        output_of(*check, text=promoted)


@pytest.mark.parametrize("split", ["false", "true"])
@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_a_listener_hears_of_every_change(case, split, build, llvm_tools):
    output_of(
        llvm_tools / "mlir-opt",
        f"--load-pass-plugin={build}/lib/libToyDialect.so",
        f"--pass-pipeline=builtin.module(toy-listen{{split={split}}})",
        text=case.read_text(),
    )
