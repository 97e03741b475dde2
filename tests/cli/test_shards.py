"""`run --shard` and `merge`."""

import json
import subprocess

import pytest

RUN = (
    "run --family loops diamonds straight-line --slots 4 8 --variant fused upstream "
    "--metric time --samples 1 --no-report"
).split()


def read(folder):
    return json.loads((folder / "results.json").read_text())


def cells(folder):
    rows = read(folder)["benchmarks"]
    return sorted((row["name"], row["input_hash"]) for row in rows)


@pytest.fixture(scope="module")
def runs(build, tmp_path_factory):
    """A whole run, and four shards of it: the last has no workload left."""
    folder = tmp_path_factory.mktemp("shards")
    program = build / "bin/slotbench"
    subprocess.run([program, *RUN, "-o", folder / "whole"], check=True)
    for index in "1234":
        shard = ["--shard", f"{index}/4", "-o", folder / index]
        subprocess.run([program, *RUN, *shard], check=True)
    return folder


def test_merged_shards_have_the_cells_of_a_whole_run(slotbench, runs, tmp_path):
    slotbench("merge", *(runs / index for index in "3142"), "-o", "merged")
    assert cells(tmp_path / "merged") == cells(runs / "whole") != []
    assert len(read(tmp_path / "merged")["context"]["parts"]) == 4


def test_a_missing_shard_is_named_and_can_come_late(slotbench, runs, tmp_path):
    present = [runs / index for index in "134"]
    done = slotbench("merge", *present, "-o", "early", code=2)
    assert "shard 2/4 is missing" in done.stderr
    assert not (tmp_path / "early").exists()

    done = slotbench("merge", *present, "-o", "early", "--allow-missing")
    assert "shard 2/4 is missing" in done.stderr
    slotbench("merge", "early", runs / "2", "-o", "merged")
    assert cells(tmp_path / "merged") == cells(runs / "whole")


def test_a_doubled_shard_is_named(slotbench, runs):
    done = slotbench("merge", *(runs / index for index in "12234"), "-o", "m", code=2)
    assert "shard 2/4 is doubled" in done.stderr


def test_earlier_results_are_kept_unless_told_otherwise(slotbench, runs):
    slotbench("merge", runs / "whole", "-o", "m")
    assert "--overwrite" in slotbench("merge", runs / "whole", "-o", "m", code=2).stderr
    slotbench("merge", runs / "whole", "-o", "m", "--overwrite")
