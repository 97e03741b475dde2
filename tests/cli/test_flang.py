"""The plugin in Flang's fir-opt, where the linked release's Flang is installed."""

import subprocess
from pathlib import Path

import pytest

PROGRAM = Path(__file__).parent / "Inputs/numerics.f90"


@pytest.fixture
def call(llvm_tools, tmp_path):
    if not (llvm_tools / "fir-opt").exists():
        pytest.skip("Flang is not installed")

    def run(tool, *arguments):
        command = [llvm_tools / tool, *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize("variant", ["fused", "fused-sroa"])
def test_a_fortran_program_keeps_no_more_slots_and_prints_the_same(
    call, build, tmp_path, variant
):
    call("flang", "-fc1", "-emit-fir", PROGRAM, "-o", "before.fir")
    plugin = [
        f"--load-pass-plugin={build}/lib/SlotbenchPlugin.so",
        f"--pass-pipeline=builtin.module(slot-promote{{variant={variant}}})",
    ]
    call("fir-opt", *plugin, "before.fir", "-o", "after.fir")
    slots = {
        name: (tmp_path / f"{name}.fir").read_text().count("fir.alloca")
        for name in ("before", "after")
    }
    upstream = call("fir-opt", "--mem2reg", "before.fir").count("fir.alloca")
    assert slots["after"] <= upstream <= slots["before"]

    printed = []
    for name in slots:
        call("flang", "-fc1", "-emit-obj", f"{name}.fir", "-o", f"{name}.o")
        call("flang", f"{name}.o", "-o", name)
        printed.append(call(tmp_path / name))
    assert printed[0] == printed[1] and "1071 27 42 111" in printed[0]
