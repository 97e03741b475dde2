"""`slotbench ab`, on real workers. No test here depends on a close timing."""

import json
import shlex

import pytest

SMALL = "--family", "diamonds", "--slots", 16


@pytest.fixture
def planted(slotbench, build):
    """Runs `ab` against a planted regression, and returns the verdict."""

    def run(options, *arguments):
        sides = "base=pipeline:planted", f"new=pipeline:planted{{{options}}}"
        plugin = "--load-pass-plugin", build / "lib/SlotbenchPlanted.so"
        done = slotbench("ab", *sides, *plugin, *arguments, "--format", "json", code=1)
        return json.loads(done.stdout)

    return run


def test_a_variant_passes_against_its_own_build(slotbench, build, tmp_path):
    done = slotbench("ab", f"fused@{build}", "fused", *SMALL, "--metric", "memory")
    assert done.stdout.startswith("slotbench: same")
    assert not list(tmp_path.iterdir())


def test_the_folder_gets_both_sides_and_every_format(slotbench, tmp_path):
    arguments = "ab", "fused", "fused", *SMALL, "--metric", "memory", "-o", "out"
    slotbench(*arguments)
    rows = json.loads((tmp_path / "out/results.json").read_text())["benchmarks"]
    assert {row["variant"] for row in rows} == {"fused-base", "fused"}
    suffixes = {path.suffix for path in tmp_path.glob("out/verdict.*")}
    assert suffixes == {".txt", ".md", ".json", ".xml"}
    assert "--overwrite" in slotbench(*arguments, code=2).stderr


def test_a_gross_slowdown_fails(planted):
    verdict = planted("time=5000", *SMALL, "--metric", "time", "--fail-fast")
    worst = verdict["findings"][0]
    assert worst["metric"] == "time" and worst["change_low"] > 1


def test_the_commands_keep_the_options_and_spare_the_folder(planted):
    options = "--threshold", "exponent=9", "--budget", 30, "-o", "out"
    verdict = planted("time=5000", *SMALL, 32, 64, "--metric", "time", *options)
    commands = {each["name"]: each.get("reproduce") for each in verdict["findings"]
                if each["metric"] == "time"}
    assert commands["diamonds/new/16"].endswith("--budget 30 --threshold exponent=9")
    assert commands["whole suite"].endswith("-o slotbench-repro --overwrite")


@pytest.mark.slow
def test_a_quadratic_term_fails_by_its_exponent_and_is_named(planted):
    verdict = planted("quadratic=8", *SMALL, 64, "--metric", "instructions")
    exponent, largest = verdict["findings"][:2]
    assert exponent["metric"] == "instructions exponent"
    assert "plantedWork" in largest["functions"][0]["name"]


def test_promoting_less_fails_and_its_command_reproduces_it(slotbench):
    arguments = *SMALL, 64, "--metric", "memory", "--format", "json"
    done = slotbench("ab", "fused", "idle=pipeline:cse", *arguments, code=1)
    worst = json.loads(done.stdout)["findings"][0]
    assert worst["metric"] == "slots_left"
    out = slotbench(*shlex.split(worst["reproduce"])[1:], code=1).stdout
    assert "diamonds/idle/16" in out and "diamonds/idle/64" not in out


def test_the_command_from_compare_reproduces_it_too(slotbench):
    for folder, variant in ("base", "v=fused"), ("new", "v=pipeline:cse"):
        options = "--name", "mine", "--metric", "memory", "--no-report"
        slotbench("run", *SMALL, 64, "--variant", variant, *options, "-o", folder)
    done = slotbench("compare", "base", "new", "--format", "json", code=1)
    run, compare = json.loads(done.stdout)["findings"][0]["reproduce"].split("&&")
    slotbench(*shlex.split(run)[1:])
    out = slotbench(*shlex.split(compare)[1:], code=1).stdout
    assert "promoted less" in out and "missing" not in out


def test_two_sides_that_both_fail_exit_2(slotbench):
    done = slotbench("ab", "a=tool:false", "b=tool:false", *SMALL, code=2)
    assert "nothing was measured" in done.stderr
