"""`slotbench run`: what it measures, on which inputs, and how cells fail."""

import json
import shutil
import subprocess

import pytest

MEBIBYTE = 1 << 20
TINY = ["--family", "diamonds", "--slots", "16"]

LLVM_PROGRAM = """; two slots, and one merge
define i32 @pick(i1 %c) {
  %a = alloca i32
  %b = alloca i32
  store i32 1, ptr %a
  br i1 %c, label %then, label %join
then:
  store i32 2, ptr %a
  br label %join
join:
  %r = load i32, ptr %a
  ret i32 %r
}
"""


@pytest.fixture
def run(slotbench, tmp_path):
    """Runs with one sample a cell, and returns the rows by name."""

    def go(*arguments, **options):
        quick = ["--samples", "1", "--no-report", "--overwrite", "-o", "out"]
        slotbench("run", *quick, *arguments, **options)
        rows = json.loads((tmp_path / "out/results.json").read_text())["benchmarks"]
        return {row["name"]: row for row in rows}

    return go


@pytest.fixture
def costs(build):
    return ["--load-pass-plugin", build / "lib/libKnownCosts.so"]


@pytest.fixture
def faults(build):
    return ["--load-pass-plugin", build / "lib/libPlantedFaults.so"]


@pytest.fixture
def program(slotbench, tmp_path):
    """Writes an input file. Unlike a family, `run` never gives it to the oracle."""
    slotbench("gen", "diamonds", "--slots", "16", "-o", "p.mlir")
    return ["--input", tmp_path / "p.mlir"]


def passes(*names):
    return ["--variant", *(f"{name}=pipeline:{name}" for name in names)]


def by_variant(rows):
    return {row["variant"]: row for row in rows.values()}


def test_each_kind_of_variant_gives_a_full_row(run, build):
    promoters = ["fused", "llvm-ir", "pattern-per-scope", f"there=fused@{build}"]
    promoters += ["p=pipeline:sroa,mem2reg", "m=pipeline:builtin.module(mem2reg)"]
    rows = by_variant(run(*TINY, "--variant", "clone", *promoters))
    assert rows.pop("clone")["slots_left"] == 16
    assert len(rows) == len(promoters)
    for row in rows.values():
        assert (row["status"], row["slots_left"], row["block_args"]) == ("ok", 0, 16)
        assert min(row["real_time"], row["peak_bytes"], row["allocations"]) > 0
    assert rows["fused"]["slots_promoted"] == 16
    assert rows["pattern-per-scope"]["converged"]


def test_heap_and_time_are_those_of_the_pass_alone(run, program, costs):
    names = ["cost-nothing", "hold-memory", "sleep-and-talk"]
    idle, holder, sleeper = map(
        by_variant(run(*program, *costs, *passes(*names))).get, names
    )
    assert holder["allocations"] - idle["allocations"] == 5
    assert 0 <= holder["peak_bytes"] - 4 * MEBIBYTE <= idle["peak_bytes"] < 10000
    assert sleeper["real_time"] >= 20e6 > sleeper["cpu_time"]


def test_instructions_repeat_in_any_batch_folder_and_environment(
    run, program, costs, build, tmp_path
):
    elsewhere = tmp_path / "a much longer name, é"
    (elsewhere / "bin").mkdir(parents=True)
    for name in ["slotbench", "slotbench-worker"]:
        shutil.copy(build / "bin" / name, elsewhere / "bin")
    counted = [*program, *costs, "--metric", "instructions"]
    batch = [*passes("crash-when-counted", "spin-in-place"), "upstream"]
    here = by_variant(run(*counted, *batch))
    assert "signal 6" in here["crash-when-counted"]["message"]
    there = run(*counted, "--variant", f"u=upstream@{elsewhere}", env={"X": "x" * 999})
    assert there["p.mlir/u/16"]["instructions"] == here["upstream"]["instructions"]
    spin = here["spin-in-place"]
    assert 1e6 <= spin["functions"]["spinInPlace()"] <= spin["instructions"] < 5e6


def test_each_failure_costs_one_cell(run, program, costs, faults):
    statuses = {
        "crash-if-large": "crash",
        "hang-unless-empty": "timeout",
        "ignore-dominance": "invalid-ir",
        "fill-memory": "out-of-memory",
        "mem2reg": "ok",
    }
    limits = ["--timeout", "5", "--memory-limit", "300M"]
    rows = by_variant(run(*program, *costs, *faults, *limits, *passes(*statuses)))
    assert {name: row["status"] for name, row in rows.items()} == statuses
    assert "signal 6" in rows["crash-if-large"]["message"]


