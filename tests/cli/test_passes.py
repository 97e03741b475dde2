"""Costs and failures by pass, in process and in a tool."""

import json
import shutil
import subprocess

import pytest


@pytest.fixture
def plugins(build):
    names = ("KnownCosts", "PlantedFaults")
    return [f"--load-pass-plugin={build}/lib/lib{name}.so" for name in names]


@pytest.fixture(params=["pipeline", "tool"])
def measure(request, slotbench, llvm_tools, plugins, tmp_path):
    """Runs a pipeline, and gives its first row."""

    def run(passes, *arguments, code=0, plugins=plugins):
        variant = f"v=pipeline:{passes}"
        if request.param == "tool":
            words = [llvm_tools / "mlir-opt", *plugins]
            words.append(f"--pass-pipeline=builtin.module({passes})")
            variant = "v=tool:" + " ".join(f"'{word}'" for word in words)
        options = ["--variant", variant, "--no-report", "-o", "out"]
        slotbench("run", *arguments, *plugins, *options, code=code)
        return json.loads((tmp_path / "out/results.json").read_text())["benchmarks"][0]

    return run


@pytest.fixture
def module(tmp_path):
    (tmp_path / "f.mlir").write_text("func.func @f() { return }\n")
    return ["--input", "f.mlir", "--samples", 1]


def test_each_pass_has_its_own_cost(measure, module):
    passes = "cse,func.func(cse,sccp),spin-in-place,inline"
    row = measure(passes, *module, "--metric", "time", "instructions")
    costs = {each["name"]: each for each in row["passes"]}
    assert list(costs) == ["cse", "cse#2", "sccp", "spin-in-place", "inline"]
    assert all(each["real_time"] > 0 for each in costs.values())
    assert 1e6 < costs["spin-in-place"]["instructions"] < 4e6
    assert 0 < costs["cse#2"]["instructions"] < 2e5


@pytest.mark.parametrize(
    "passes, status, blamed",
    [
        ("cse,hang-unless-empty,sccp", "timeout", "hang-unless-empty"),
        ("cse,kill-self,sccp", "out-of-memory", "kill-self"),
        ("cse,drop-terminators,crash-on-invalid-ir", "invalid-ir", "drop-terminators"),
        ("drop-terminators,cost-nothing", "invalid-ir", "drop-terminators"),
    ],
)
def test_a_failure_names_its_pass(measure, module, passes, status, blamed):
    row = measure(passes, *module, "--timeout", 5, code=2)
    assert (row["status"], row["failed_pass"]) == (status, blamed)
    assert blamed in row["message"]


def test_a_crash_on_valid_ir_is_that_of_its_own_pass(measure, slotbench):
    slotbench("gen", "diamonds", "--size", 512, "-o", "big.mlir")
    row = measure("cse,crash-if-large,sccp", "--input", "big.mlir", code=2)
    assert (row["status"], row["failed_pass"]) == ("crash", "crash-if-large")


def test_instructions_are_counted_in_a_plugin_with_dwarf_5(
    measure, module, llvm_tools, tmp_path, plugins
):
    """Valgrind 3.19 gives up on any library with such debug info."""
    clang = shutil.which("clang", path=llvm_tools)
    if not clang:
        pytest.skip("needs clang")
    for name in "ab":
        (tmp_path / f"{name}.c").write_text(
            f"struct S {{ int x, y; }}; int {name}(struct S s) {{ return s.x + s.y; }}"
        )
    link = [clang, "-gdwarf-5", "-O2", "-shared", "-fPIC", "a.c", "b.c", "-o"]
    subprocess.run([*link, "libdep.so"], cwd=tmp_path, check=True)
    needs = ["-L.", "-ldep", plugins[0].split("=")[1], "-Wl,-rpath,$ORIGIN"]
    subprocess.run(
        [*link, "libg.so", "-Wl,--no-as-needed", *needs], cwd=tmp_path, check=True
    )
    loaded = [f"--load-pass-plugin={tmp_path}/libg.so"]
    row = measure("spin-in-place", *module, "--metric", "instructions", plugins=loaded)
    assert 1e6 < row["instructions"] < 4e6


def test_splitting_is_judged_by_the_bytes_that_stay(slotbench, tmp_path):
    (tmp_path / "s.mlir").write_text(
        """llvm.func @f(%v: i32) -> i32 {
          %one = llvm.mlir.constant(1 : i32) : i32
          %s = llvm.alloca %one x !llvm.struct<(i32, i32, i32)> : (i32) -> !llvm.ptr
          %a = llvm.getelementptr %s[0, 0]
            : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i32, i32)>
          llvm.store %v, %a : i32, !llvm.ptr
          %r = llvm.load %a : !llvm.ptr -> i32
          %kept = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
          llvm.call @g(%kept) : (!llvm.ptr) -> ()
          llvm.return %r : i32
        }
        llvm.func @g(!llvm.ptr)"""
    )
    variants = ["upstream-sroa", "llvm-sroa", "clone"]
    options = ["--samples", 1, "--no-report", "-o", "out"]
    slotbench("run", "--input", "s.mlir", "--variant", *variants, *options)
    rows = json.loads((tmp_path / "out/results.json").read_text())["benchmarks"]
    left = {row["variant"]: (row["slots_left"], row["bytes_left"]) for row in rows}
    assert left == {"upstream-sroa": (1, 8), "llvm-sroa": (1, 8), "clone": (2, 20)}


def test_the_slowest_functions_of_a_file_are_listed(measure, tmp_path):
    def function(name, ops):
        body = "".join(f"%{i} = arith.constant {i} : i32\n" for i in range(ops))
        body += "call @leaf() : () -> ()\n return"
        return f"func.func private @{name}() {{ {body} }}"

    sizes = {"leaf": 0, "large": 4000, "middle": 200}
    (tmp_path / "m.mlir").write_text("\n".join(map(function, sizes, sizes.values())))
    row = measure("hide-quadratic-term", "--input", "m.mlir", "--samples", 1)
    found = [(each["name"], each["ops"]) for each in row["ir_functions"]]
    assert found[0] == ("large", 4002)
    assert sorted(found[1:]) == [("leaf", 2), ("middle", 202)]
