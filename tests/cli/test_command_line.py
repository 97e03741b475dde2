"""What all commands share: usage errors, --version and standard output."""

import re
import subprocess

import pytest


def test_version_names_the_release_and_its_mlir(slotbench, root):
    version = re.fullmatch(
        r"slotbench (\S+) \(MLIR \d+\.\S+\)\n", slotbench("--version").stdout
    )
    assert f"## {version[1]}" in (root / "CHANGELOG.md").read_text()


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("", "name a command; the choices are: "),
        ("mrege", "unknown command 'mrege' (did you mean 'merge'?)"),
        ("history", "name a command; the choices are: add"),
        ("gen", "FAMILY is required"),
        ("gen loops --slot 8", "unknown option '--slot' (did you mean '--slots'?)"),
        ("gen loops --slots -8", "--slots: '-8' is not a whole number"),
        ("gen loops --seed 1e3", "--seed: '1e3' is not a whole number"),
        ("gen loops diamonds", "unexpected argument 'diamonds'"),
        ("run --timeout 1,5", "--timeout: '1,5' is not a number"),
    ],
)
def test_bad_usage_names_its_cause(slotbench, arguments, message):
    done = slotbench(*arguments.split(), code=2)
    assert done.stdout == ""
    assert done.stderr.startswith(f"slotbench: error: {message}")


def test_the_last_value_of_an_option_counts(slotbench):
    twice = slotbench("gen", "loops", "--slots", 4, "--slots", 8)
    assert twice.stdout == slotbench("gen", "loops", "--slots", 8).stdout


def test_results_that_cannot_be_written_are_an_error(build):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [build / "bin/slotbench", "gen", "loops"],
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert done.returncode == 2
    assert "standard output: No space left on device" in done.stderr
