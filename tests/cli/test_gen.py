"""`slotbench gen` and `slotbench list`."""

import json
import os
import re
import subprocess

import pytest

LOWERING = ["--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts"]


def pipe(text, *command):
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def tables(slotbench):
    return json.loads(slotbench("list", "--json").stdout)


def test_list_shows_every_table_in_both_forms(slotbench, tables):
    text = slotbench("list").stdout
    assert list(tables) == ["families", "shapes", "variants", "suites", "metrics"]
    for entries in tables.values():
        assert entries
        for entry in entries:
            assert entry["summary"]
            assert re.search(f"^{entry['name']} ", text, re.MULTILINE)


def test_the_manual_gives_every_family_and_default(root, tables):
    lines = (root / "docs/families.md").read_text().splitlines()
    for family in tables["families"]:
        (row,) = [line for line in lines if line.startswith(f"| `{family['name']}` ")]
        for parameter in family["parameters"]:
            if parameter["name"] not in ("blocks", "ops", "shuffle"):
                assert f"`{parameter['name']}={parameter['default']}`" in row


def test_a_file_gets_the_bytes_of_standard_output(slotbench, tmp_path):
    slotbench("gen", "loops", "--seed", 9, "-o", "a folder/é.mlir")
    text = (tmp_path / "a folder/é.mlir").read_text()
    assert text == slotbench("gen", "loops", "--seed", 9).stdout


@pytest.mark.parametrize("exists", [True, False])
def test_a_link_is_followed_and_stays_a_link(slotbench, tmp_path, exists):
    if exists:
        (tmp_path / "target.mlir").write_text("old")
    (tmp_path / "link.mlir").symlink_to("target.mlir")
    slotbench("gen", "loops", "-o", "link.mlir")
    assert (tmp_path / "link.mlir").is_symlink()
    assert (tmp_path / "target.mlir").read_text() == slotbench("gen", "loops").stdout


def test_a_pipe_is_written_and_stays_a_pipe(slotbench, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        slotbench("gen", "loops", "--slots", 1, "-o", "pipe")
        assert reader.read() == slotbench("gen", "loops", "--slots", 1).stdout
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["dimonds"], "did you mean 'diamonds'"),
        (["loops", "--slots", "0"], "goes from 1 to"),
        (["loops", "--slots", "-4"], "not a whole number"),
        (["loops", "--dialect", "arith"], "llvm, memref"),
        (["loops", "--set", "width"], "KEY=VALUE"),
    ],
)
def test_a_bad_request_leaves_the_file_alone(slotbench, tmp_path, arguments, cause):
    (tmp_path / "kept.mlir").write_text("kept")
    assert cause in slotbench("gen", *arguments, "-o", "kept.mlir", code=2).stderr
    assert (tmp_path / "kept.mlir").read_text() == "kept"


@pytest.mark.parametrize("family", ["interpreter", "scf-mixed"])
def test_both_dialects_give_mlir_runner_one_checksum(slotbench, llvm_tools, family):
    def run(*options):
        text = slotbench("gen", family, *options).stdout
        lowered = pipe(text, llvm_tools / "mlir-opt", *LOWERING)
        return pipe(lowered, llvm_tools / "mlir-runner", "--entry-point-result=i32")

    assert run() == run("--dialect", "memref") != run("--seed", 2)
    assert run() == run("--set", "shuffle=1")


def test_the_deepest_nest_fits_the_stack_of_mlir_opt(slotbench, llvm_tools):
    deepest = ["--slots", 1025, "--set", "depth=1024", "width=1"]
    text = slotbench("gen", "scf-deep", *deepest).stdout
    printed = pipe(text, llvm_tools / "mlir-opt")
    assert " " * 2 * 1024 in printed
