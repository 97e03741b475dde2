"""Fixtures for every pytest file."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


def pytest_addoption(parser):
    parser.addoption("--build", default=ROOT / "build", help="the build folder")


@pytest.fixture(scope="session")
def root():
    """The checkout."""
    return ROOT


@pytest.fixture(scope="session")
def build(request):
    """The build folder."""
    return Path(request.config.getoption("--build")).resolve()


@pytest.fixture(scope="session")
def cmake_cache(build):
    """The build's CMake variables, by name."""
    lines = (build / "CMakeCache.txt").read_text().splitlines()
    entries = (line.split("=", 1) for line in lines if line[:1].isalpha())
    return {key.split(":")[0]: value for key, value in entries}


@pytest.fixture(scope="session")
def llvm_tools(cmake_cache):
    """The folder with the mlir-opt that matches the build."""
    return Path(cmake_cache["SLOTBENCH_LLVM_TOOLS"])


@pytest.fixture(scope="session")
def release(cmake_cache):
    """The major version of the linked MLIR."""
    return int(cmake_cache["SLOTBENCH_MLIR_RELEASE"])


@pytest.fixture
def slotbench(build, tmp_path):
    """Runs slotbench in `tmp_path`, and checks that it exits with `code`.

    `env` adds to the environment, and `code=None` accepts any exit code.
    """

    def run(*arguments, code=0, env=None, cwd=tmp_path, timeout=120):
        done = subprocess.run(
            [build / "bin/slotbench", *map(str, arguments)],
            cwd=cwd,
            env={**os.environ, **(env or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=timeout,
        )
        assert code in (None, done.returncode), done.stdout + done.stderr
        return done

    return run
