"""Long runs: interruptions, `--resume`, and the safety of earlier results."""

import json
import random
import resource
import signal
import subprocess
import time
from collections import Counter

import pytest

QUICK = ["run", "--no-report", "--samples", "2"]
PLAN = [*QUICK, "--family", "loops", "--slots", "8", "16", "32"]
PLAN += ["--variant", "fused", "upstream"]
FILE = [*QUICK, "--input", "p.mlir", "--metric", "time", "--variant", "v=fused"]


def read(folder):
    return json.loads((folder / "results.json").read_text())


def cells(results):
    keys = ["name", "status", "input_hash", "slots_left", "peak_bytes"]
    return Counter(tuple(row[key] for key in keys) for row in results["benchmarks"])


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture
def start(build, tmp_path):
    started = []

    def go(*arguments, **options):
        command = [build / "bin/slotbench", *arguments]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        started.append(subprocess.Popen(command, cwd=tmp_path, **quiet, **options))
        return started[-1]

    yield go
    for process in started:
        process.kill()
        process.wait()
        process.stderr.close()


@pytest.fixture
def program(slotbench):
    slotbench("gen", "loops", "--slots", "8", "-o", "p.mlir")


def test_a_run_killed_ten_times_resumes_to_the_same_cells(slotbench, start, tmp_path):
    slotbench(*PLAN, "-o", "whole")
    broken = tmp_path / "broken"
    moments = random.Random(1)
    for _ in range(10):
        process = start(*PLAN, "-o", broken, "--resume")
        time.sleep(moments.uniform(0.02, 0.4))
        process.kill()
        process.wait()
        if (broken / "results.json").exists():
            assert all(row["status"] == "ok" for row in read(broken)["benchmarks"])
    slotbench(*PLAN, "-o", broken, "--resume")
    resumed = read(broken)
    assert resumed["context"]["complete"]
    assert cells(resumed) == cells(read(tmp_path / "whole"))


def test_ctrl_c_keeps_the_rows_so_far(slotbench, start, program, build, tmp_path):
    hang = ["h=pipeline:hang-unless-empty", "--load-pass-plugin"]
    arguments = [*FILE, *hang, build / "lib/libPlantedFaults.so", "-o", "out"]
    process = start(
        *arguments, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    out = tmp_path / "out"
    wait_until(lambda: (out / "results.json").exists() and read(out)["benchmarks"])
    assert "another run" in slotbench(*arguments, "--resume", code=2).stderr
    process.send_signal(signal.SIGINT)
    assert b"--resume" in process.communicate()[1]
    assert process.returncode == -signal.SIGINT
    kept = read(out)
    assert not kept["context"]["complete"]

    slotbench(*arguments, "--resume", "--timeout", "5")
    assert read(out)["benchmarks"][0] == kept["benchmarks"][0]


def test_a_file_that_cannot_grow_stays_valid(slotbench, start, program, tmp_path):
    arguments = [*FILE, "w=fused", "x=fused", "y=fused", "-o", "out"]
    process = start(
        *arguments,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2500, 2500)),
    )
    assert b"--resume goes on" in process.communicate()[1]
    assert process.returncode == 2
    assert 0 < len(read(tmp_path / "out")["benchmarks"]) < 8
    slotbench(*arguments, "--resume")
    assert len(read(tmp_path / "out")["benchmarks"]) == 8


def test_earlier_results_stay_unless_told_otherwise(slotbench, program, tmp_path):
    first = tmp_path / "slotbench-results"
    slotbench(*FILE)
    kept = read(first)
    slotbench(*FILE)
    assert read(tmp_path / "slotbench-results-2")["context"]["complete"]
    assert "--overwrite" in slotbench(*FILE, "-o", first, code=2).stderr
    assert read(first) == kept
    slotbench(*FILE, "-o", first, "--overwrite")
    assert read(first) != kept


def test_resuming_something_else_is_refused(slotbench, program, tmp_path):
    slotbench(*FILE)
    kept = read(tmp_path / "slotbench-results")

    def refusal(*arguments):
        return slotbench(*arguments, "--resume", code=2).stderr

    assert "other workloads" in refusal(*FILE, "upstream")
    assert "was 'v=fused'" in refusal(*FILE[:-1], "v=upstream")
    slotbench("gen", "loops", "--slots", "16", "-o", "p.mlir")
    assert "p.mlir has changed" in refusal(*FILE)
    assert read(tmp_path / "slotbench-results") == kept
