"""`slotbench check`: our variants pass, and faulty ones do not."""

import json
import re
import shlex

import pytest

COUNTER = """
llvm.func @main(%n: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %one, %slot : i32, !llvm.ptr
  %lucky = llvm.mlir.constant(13 : i32) : i32
  %is = llvm.icmp "eq" %n, %lucky : i32
  llvm.cond_br %is, ^set, ^end
^set:
  llvm.store %n, %slot : i32, !llvm.ptr
  llvm.br ^end
^end:
  %value = llvm.load %slot : !llvm.ptr -> i32
  RESULT
}
llvm.func @putchar(i32) -> i32
llvm.func @exit(i32)
llvm.func @getpid() -> i32
llvm.func @nowhere() -> i32
llvm.func @abort()
"""


@pytest.fixture
def faults(build):
    return ["--load-pass-plugin", build / "lib/libPlantedFaults.so"]


@pytest.fixture
def program(tmp_path):
    """Writes a @main whose slot is overwritten for one argument alone."""

    def write(*ending):
        path = tmp_path / "my prögram.mlir"
        path.write_text(COUNTER.replace("RESULT", "\n".join(ending)))
        return ["--input", path.name]

    return write


def commands_in(output):
    return [shlex.split(line) for line in re.findall("^  slotbench (.*)", output, re.M)]


def test_our_variants_pass_on_every_family(slotbench):
    output = slotbench("check", "--slots", 21).stdout
    families = json.loads(slotbench("list", "--json").stdout)["families"]
    assert output.count("verified and run\n") == len(families)


def test_fused_passes_on_every_family_when_shuffled(slotbench):
    options = ["--slots", 21, "--set", "shuffle=1", "--variant", "fused"]
    assert "verified only" not in slotbench("check", *options).stdout


def test_fused_is_no_worse_than_upstream_on_any_family(slotbench):
    options = ["--variant", "fused", "--no-worse-than", "upstream"]
    slotbench("check", "--slots", 1, 40, "--set", "blocks=5", "ops=5", *options)


def test_our_variants_pass_on_random_programs(slotbench):
    output = slotbench("check", "--random", 200).stdout
    assert "verified and run\n" in output
    assert "of 200 programs checked: none failed" in output


def test_fused_is_no_worse_than_upstream_on_random_programs(slotbench):
    """In `llvm`, upstream drops some writes, and may be right by luck."""
    options = ["--variant", "fused", "--no-worse-than", "upstream"]
    slotbench("check", "--random", 100, "--dialect", "memref", *options)


@pytest.mark.parametrize(
    "passes, kind",
    [
        ("lose-store,slot-promote", "wrong-result"),
        ("slot-promote,swap-arguments", "wrong-result"),
        ("slot-promote,stale-back-edge", "wrong-result"),
        ("ignore-dominance", "invalid-ir"),
    ],
)
def test_random_programs_catch_a_planted_fault(slotbench, build, faults, passes, kind):
    options = ["--random", 10, "--dialect", "memref", *faults]
    options += ["--load-pass-plugin", build / "lib/SlotbenchPlugin.so", "--variant"]
    options += ["sound=pipeline:slot-promote", f"faulty=pipeline:{passes}"]
    output = slotbench("check", *options, code=1).stdout
    assert f"{kind}: faulty on random" in output
    assert "sound on" not in output
    slotbench(*commands_in(output)[0], code=1)


def test_random_programs_catch_each_wrong_conversion(slotbench, faults):
    names = ["mask-over-poison", "assume-little-endian", "copy-by-default-layout"]
    names += ["cast-reread-pointer", "pointer-through-integer", "overstate-alignment"]
    names += ["drop-default-value"]
    variants = [f"{name}=pipeline:{name}" for name in names]
    options = ["--random", 1000, *faults, "--variant", *variants]
    output = slotbench("check", *options, code=1, timeout=600).stdout
    assert sorted(re.findall(r"^wrong-result: (\S+)", output, re.M)) == sorted(names)


def test_random_programs_catch_a_branch_that_cannot_carry_a_slot(slotbench, release):
    if release != 22:
        pytest.skip("the fault is MLIR 22's")
    options = ["--random", 200, "--variant", "upstream"]
    output = slotbench("check", *options, code=1).stdout
    assert re.search(r"invalid-ir: upstream.*\n.*'spirv.Branch", output)


def test_upstream_is_wrong_on_a_memset_through_a_view(slotbench, root, release):
    if release != 22:
        pytest.skip("the fault is MLIR 22's")
    case = root / "tests/cases/memset-through-view.mlir"
    done = slotbench("check", "--input", case, "--variant", "upstream", code=1)
    assert "before: @main() returns 16843009; after: @main() returns 77" in done.stdout


