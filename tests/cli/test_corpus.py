"""`scripts/make-corpus`, and what `fused` makes of the stb libraries."""

import os
import shutil
import subprocess

import pytest

FORMS = ["plain", "debug", "inlined"]

SOURCE = """
#include <stdio.h>
static int scale(int x) { int y = x * FACTOR; return y; }
int main(int argc, char **argv) { printf("%d\\n", scale(argc)); return 0; }
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, **options)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


@pytest.fixture
def make_corpus(root, llvm_tools, release, tmp_path):
    tools = {"OPT": llvm_tools / "opt", "MLIR_RELEASE": str(release)}

    def call(*arguments, code=0):
        done = subprocess.run(
            [root / "scripts/make-corpus", *arguments],
            cwd=tmp_path,
            env={**os.environ, **tools},
            capture_output=True,
            text=True,
        )
        assert done.returncode == code, done.stderr
        return done

    return call


def test_each_file_gets_three_forms_whatever_its_flags(make_corpus, tmp_path):
    (tmp_path / "ä b").mkdir()
    sources = ["ä b/main.c", "main.cpp"]
    for source in sources:
        (tmp_path / source).write_text(SOURCE)
    make_corpus(*sources, "-o", "my corpus", "--", "-DFACTOR=3", "-O2", "-g")

    assert sorted(os.listdir(tmp_path / "my corpus")) == sorted(FORMS)
    for name in ["main", "main-2"]:
        for form in FORMS:
            text = (tmp_path / f"my corpus/{form}/{name}-{form}.ll").read_text()
            assert "alloca" in text
            assert ("dbg_declare" in text) == (form == "debug")
            assert ("scale" not in text) == (form == "inlined")


def test_check_runs_the_main_of_a_c_program(make_corpus, slotbench, tmp_path):
    (tmp_path / "main.c").write_text(SOURCE)
    make_corpus("main.c", "--", "-DFACTOR=3")
    output = slotbench("check", "--input", "corpus", "--variant", "fused").stdout
    assert output.count("verified and run") == len(FORMS)


def test_check_runs_constructors_and_exceptions(make_corpus, slotbench, root):
    make_corpus(root / "tests/cli/Inputs/exceptions.cpp")
    inputs = ["--input", "corpus/plain", "corpus/inlined"]
    output = slotbench("check", *inputs, "--variant", "fused").stdout
    assert output.count("verified and run") == 2


def test_a_target_needs_no_c_library_of_its_own(make_corpus, tmp_path):
    (tmp_path / "main.c").write_text(SOURCE)
    make_corpus("main.c", "--target", "amdgcn-amd-amdhsa", "--", "-DFACTOR=3")
    text = (tmp_path / "corpus/plain/main-plain.ll").read_text()
    assert "alloca i32, align 4, addrspace(5)" in text


@pytest.mark.skipif(not shutil.which("rustc"), reason="rustc is not installed")
@pytest.mark.parametrize(
    "entry", ["pub fn entry() -> u8 { scale(&[1]) }", "fn main() { scale(&[1]); }"]
)
def test_a_rust_crate_gets_three_forms(make_corpus, slotbench, tmp_path, entry):
    scale = "fn scale(x: &[u8]) -> u8 { *std::hint::black_box(x).first().unwrap() }"
    (tmp_path / "my crate.rs").write_text(f"{scale}\n{entry}\n")
    make_corpus("my crate.rs")
    for form in FORMS:
        text = (tmp_path / f"corpus/{form}/my crate-{form}.ll").read_text()
        assert "alloca" in text
        assert ("#dbg_" in text) == (form == "debug")
    slotbench("check", "--input", "corpus", "--variant", "fused")


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["main.c"], "FACTOR"),
        (["missing.c"], "missing.c: no such file"),
        (["notes.txt"], "not a C or C++ file"),
        (["main.c", "-DFACTOR=3"], "compiler flags go after --"),
        (["main.c", "-o"], "-o needs a folder"),
        (["main.c", "main.rs", "--", "-DFACTOR=3"], "take different flags"),
        (["main.rs", "--target", "amdgcn"], "--target is for C and C++"),
    ],
)
def test_bad_input_is_named_and_leaves_no_file(make_corpus, tmp_path, arguments, cause):
    for name in ["main.c", "main.rs", "notes.txt"]:
        (tmp_path / name).write_text(SOURCE)
    assert cause in make_corpus(*arguments, code=2).stderr
    assert not list(tmp_path.rglob("*.ll"))


@pytest.fixture(scope="module")
def stb(build):
    return lambda form: (
        build / f"share/slotbench/corpus/{form}/stb-{form}.ll"
    ).read_bytes()


@pytest.fixture(scope="module")
def round_trip(root, llvm_tools, release, tmp_path_factory):
    """Verifies the IR of stb, and gives the output of a program built with it."""

    def build_and_run(ir):
        program = tmp_path_factory.mktemp("stb") / "round-trip"
        used = "-internalize-public-api-list=stbi_load_from_memory,stbi_image_free,"
        used += "stbi_write_*_to_func"
        ir = run(llvm_tools / "opt", "-passes=internalize,globaldce", used, input=ir)
        driver = root / "tests/cli/Inputs/round_trip.c"
        clang = f"clang-{release}"
        run(clang, "-w", driver, "-x", "ir", "-", "-lm", "-o", program, input=ir)
        return run(program)

    return build_and_run


@pytest.fixture(scope="module")
def unpromoted_output(stb, round_trip):
    return round_trip(stb("plain"))


@pytest.mark.parametrize(
    "form", ["plain", "debug", pytest.param("inlined", marks=pytest.mark.slow)]
)
def test_promoted_stb_codes_an_image_to_the_same_bytes(
    build, llvm_tools, stb, round_trip, unpromoted_output, form
):
    translate = llvm_tools / "mlir-translate"
    locations = ["--mlir-print-debuginfo"] if form == "debug" else []
    imported = run(translate, "--import-llvm", *locations, input=stb(form))
    promoted = run(
        llvm_tools / "mlir-opt",
        f"--load-pass-plugin={build}/lib/SlotbenchPlugin.so",
        "--pass-pipeline=builtin.module(slot-promote{variant=fused})",
        "--emit-bytecode",
        input=imported,
    )
    ir = run(translate, "--mlir-to-llvmir", input=promoted)

    assert ir.count(b" = alloca ") < stb(form).count(b" = alloca ") / 10
    assert (b"#dbg_value" in ir) == (form == "debug")
    assert round_trip(ir) == unpromoted_output
