"""`tool:` variants: real runs of mlir-opt, and tools that misbehave."""

import json

import pytest

SMALL = "--family diamonds --dialect memref --slots 16 --samples 1".split()


@pytest.fixture
def opt(llvm_tools):
    return llvm_tools / "mlir-opt"


@pytest.fixture
def rows(slotbench, tmp_path):
    """Runs slotbench, and gives the first row of each variant."""

    def run(*arguments):
        slotbench("run", *arguments, "--no-report", "-o", "out")
        results = json.loads((tmp_path / "out/results.json").read_text())
        return {row["variant"]: row for row in reversed(results["benchmarks"])}

    return run


def write_tool(folder, name, body):
    (folder / name).write_text(f"#!/bin/sh\n{body}\n")
    (folder / name).chmod(0o755)
    return f"{name}=tool:./{name}"


def test_a_tool_is_measured_and_its_output_counted(rows, opt, release):
    found = rows(*SMALL, "--variant", "upstream", f"t=tool:'{opt}' --mem2reg")
    tool, upstream = found["t"], found["upstream"]
    assert tool["status"] == "ok" and tool["method"] == "tool"
    assert f"version {release}." in tool["tool_version"]
    assert tool["real_time"] > 0 and tool["peak_rss_bytes"] > 10e6
    assert "peak_bytes" not in tool
    for key in ("input_hash", "ops", "slots_left", "block_args"):
        assert tool[key] == upstream[key]


def test_instructions_are_those_of_the_passes(rows, opt, tmp_path):
    wrapper = write_tool(tmp_path, "t", f'"{opt}" --mem2reg "$@"; true')
    found = rows(*SMALL, "--metric", "instructions", "--variant", "upstream", wrapper)
    # Starting mlir-opt alone takes about a hundred times as many.
    assert 0.7 < found["t"]["instructions"] / found["upstream"]["instructions"] < 3


def test_each_fault_gets_its_status_and_the_run_goes_on(rows, opt, tmp_path):
    real = f'"{opt}" --mem2reg "$@"'
    faults = {
        "hangs": ("echo stuck >&2; sleep 60", "timeout", "stuck"),
        "crashes": ("echo ouch >&2; kill -SEGV $$", "crash", "ouch"),
        "fails": ("echo no licence >&2; exit 3", "crash", "code 3: no licence"),
        "floods": ("yes", "crash", "flooded"),
        "floods-errors": ("yes >&2", "crash", "flooded"),
        "babbles": (r"printf 'blah \377'", "invalid-ir", "blah"),
        "garbles": (f"{real} >/dev/null; echo blah", "invalid-ir", "blah"),
        "truncates": (f"{real} | sed '$d' | sed '$d'", "invalid-ir", "not valid"),
        "drops-op": (f"{real} | grep -v return", "invalid-ir", "not valid"),
        "is-silent": (f"{real} >/dev/null", "invalid-ir", "printed no IR"),
        "no-pass": (f'"{opt}" "$@"', "unsupported", "ran no pass"),
        "too-old": (f"echo odd.op | {real}", "unsupported", "odd.op"),
    }
    tools = [write_tool(tmp_path, name, fault[0]) for name, fault in faults.items()]
    variants = [*tools, "upstream"]
    found = rows(*SMALL, "--timeout", 5, "--variant", *variants)

    for name, (_, status, text) in faults.items():
        assert (name, found[name]["status"]) == (name, status)
        assert text in found[name]["message"]
    assert found["upstream"]["status"] == "ok"


def test_the_command_gets_no_shell(rows, tmp_path):
    write_tool(tmp_path, "echo", 'printf "[%s]" "$@" >&2; exit 1')
    variant = "t=tool:./echo 'a b' $HOME ; touch made"
    found = rows(*SMALL, "--variant", variant, "fused")
    assert "[a b][$HOME][;][touch][made]" in found["t"]["message"]
    assert not (tmp_path / "made").exists()


def test_a_dialect_that_only_the_tool_knows_is_counted(rows, opt, tmp_path):
    (tmp_path / "own.mlir").write_text(
        """func.func @f(%a: i32) {
          %slot = "own.alloca"() : () -> !own.ref
          "own.store"(%a, %slot) : (i32, !own.ref) -> ()
          cf.br ^next(%a : i32)
        ^next(%b: i32):
          return
        }"""
    )
    variant = f"t=tool:'{opt}' --allow-unregistered-dialect --cse"
    row = rows("--input", "own.mlir", "--samples", 1, "--variant", variant)["t"]
    assert row["status"] == "ok" and row["real_time"] > 0
    assert (row["slots_left"], row["block_args"], row["ops_left"]) == (1, 1, 5)
    assert 10e6 < row["empty_rss_bytes"] < row["peak_rss_bytes"] * 1.1