@pytest.mark.parametrize("width, smallest", [(1, 4), (32, 97)])
def test_a_crash_shrinks_and_spares_the_others(slotbench, faults, width, smallest):
    """Four diamonds are the fewest that have more than ten blocks."""
    options = ["--family", "diamonds", "--slots", 2, 150, "--set", f"width={width}"]
    options += ["--variant", "c=pipeline:crash-if-large", "upstream", *faults]
    output = slotbench("check", *options, code=1).stdout
    assert "crash: c on diamonds, in 1 of 2 programs" in output
    assert "4 outputs of 2 programs checked: 1 failed" in output
    (command,) = commands_in(output)
    assert command[command.index("--slots") + 1] == str(smallest)


def test_a_variant_that_hangs_times_out(slotbench, faults):
    options = ["--family", "loops", "--slots", 1, "--timeout", 5, *faults]
    options += ["--variant", "h=pipeline:hang-unless-empty", "upstream"]
    output = slotbench("check", *options, code=1).stdout
    assert "timeout: h on loops" in output
    assert "2 outputs of 1 program checked: 1 failed" in output


def test_an_output_that_never_ends_is_wrong(slotbench, faults):
    options = ["--family", "loops", "--slots", 1, *faults]
    options += ["--variant", "s=pipeline:mem2reg,stale-back-edge"]
    assert "does not end" in slotbench("check", *options, code=1).stdout


@pytest.mark.parametrize(
    "ending, change",
    [
        ([], "before: @main(13) returns 13; after: @main(13) returns 1\n"),
        (["%c = llvm.call @putchar(%value) : (i32) -> i32"], "before: @main(13) "),
        (
            [
                "llvm.cond_br %is, ^quit, ^stay",
                "^quit: llvm.call @exit(%value) : (i32) -> ()",
                "llvm.unreachable",
                "^stay:",
            ],
            "exits with code 13; after: @main(13) exits with code 1\n",
        ),
    ],
)
def test_a_result_output_or_exit_code_can_tell(
    slotbench, faults, program, ending, change
):
    result = "%one" if ending else "%value"
    options = [*program(*ending, f"llvm.return {result} : i32"), *faults]
    slotbench("check", *options, "--variant", "upstream")
    done = slotbench("check", *options, "--variant", "l=pipeline:lose-store", code=1)
    assert change in done.stdout
    slotbench(*commands_in(done.stdout)[0], code=1)


@pytest.mark.parametrize(
    "statement, reason",
    [
        ("%r = llvm.call @getpid() : () -> i32", "differently from run to run"),
        ("%r = llvm.call @nowhere() : () -> i32", "needs symbols"),
        ("llvm.call @abort() : () -> ()\n%r = llvm.add %n, %n : i32", "signal 6"),
    ],
)
def test_a_main_that_proves_nothing_is_only_verified(
    slotbench, program, statement, reason
):
    output = slotbench("check", *program(statement, "llvm.return %r : i32")).stdout
    assert "verified only" in output
    assert reason in output


def test_a_file_without_main_is_only_verified(slotbench, tmp_path):
    (tmp_path / "f.mlir").write_text("func.func @f() { return }")
    output = slotbench("check", "--input", "f.mlir").stdout
    assert "verified only  not run: it has no @main" in output


def slot_function(slot, stored, loaded, attributes=""):
    """A module whose @f stores its argument in a slot, and loads from the slot."""
    return f"""
module attributes {{{attributes}}} {{
  llvm.func @f(%x: {stored}) -> {loaded} {{
    %one = llvm.mlir.constant(1 : i32) : i32
    %slot = llvm.alloca %one x {slot} : (i32) -> !llvm.ptr
    %blank = llvm.mlir.poison : {slot}
    llvm.store %blank, %slot : {slot}, !llvm.ptr
    llvm.store %x, %slot : {stored}, !llvm.ptr
    %value = llvm.load %slot : !llvm.ptr -> {loaded}
    llvm.return %value : {loaded}
  }}
}}"""


