"""The workflows that users copy, and the script that keeps a history in Git."""

import os
import re
import subprocess

import pytest


def test_no_workflow_pastes_an_expression_into_a_shell(root):
    scripts = [
        script
        for path in (root / ".github/workflows").glob("*.yml")
        for _, script in re.findall(
            r"^([ -]+)run:(.*(?:\n {10}.*)*)", path.read_text(), re.MULTILINE
        )
    ]
    assert any("slotbench ab" in script for script in scripts)
    assert not [script for script in scripts if "${{" in script]


@pytest.fixture
def shell(root, tmp_path):
    """Runs a script in `tmp_path`, beside a repository and two clones of it."""
    environment = {
        "PATH": f"{root}/scripts:{os.environ['PATH']}",
        "HOME": str(tmp_path),
        "GIT_AUTHOR_NAME": "test",
        "GIT_COMMITTER_NAME": "test",
        "EMAIL": "test@localhost",
    }

    def run(script, code=0):
        done = subprocess.run(["bash", "-ec", script], cwd=tmp_path, text=True,
                              env=environment, capture_output=True)
        assert done.returncode == code, done.stderr
        return done.stdout

    run("git init -q origin; git -C origin commit -q --allow-empty -m start;"
        "git clone -q origin a; git clone -q origin b")
    return run


def test_two_clones_that_push_a_history_lose_nothing(shell):
    shell("""cd a; history-branch open h; touch h/{history.json,.lock,1}
             history-branch push h; (cd ../b; history-branch open h)
             touch h/2; history-branch push h
             cd ../b; touch h/3; history-branch push h; history-branch push h""")
    files = shell("git -C origin ls-tree --name-only slotbench-history")
    assert files.split() == ["1", "2", "3", "history.json"]


def test_only_a_checked_out_history_is_pushed(shell):
    shell("cd a; mkdir h; touch h/history.json; history-branch push h", code=2)
    assert "slotbench-history" not in shell("git -C origin branch")
