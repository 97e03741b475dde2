"""Plain regressions that a gate must find, and the exit code that each gets."""

import json
import random
import subprocess
from xml.etree import ElementTree

import pytest

TEN_CELLS = [(f"w{index}", size) for index in range(5) for size in (256, 1024)]


@pytest.fixture(autouse=True)
def seed():
    random.seed(0)


def ours(cells, samples=5, **context):
    """Our format, from {(workload, size): figures}. Times get 0.5% of noise."""
    rows = [
        {"workload": workload, "variant": "v", "slots": size, "status": "ok",
         "input_hash": "ab", **figures,
         "real_time": figures.get("real_time", 1e6) * random.gauss(1, 0.005)}
        for (workload, size), figures in cells.items()
        for _ in range(samples)
    ]
    context = {"slotbench_format": 1, **context}
    return json.dumps({"context": context, "benchmarks": rows})


def plain(rows, **context):
    """Google Benchmark's own format, from (name, time, more keys)."""
    rows = [{"name": name, "real_time": time, **more} for name, time, more in rows]
    return json.dumps({"context": context, "benchmarks": rows})


def times(factors):
    return ours({cell: {"real_time": 1e6 * x} for cell, x in zip(TEN_CELLS, factors)})


def curve(*millions):
    cells = {("w", 64 * 4**step): {"instructions": int(count * 1e6)}
             for step, count in enumerate(millions)}
    return ours(cells, samples=1)


def heap(peak, **context):
    return ours({("w", 16): {"peak_bytes": peak}}, samples=1, **context)


@pytest.fixture
def compare(slotbench, tmp_path):
    def run(base, new, *options, code):
        (tmp_path / "base.json").write_text(base)
        (tmp_path / "new.json").write_text(new)
        return slotbench("compare", "base.json", "new.json", *options, code=code)

    return run


@pytest.fixture
def history(slotbench, tmp_path):
    """Adds runs, each a text or (commit, text), and returns the verdict."""

    def check(runs, code, store="store"):
        option = f"--store={store}"
        for index, run in enumerate(runs, 1):
            commit, text = (f"c{index}", run) if isinstance(run, str) else run
            (tmp_path / "run.json").write_text(text)
            slotbench("history", "add", "run.json", option, "--commit", commit)
        done = slotbench("history", "check", option, "--format=json", code=code)
        return json.loads(done.stdout)

    return check


def regressions(verdict):
    return {(each["name"], each["metric"]) for each in verdict["findings"]
            if each["verdict"] == "regression"}


def test_a_steady_creep_is_drift(history):
    runs = [plain([("scan", 1.01**i * random.gauss(1, 0.005), {})]) for i in range(100)]
    assert history(runs, code=1)["findings"][0]["change"] > 1.5


def test_a_gain_that_is_lost_again_stands(history):
    runs = [times([level] + [1] * 9) for level in [10] * 20 + [1] * 10 + [10] * 20]
    assert history(runs, code=1)["groups"][-1]["first_bad"] == "c31"


def test_a_regression_that_is_no_longer_measured_says_so(history):
    verdict = history([heap(100), heap(130), ours({("w", 16): {}})], code=1)
    assert verdict["findings"][0]["detail"] == "last measured at commit c2"


def test_a_machine_that_slowed_down_is_no_regression(history):
    def run(time, reference):
        return ours({("w", 8): {"real_time": time, "reference_time": reference}})

    before = [run(1e6, 100) for _ in range(6)]
    history(before + [run(1.3e6, 130) for _ in range(6)], code=0)
    history(before + [run(1.3e6, 100) for _ in range(6)], code=1, store="other")


def test_the_order_of_adding_runs_changes_nothing(history):
    runs = [(f"c{commit}", heap(100 if commit < 4 else 130, date=f"2026-10-0{day}"))
            for day, commit in enumerate([1, 2, 3, 4, 5, 2], 1)]
    for store in "abcd":
        verdict = history(runs, code=1, store=store)
        steps = [(each["last_good"], each["first_bad"]) for each in verdict["groups"]]
        assert steps == [("c3", "c4")]
        random.shuffle(runs)


@pytest.fixture
def git(tmp_path):
    def run(*arguments, date="2026-01-01T00:00:00Z"):
        names = "-c", "user.name=test", "-c", "user.email=test@localhost"
        return subprocess.check_output(
            ["env", f"GIT_COMMITTER_DATE={date}", "git", *names, *arguments],
            cwd=tmp_path, text=True).strip()

    run("init", "-q")
    return run


def test_ancestry_orders_commits_whose_dates_are_wrong(history, git):
    commits = []
    for year in 2026, 2025, 2024:
        git("commit", "-q", "--allow-empty", "-m", "x", date=f"{year}-01-01T00:00:00Z")
        commits.append(git("rev-parse", "HEAD"))
    runs = zip(reversed(commits), [heap(130), heap(100), heap(100)])
    assert history(runs, code=1)["groups"][0]["first_bad"] == commits[2]


def context_of(slotbench, tmp_path, variant):
    slotbench("run", "--family", "loops", "--slots", 4, "--variant", variant,
              "--samples", 1, "--metric", "time", "--no-report", "-o", "out",
              "--overwrite")
    return json.loads((tmp_path / "out/results.json").read_text())["context"]


