"""Results and a store that release 0.1.0 wrote, in Inputs/format-1."""

import json
import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def old_files(tmp_path):
    source = Path(__file__).parent / "Inputs/format-1"
    shutil.copytree(source, tmp_path, dirs_exist_ok=True)


def verdict_of(slotbench, *command, code):
    return json.loads(slotbench(*command, "--format", "json", code=code).stdout)


def test_every_field_of_every_row_is_kept(slotbench, tmp_path):
    slotbench("merge", "fused", "-o", "again")
    old, new = (json.loads((tmp_path / name / "results.json").read_text())["benchmarks"]
                for name in ("fused", "again"))
    assert len(old) == len(new) == 6
    assert all(row.items() <= again.items() for row, again in zip(old, new))


def test_a_store_keeps_its_runs_and_its_acceptance(slotbench):
    verdict = verdict_of(slotbench, "history", "check", "--store=history", code=0)
    assert "4 runs" in verdict["title"]
    (accepted,) = [each for each in verdict["groups"] if each["state"] == "accepted"]
    assert accepted["first_bad"] == "c3"


def test_a_commented_input_is_still_the_same_input(slotbench, tmp_path):
    slotbench("run", "--input", "small.mlir", "--variant", "v=pipeline:cse",
              "--metric", "memory", "--no-report", "-o", "new")
    verdict = verdict_of(slotbench, "compare", "fused", "new", "--partial", code=1)
    assert verdict["findings"][0]["metric"] == "slots_left"
    slotbench("history", "add", "new", "--store=history", "--commit=c5")
    verdict = verdict_of(slotbench, "history", "check", "--store=history", code=1)
    assert verdict["findings"][0]["metric"] == "slots_left"
