"""`slotbench scale` and `slotbench atlas`, on planted and on real growth."""

import json
import shutil
import subprocess

import pytest

# The module has n ops, itself included.
TEMPLATE = """{% for i in range(n - 1) %}
%c{{i}} = arith.constant {{i}} : i32
{%- endfor %}
"""


@pytest.fixture
def plugin(build):
    return f"--load-pass-plugin={build}/lib/libKnownCosts.so"


@pytest.fixture
def ops(tmp_path, plugin):
    (tmp_path / "ops.mlir.j2").write_text(TEMPLATE)
    return ["--input", "ops.mlir.j2", plugin]


@pytest.fixture
def findings(slotbench):
    """Runs `scale`, and gives the findings by pass."""

    def run(*arguments, code):
        done = slotbench("scale", *arguments, "--format=json", code=code, timeout=600)
        return {each["pass"]: each for each in json.loads(done.stdout)["findings"]}

    return run


@pytest.mark.parametrize("kind", ["pipeline", "tool"])
def test_each_pass_of_a_pipeline_gets_its_own_growth(
    findings, ops, plugin, llvm_tools, kind
):
    passes = "sort-keys,hide-quadratic-term,symbol-dce,walk-inside-walk"
    variant = f"pipeline:{passes},square-ops"
    if kind == "tool":
        options = f"'{plugin}' --pass-pipeline builtin.module({passes})"
        variant = f"tool:'{llvm_tools}/mlir-opt' {options}"
    found = findings(variant, *ops, "--size", 16, 32, 64, 128, 256, code=1)

    steep = {name for name, each in found.items() if each["verdict"] == "regression"}
    assert steep == {"hide-quadratic-term", "walk-inside-walk"}
    assert found["symbol-dce"]["growth"] == "linear"
    assert found["sort-keys"]["growth"] == "n log n"
    assert found["walk-inside-walk"]["functions"][0]["name"] == "walkInsideWalk"

    hidden = found["hide-quadratic-term"]
    assert hidden["new"] == pytest.approx(2, abs=0.02)
    assert hidden["takes_over_at"] == pytest.approx(4864, rel=0.1)
    assert [each["name"] for each in hidden["functions"]] == ["visitEachPair"]
    assert hidden["functions"][0]["call_path"][0] == "CostPass::runOnOperation"
    if kind == "pipeline":
        assert found["square-ops"]["growth"] == "linear"
        assert "output grows as n^2.0" in found["square-ops"]["detail"]


def test_an_exponential_pass_is_stopped_in_time(findings, ops):
    found = findings("pipeline:visit-each-subset", *ops, code=1)["visit-each-subset"]
    assert found["growth"] == "exponential"
    assert found["functions"][0]["name"] == "visitEachSubset"


def test_a_real_quadratic_pass_is_explained(slotbench, tmp_path):
    arguments = ["pipeline:cse,convert-scf-to-cf", "--shape", "region-sequence"]
    text = slotbench("scale", *arguments, "-o", "out", code=1).stdout
    assert "region-sequence/convert-scf-to-cf is steep in" in text
    assert "cse is steep" not in text and "splitBlock" in text
    assert (tmp_path / "out/verdict.txt").read_text() == text
    curve = json.loads((tmp_path / "out/curves.json").read_text())["curves"][0]
    assert curve["sizes"][:5] == [4, 8, 16, 32, 64]
    assert curve["instructions"] == sorted(curve["instructions"])


def test_a_built_in_variant_is_one_pass(findings):
    found = findings("fused", "--family", "loops", "--size", 32, 64, 128, 256, code=0)
    assert found["fused"]["growth"] == "linear"


@pytest.mark.parametrize(
    "pin, code, verdict",
    [
        ("walk-inside-walk=2", 0, "same"),
        ("walk-inside-walk=1.3", 1, "regression"),
        ("symbol-dce", 1, "improvement"),
    ],
)
def test_a_pin_holds_until_the_growth_changes(findings, ops, pin, code, verdict):
    name = pin.split("=")[0]
    sizes = ["--size", 32, 64, 128]
    found = findings(f"pipeline:{name}", *ops, *sizes, "--expect-steep", pin, code=code)
    assert found[name]["verdict"] == verdict


def test_a_crash_at_a_larger_size_fails_and_names_its_pass(findings, build):
    faults = f"--load-pass-plugin={build}/lib/libPlantedFaults.so"
    variant = "pipeline:symbol-dce,crash-if-large"
    arguments = [variant, faults, "--family", "diamonds", "--size", 1, 256, 512]
    found = findings(*arguments, code=1)["crash-if-large"]
    assert found["verdict"] == "regression" and "crash at n = 256" in found["detail"]


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("pipeline:cse --input one.mlir", "a file has no size"),
        ("pipeline:cse --shape long-chain --size 8 16", "at least 3 sizes"),
        ("pipeline:cse --max-exponent 0.5", "at least 1"),
        ("pipeline:cse --expect-steep cse=x", "PASS=EXPONENT"),
        ("pipeline:cze", "cze"),
        ("tool:mlir-otp", "mlir-otp"),
        ("pipeline:cse --input late.mlir.j2", "at size 8"),
        ("llvm-ir --family loops --dialect memref", "nothing could be measured"),
    ],
)
def test_bad_usage_is_refused(slotbench, tmp_path, arguments, message):
    (tmp_path / "one.mlir").write_text("module {}\n")
    (tmp_path / "late.mlir.j2").write_text("module {} {% if n > 4 %} oops {% endif %}")
    assert message in slotbench("scale", *arguments.split(), code=2).stderr


def test_a_template_with_a_run_line_is_a_lit_test(root, build, cmake_cache, tmp_path):
    shutil.copy(root / "examples/lit/scf-to-cf.mlir.j2", tmp_path)
    shutil.copy(root / "examples/lit/lit.cfg.py", tmp_path)
    lit = [cmake_cache["SLOTBENCH_PYTHON"], cmake_cache["SLOTBENCH_LIT"]]
    done = subprocess.run(
        [*lit, "-v", f"--path={build}/bin", tmp_path], capture_output=True, text=True
    )
    assert done.returncode == 0 and "PASS: " in done.stdout, done.stdout + done.stderr


def test_the_atlas_keeps_other_cells_and_has_reproducers(
    slotbench, llvm_tools, tmp_path
):
    old = {"release": "1", "pass": "cse", "shape": "x", "growth": "linear"}
    (tmp_path / "atlas.json").write_text(
        json.dumps({"versions": {"1": "one"}, "cells": [{**old, "exponent": 1}]})
    )
    chosen = ["--pass", "convert-scf-to-cf", "--shape", "region-sequence", "long-chain"]
    release = f"now='{llvm_tools}/mlir-opt'"
    text = slotbench("atlas", release, *chosen, "-o", ".", timeout=600).stdout
    assert "region-sequence" in text and " !" in text
    steep, kept = json.loads((tmp_path / "atlas.json").read_text())["cells"]
    assert kept.items() >= old.items()
    assert steep["exponent"] == pytest.approx(2, abs=0.1) and steep["steep"]
    assert steep["reproduce"] in (tmp_path / "atlas.md").read_text()