def test_a_run_from_a_dirty_tree_is_marked(slotbench, git, tmp_path):
    (tmp_path / "file").write_text("a")
    git("add", "file")
    git("commit", "-qm", "x")
    assert "dirty" not in context_of(slotbench, tmp_path, "fused")
    (tmp_path / "file").write_text("b")
    context = context_of(slotbench, tmp_path, "fused")
    assert context["dirty"] and context["commit"] == git("rev-parse", "HEAD")
    slotbench("history", "add", "out", "--store", "h")
    assert "dirty tree" in slotbench("history", "check", "--store", "h").stdout


def test_another_program_does_not_get_our_commit(slotbench, tmp_path, llvm_tools):
    tool = f"t=tool:{llvm_tools}/mlir-opt --mem2reg"
    assert context_of(slotbench, tmp_path, tool)["commit"] == ""


@pytest.mark.parametrize("status", ["timeout", "skipped", "crash"])
def test_a_run_with_no_good_cell_fails_the_history(history, status):
    verdict = history([ours({("w", 16): {"status": status}}, 1)], code=1)
    assert regressions(verdict) == {("commit c1", "status")}


def test_a_failure_with_no_input_or_a_new_toolchain_is_a_regression(history):
    def run(toolchain, **row):
        return ours({("w", 8): row, ("x", 8): {}}, 1, toolchain={"mlir": toolchain})

    runs = run("22"), run("23", status="wrong-result", input_hash="")
    assert regressions(history(runs, code=1)) == {("w/v/8", "status")}


def test_two_programs_of_one_commit_are_not_pooled(history):
    runs = [
        (f"c{commit}", plain([("scan", time, {})], executable=f"{commit}/{program}"))
        for commit in range(8)
        for program, time in (("big", 900), ("small", 10 if commit < 4 else 20))
    ]
    assert history(runs, code=1)["findings"][0]["change"] == pytest.approx(1)


def test_half_the_cells_slower(compare):
    compare(times([1] * 10), times([1, 1.4] * 5), code=1)


def test_linear_turning_quadratic_fails(compare, history):
    runs = curve(10, 40, 160), curve(0.625, 10, 160)
    assert "exponent" in compare(*runs, code=1).stdout
    assert regressions(history(runs, code=1)) == {("w/v", "instructions exponent")}


def test_saving_a_fixed_cost_passes(compare, history):
    for count in 2, 3:
        runs = curve(*[60, 90, 210][:count]), curve(*[10, 40, 160][:count])
        compare(*runs, code=0)
        history(runs, code=0, store=f"store{count}")


def test_one_name_for_three_benchmarks(compare):
    def three(last):
        rows = enumerate([50, 900, last])
        return plain([("scan", time, {"family_index": index}) for index, time in rows])

    assert "scan #3" in compare(three(2e5), three(2e6), code=1).stdout


def test_a_name_that_ends_in_mean(compare):
    def old(time):
        return plain([("BM_rolling_mean", time, {}), ("BM_rolling", 10, {})])

    assert "BM_rolling_mean" in compare(old(100), old(900), code=1).stdout


def test_a_counter_named_threads(compare):
    def twice(time):
        text = plain([("scan", time, {"threads": 1, "counter": 4.0})])
        return text.replace("counter", "threads")

    compare(twice(100), twice(300), code=1)


def test_another_library_version_is_named(compare):
    files = (plain([("scan", 1, {})], library_version=x) for x in ("v1.8", "v1.9"))
    assert "v1.8 against v1.9" in compare(*files, code=2).stderr


def test_files_merged_under_one_name_are_all_judged(compare):
    def merged(factor):
        return ours({
            ("chain", size): {"input": f"{size}.mlir", "input_hash": f"h{size}",
                              "instructions": size * (factor if size < 800 else 1)}
            for size in (200, 400, 800)}, 1)

    verdict = json.loads(compare(merged(1), merged(3), "--format=json", code=1).stdout)
    assert {name for name, _ in regressions(verdict)} == {"chain/v/200", "chain/v/400"}


def test_comments_and_names_of_values_are_no_change_of_input(slotbench, tmp_path):
    text = slotbench("gen", "diamonds", "--slots", 64).stdout
    edited = "// A note.\n" + text.replace("\n", " // More.\n").replace("%", "%x")
    for side, variant, source in ("a", "fused", text), ("b", "upstream", edited):
        (tmp_path / "in.mlir").write_text(source)
        slotbench("run", "--input", "in.mlir", "--variant", f"v={variant}",
                  "--metric", "memory", "--no-report", "-o", side)
    assert "allocations" in slotbench("compare", "a", "b", code=1).stdout


def test_an_inconclusive_verdict_fails_on_request(compare, slotbench, history):
    files = times([1] * 10), times([1.14] + [1] * 9)
    assert "inconclusive" in compare(*files, code=0).stdout
    compare(*files, "--fail-on", "inconclusive", code=1)
    compare(files[0], files[0], "--fail-on", "inconclusive", code=0)
    history(files, code=0)
    slotbench("history", "check", "--store=store", "--fail-on=inconclusive", code=1)


def test_the_body_of_a_junit_failure_has_the_figures(compare):
    out = compare(curve(10), curve(12), "--format", "junit", code=1).stdout
    assert "+20.0%" in ElementTree.fromstring(out).find(".//failure").text


def test_history_names_the_pass_that_got_slower(history):
    def run(cse):
        passes = [{"name": "inline", "instructions": 900},
                  {"name": "cse", "instructions": cse}]
        return ours({("w", 8): {"instructions": 900 + cse, "passes": passes}})

    assert history([run(100), run(300)], code=1)["findings"][0]["pass"] == "cse"