def test_a_wrong_variant_gets_no_time_and_a_foreign_slot_is_unsupported(run, faults):
    variants = ["--variant", "w=pipeline:lose-store", "llvm-ir", "fused"]
    rows = by_variant(run(*TINY, "--dialect", "memref", *faults, *variants))
    assert rows["w"]["status"] == "wrong-result"
    assert rows["llvm-ir"]["status"] == "unsupported"


def test_a_set_up_pipeline_runs_first_and_is_timed_apart(run):
    cell = ["--family", "aggregates", "--slots", "16", "--variant", "fused"]
    row = run(*cell)["aggregates/fused/16"]
    assert row["slots_left"] == 0 and row["setup_time"] > 0


def test_every_form_of_a_file_gives_the_same_cell(run, llvm_tools, tmp_path):
    folder = tmp_path / "my inputs é"
    folder.mkdir()
    (folder / "a.ll").write_text(LLVM_PROGRAM)
    for tool, *arguments in [
        ["llvm-as", "a.ll", "-o", "a.bc"],
        ["mlir-translate", "--import-llvm", "a.ll", "-o", "a.mlir"],
        ["mlir-opt", "--emit-bytecode", "a.mlir", "-o", "a.mlirbc"],
    ]:
        subprocess.run([llvm_tools / tool, *arguments], cwd=folder, check=True)
    for clean, saved in [("a.ll", "w.LL"), ("a.mlir", "w.MLIR")]:
        text = (folder / clean).read_text().replace("\n", "\r\n\r\n")
        (folder / saved).write_bytes(text.encode("utf-8-sig"))

    rows = run("--input", folder, "--variant", "fused", "--metric", "time").values()
    assert len(rows) == 6
    assert {(r["slots"], r["slots_left"], r["block_args"]) for r in rows} == {(2, 0, 1)}
    hashes = {row["workload"]: row["input_hash"] for row in rows}
    assert hashes["a.ll"] == hashes["w.LL"] != hashes["a.mlir"] == hashes["w.MLIR"]


def test_a_dialect_plugin_makes_its_files_readable(run, slotbench, costs, tmp_path):
    (tmp_path / "o.mlir").write_text('"outside.op"() : () -> ()')
    cell = ["--input", "o.mlir", "--variant", "fused"]
    slotbench("run", *cell, code=2)
    assert run(*cell, "--load-dialect-plugin", costs[1])["o.mlir/fused/0"]["ops"] == 1


@pytest.mark.parametrize(
    "name, contents, cause",
    [
        ("x.mlir", "\n func.func @f( {", "x.mlir:2:"),
        ("x.mlir", "func.func @f() -> i32 { return }", "x.mlir:1:"),
        ("x.mlir", " \n", "x.mlir: the file is empty"),
        ("x.mlir", "module {" * 30000, "nest deeper than the limit"),
        ("x.mlirbc", "ML\xefR\x01", "x.mlirbc:"),
        ("x.ll", "define void @f() {\n bogus\n}", "x.ll:2:"),
        ("x.bc", "BC\xc0\xde\x35\x14", "x.bc:"),
        ("x.c", "int x;", "the choices are .mlir"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_before_anything_is_written(
    slotbench, tmp_path, name, contents, cause
):
    (tmp_path / name).write_bytes(contents.encode("latin-1"))
    assert cause in slotbench("run", *TINY, "--input", name, code=2).stderr
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["--variant", "p=pipeline:mem3reg"], "mem3reg"),
        (["--setup", "sora"], "sora"),
        (["--load-pass-plugin", "gone.so"], "gone.so"),
        (["--suite", "smok"], "did you mean 'smoke'"),
        (["--timeout", "0"], "timeout"),
    ],
)
def test_a_bad_option_is_refused_likewise(slotbench, tmp_path, arguments, cause):
    assert cause in slotbench("run", *TINY, *arguments, code=2).stderr
    assert not list(tmp_path.iterdir())


def test_the_worker_runs_by_hand_under_google_benchmark(build, program):
    flags = ["--benchmark_min_time=0.001", "--benchmark_format=json"]
    worker = build / "bin/slotbench-worker"
    output = subprocess.check_output([worker, program[1], *flags])
    [row] = json.loads(output)["benchmarks"]
    assert row["name"] == "p.mlir/fused/16/manual_time" and row["real_time"] > 0
