"""scripts/bisect-step, under a real `git bisect run`."""

import shlex
import subprocess

import pytest

# The threshold keeps noise out: only slots left can decide.
AB = "--family straight-line --slots 8 --budget 0 --threshold 1e6".split()


@pytest.fixture
def opt(llvm_tools):
    """mlir-opt, as a word of a command."""
    return shlex.quote(str(llvm_tools / "mlir-opt"))


@pytest.fixture
def git(tmp_path):
    def run(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        command = ["git", *identity, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    run("init")
    return run


def test_bisection_skips_broken_commits_and_finds_the_culprit(
    git, tmp_path, root, build, opt
):
    # The "compiler" is a script, and building it is a check of its syntax.
    good, bad, broken = f'{opt} --mem2reg "$@"', f'{opt} --cse "$@"', "if"
    commits = 3 * [good] + 2 * [bad] + 2 * [broken] + 4 * [bad]
    for number, text in enumerate(commits):
        (tmp_path / "compiler").write_text(f"{text} # {number}\n")
        git("add", "compiler")
        git("commit", "-m", f"commit {number}")

    git("bisect", "start", "HEAD", "HEAD~10")
    step = [root / "scripts/bisect-step", "sh -n compiler", build / "bin/slotbench"]
    sides = [f"good=tool:{opt} --mem2reg", "new=tool:sh compiler"]
    done = git("bisect", "run", *step, "ab", *sides, *AB)

    assert done.returncode == 0, done.stdout + done.stderr
    assert "# skip: " in git("bisect", "log").stdout
    assert git("log", "-1", "--format=%s", "bisect/bad").stdout == "commit 3\n"


def test_bad_usage_stops_the_search(root, build):
    step = [root / "scripts/bisect-step", "true", build / "bin/slotbench"]
    assert subprocess.run([*step, "ab", "fused", "misspelt"]).returncode == 255


def test_an_inconclusive_commit_is_skipped(root, build, opt):
    # A worker's heap figures have no counterpart in a tool's.
    step = [root / "scripts/bisect-step", "true", build / "bin/slotbench"]
    sides = ["upstream", f"new=tool:{opt} --mem2reg"]
    done = subprocess.run([*step, "ab", *sides, *AB, "--metric", "memory"])
    assert done.returncode == 125