@pytest.mark.parametrize(
    "fault, source, change",
    [
        (
            "assume-little-endian",
            slot_function("i64", "i64", "i8", 'llvm.data_layout = "E"'),
            "before: @f(1) returns 0; after: @f(1) returns 1",
        ),
        (
            "mask-over-poison",
            slot_function("i64", "i32", "i32"),
            "before: @f(0) returns 0; after: @f(0) returns poison",
        ),
        (
            "cast-reread-pointer",
            slot_function("!llvm.ptr<3>", "!llvm.ptr<3>", "!llvm.ptr"),
            "before: @f(buffer) returns",
        ),
        (
            "pointer-through-integer",
            slot_function(
                "i64", "!llvm.ptr<7>", "!llvm.ptr<7>", 'llvm.data_layout = "e-ni:7"'
            ),
            "before: @f(buffer) returns",
        ),
    ],
    ids=["byte order", "poison", "address space", "non-integral pointer"],
)
def test_a_file_that_cannot_run_is_interpreted(
    slotbench, faults, tmp_path, fault, source, change
):
    (tmp_path / "f.mlir").write_text(source)
    options = ["--input", "f.mlir", *faults, "--variant", "sound=pipeline:canonicalize"]
    output = slotbench("check", *options, f"faulty=pipeline:{fault}", code=1).stdout
    assert "verified and interpreted  not run: it has no @main" in output
    assert change in output
    assert "sound on" not in output


def test_poison_that_only_an_optimiser_uses_is_found(slotbench, faults, tmp_path):
    """The call of the C library keeps @main from being interpreted."""
    main = """
  llvm.func @putchar(i32) -> i32
  llvm.func @main() -> i32 {
    %letter = llvm.mlir.constant(65 : i32) : i32
    %kept = llvm.call @f(%letter) : (i32) -> i32
    %printed = llvm.call @putchar(%kept) : (i32) -> i32
    llvm.return %kept : i32
  }
}"""
    (tmp_path / "f.mlir").write_text(slot_function("i64", "i32", "i32")[:-1] + main)
    options = ["--input", "f.mlir", *faults, "--variant", "m=pipeline:mask-over-poison"]
    output = slotbench("check", *options, code=1).stdout
    assert "once optimised, before: @main() Areturns 65" in output


def test_addresses_and_unwritten_bytes_are_not_compared(slotbench, tmp_path):
    (tmp_path / "f.ll").write_text("""
define i64 @address(i32 %x) {
  %promoted = alloca [3 x i64]
  store [3 x i64] zeroinitializer, ptr %promoted
  %kept = alloca i32
  %bits = ptrtoint ptr %kept to i64
  ret i64 %bits
}
define i32 @sometimes_written(i32 %x) {
  %slot = alloca i32
  %is = icmp eq i32 %x, 13
  br i1 %is, label %write, label %read
write:
  store i32 %x, ptr %slot
  br label %read
read:
  %value = load i32, ptr %slot
  ret i32 %value
}""")
    output = slotbench("check", "--input", "f.ll", "--variant", "upstream").stdout
    assert "verified and interpreted" in output


def test_every_kind_of_variant_is_checked(slotbench, build, llvm_tools, faults):
    opt = shlex.join([str(llvm_tools / "mlir-opt"), *map(str, faults)])
    tool = f"tool:{opt} --pass-pipeline=builtin.module"
    variants = ["llvm-ir", f"fused@{build}", f"good={tool}(mem2reg)"]
    variants += [f"bad={tool}(mem2reg,swap-arguments)"]
    options = ["--family", "loops", "aggregates", "--slots", 2]
    output = slotbench("check", *options, "--variant", *variants, code=1).stdout
    assert "wrong-result: bad on loops" in output
    assert "8 outputs of 2 programs checked: 2 failed" in output


def test_promoting_less_than_the_rival_fails(slotbench):
    options = ["--family", "loops", "--slots", 3, "--no-worse-than", "upstream"]
    done = slotbench("check", *options, "--variant", "c=pipeline:cse", code=1)
    assert "leaves 1 slot, and upstream leaves 0" in done.stdout
    slotbench(*commands_in(done.stdout)[0], code=1)


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["--random", "0"], "--random goes from 1"),
        (["--random", "1", "--variant", "p=pipeline:no-such-pass"], "no-such-pass"),
        (["--random", "1", "--no-worse-than", "upstraem"], "did you mean"),
        (["--input", "broken.mlir"], "broken.mlir:1:"),
        (["--random=1", "--dialect=memref", "--variant=llvm-ir"], "nothing was"),
    ],
)
def test_a_check_that_cannot_be_made_is_no_pass(slotbench, tmp_path, arguments, cause):
    (tmp_path / "broken.mlir").write_text("func.func @f(")
    assert cause in slotbench("check", *arguments, code=2).stderr


def test_run_gives_a_wrong_variant_no_time(slotbench, faults, tmp_path):
    options = ["--family", "loops", "--slots", 8, "--metric", "time", "--samples", 1]
    options += ["--variant", "upstream", "bad=pipeline:mem2reg,swap-arguments"]
    slotbench("run", *options, *faults, "--no-report", "-o", "out", code=None)
    rows = json.loads((tmp_path / "out/results.json").read_text())["benchmarks"]
    statuses = {row["variant"]: row["status"] for row in rows}
    assert statuses == {"upstream": "ok", "bad": "wrong-result"}
