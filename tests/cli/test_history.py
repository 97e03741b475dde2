"""`slotbench history add`, `check` and `accept`."""

import json
import shlex
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

HOSTILE = "../=<script>|$x^$ \"é\" 'b'"


@pytest.fixture
def add(slotbench, write_results):
    def add_run(commit, rows, **context):
        name = write_results("run.json", rows, **context)
        return slotbench("history", "add", name, "--store", "h", "--commit", commit)

    return add_run


@pytest.fixture
def add_counts(add):
    """Adds a run for each instruction count, as the commits c0, c1 and so on."""

    def add_runs(*counts, start=0, row=(), **context):
        for index, count in enumerate(counts, start):
            add(f"c{index}", [{"instructions": count, **dict(row)}], **context)

    return add_runs


@pytest.fixture
def check(slotbench):
    def verdict(code):
        command = "history check --store h --format json".split()
        return json.loads(slotbench(*command, code=code).stdout)

    return verdict


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in paths}


def test_a_run_is_stored_as_its_medians_with_commit_and_date(add, tmp_path):
    add("abc", [{"real_time": time} for time in (30, 10, 20)], date="2026-05-01")
    (path,) = (tmp_path / "h/runs").iterdir()
    run = json.loads(path.read_text())
    assert (run["context"]["commit"], run["context"]["date"]) == ("abc", "2026-05-01")
    assert [row["real_time"] for row in run["benchmarks"]] == [20]


def test_adding_the_same_run_again_changes_nothing(add_counts, tmp_path):
    add_counts(100, 200)
    before = files_in(tmp_path / "h")
    add_counts(100)
    assert files_in(tmp_path / "h") == before


def test_concurrent_adds_lose_and_double_nothing(slotbench, write_results, tmp_path):
    name = write_results("run.json", [{"instructions": 1}])

    def add_commit(index):
        slotbench("history", "add", name, "--store", "h", "--commit", index // 2)

    with ThreadPoolExecutor(24) as pool:
        list(pool.map(add_commit, range(24)))
    paths = sorted((tmp_path / "h/runs").iterdir())
    assert [int(path.name[:6]) for path in paths] == list(range(1, 13))
    commits = {json.loads(path.read_text())["context"]["commit"] for path in paths}
    assert commits == {str(index) for index in range(12)}


def test_a_step_stands_until_the_printed_command_is_run(slotbench, add_counts, check):
    add_counts(1000, 1000, 1010, 1010)
    verdict = check(1)
    (group,) = verdict["groups"]
    assert (group["last_good"], group["first_bad"]) == ("c1", "c2")
    worst = verdict["findings"][0]
    assert (worst["name"], worst["change"]) == ("w/v/8", pytest.approx(0.01))

    slotbench(*shlex.split(group["command"])[1:], "--reason", "a fix")
    assert "accepted: a fix" in check(0)["groups"][0]["heading"]
    add_counts(1020, start=4)
    assert [group["state"] for group in check(1)["groups"]] == ["accepted", "standing"]


def test_accept_takes_only_a_commit_at_which_a_step_stands(slotbench, add_counts):
    add_counts(100, 110, 110, 120)
    for commit, cause in ("c2", "no commit"), ("c", "more than one"):
        done = slotbench("history", "accept", commit, "--store", "h", code=2)
        assert cause in done.stderr and "c1, c3" in done.stderr
    slotbench("history", "accept", "--store", "h", code=2)
    slotbench("history", "accept", "--all", "--store", "h")
    slotbench("history", "check", "--store", "h")


def test_a_new_toolchain_starts_a_new_series(add_counts, check):
    add_counts(100, 100, toolchain={"name": "old"})
    add_counts(150, 150, start=2, toolchain={"name": "new"})
    (note,) = check(0)["notes"]
    assert "c2" in note and "toolchain" in note


def test_a_new_machine_starts_new_series_of_time_alone(add_counts, check):
    for start, cpu, count in (0, "old", 100), (6, "new", 150):
        row = {"real_time": count}
        add_counts(*[count] * 6, start=start, row=row, machine={"cpu": cpu})
    verdict = check(1)
    failed = [each for each in verdict["findings"] if each["verdict"] == "regression"]
    assert [each["metric"] for each in failed] == ["instructions"]
    assert "c6" in verdict["notes"][0] and "machine" in verdict["notes"][0]


def test_a_toolchain_that_comes_back_goes_on_with_its_series(add_counts, check):
    for index, (count, name) in enumerate([(100, "a"), (150, "b"), (110, "a")]):
        add_counts(count, start=index, toolchain={"name": name})
    (group,) = check(1)["groups"]
    assert (group["last_good"], group["first_bad"]) == ("c0", "c2")


def test_a_new_input_starts_a_new_series(add_counts, check):
    add_counts(100, 100, row={"input_hash": "a"})
    add_counts(150, 150, start=2, row={"input_hash": "b"})
    assert check(0)["verdict"] == "same"


def test_a_cell_that_starts_to_crash_is_a_regression(add, add_counts, check):
    add_counts(100, 100)
    add("bad", [{"status": "crash"}, {"workload": "other"}])
    assert check(1)["findings"][0]["detail"] == "ok, then crash"


def test_the_thresholds_of_the_suite_hold(add_counts, check):
    add_counts(100, 104, 104, thresholds={"instructions": 5})
    assert check(0)["verdict"] == "same"


def test_too_few_runs_are_not_called_the_same(add, check):
    add("c0", [{"real_time": 5}])
    assert check(0)["verdict"] == "inconclusive"


def test_names_stay_text_and_steer_no_path(slotbench, add, tmp_path):
    add("c0", [{"workload": HOSTILE, "instructions": 100}])
    add(HOSTILE, [{"workload": HOSTILE, "instructions": 110}])
    check = "history check --store h --format".split()
    junit = ElementTree.fromstring(slotbench(*check, "junit", code=1).stdout)
    assert junit.find(".//testcase[failure]").get("name").startswith(HOSTILE)
    row = slotbench(*check, "markdown", code=1).stdout
    assert r"../=&lt;script&gt;\|\$x^\$" in row
    slotbench("history", "accept", HOSTILE, "--store", "h")
    folders = {path.parent.relative_to(tmp_path) for path in files_in(tmp_path)}
    assert set(map(str, folders)) == {".", "h", "h/runs", "h/accepted"}


def test_a_newer_format_is_refused_untouched(slotbench, add_counts, tmp_path):
    add_counts(100)
    (tmp_path / "h/history.json").write_text('{"slotbench_history_format": 2}')
    before = files_in(tmp_path / "h")
    for command in "check", "add run.json --commit new":
        done = slotbench("history", *command.split(), "--store", "h", code=2)
        assert "history.json" in done.stderr and "newer slotbench" in done.stderr
    assert files_in(tmp_path / "h") == before


def test_a_missing_store_or_a_cut_run_is_named(slotbench, add_counts, tmp_path):
    assert "h: no history" in slotbench("history", "check", "--store=h", code=2).stderr
    add_counts(100)
    (path,) = (tmp_path / "h/runs").iterdir()
    path.write_bytes(path.read_bytes()[:-20])
    assert path.name in slotbench("history", "check", "--store=h", code=2).stderr


def test_a_run_needs_a_commit(slotbench, write_results, tmp_path):
    name = write_results("run.json", [{"real_time": 5}])
    assert "--commit" in slotbench("history", "add", name, "--store=h", code=2).stderr
    assert not (tmp_path / "h").exists()
