"""The set-up of scripts/bench, against stand-ins for the system's programs."""

import os
import shutil
import subprocess

import pytest

STAND_INS = {
    "dpkg-query": """
        if [ "$4" = base-files ]; then echo "$RELEASE"; exit; fi
        shift 3
        for package; do
          case " $ABSENT " in
          *" $package "*) ;;
          *) printf 'installed=%s ' "$package" ;;
          esac
        done
    """,
    "apt-get": 'echo "apt-get $*" >> "$LOG"',
    "sudo": '"$@"',
    "cmake": 'echo "cmake $*" >> "$LOG"; exit "${CMAKE_EXIT:-0}"',
    "../checkout/build/bin/slotbench": 'echo "slotbench $*"',
}


@pytest.fixture
def bench(root, tmp_path):
    """Runs a copy of scripts/bench. Gives its result, and what it called."""
    shutil.copytree(root / "scripts", tmp_path / "checkout/scripts")
    (tmp_path / "checkout/build/bin").mkdir(parents=True)
    (tmp_path / "bin").mkdir()
    for name, body in STAND_INS.items():
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / "bin" / name).chmod(0o755)
    log = tmp_path / "log"
    log.touch()

    def run(*arguments, **variables):
        done = subprocess.run(
            [tmp_path / "checkout/scripts/bench", *arguments],
            env={
                "PATH": f"{tmp_path}/bin:{os.environ['PATH']}",
                "LOG": log,
                "RELEASE": "12.4+deb12u11",
                **variables,
            },
            capture_output=True,
            text=True,
        )
        return done, log.read_text()

    return run


def test_apt_is_left_alone_when_nothing_is_missing(bench):
    done, calls = bench("--family", "loops")
    assert done.stdout == "slotbench run --family loops\n"
    assert "apt-get" not in calls


def test_only_missing_packages_are_installed_and_they_are_named(bench):
    done, calls = bench(ABSENT="valgrind llvm-22-dev shellcheck")
    assert "Installing llvm-22-dev valgrind\n" in done.stderr
    assert " install llvm-22-dev valgrind\n" in calls


def test_no_mlir_is_installed_when_mlir_dir_names_one(bench):
    done, calls = bench(ABSENT="libmlir-22-dev llvm-22-dev", MLIR_DIR="/own/mlir")
    assert done.returncode == 0
    assert "apt-get" not in calls
    assert "-DMLIR_DIR:PATH=/own/mlir" in calls


@pytest.mark.parametrize("is_own", [True, False])
def test_the_build_folder_remembers_whose_mlir_it_has(bench, tmp_path, is_own):
    checkout = tmp_path / "checkout"
    mlir = tmp_path if is_own else "/usr/lib/llvm-22/lib/cmake/mlir"
    (checkout / "build/build.ninja").touch()
    (checkout / "build/CMakeCache.txt").write_text(
        f"CMAKE_HOME_DIRECTORY:INTERNAL={checkout}\nMLIR_DIR:PATH={mlir}\n"
    )
    _, calls = bench(ABSENT="libmlir-22-dev")
    assert ("libmlir-22-dev" not in calls) == is_own


def test_another_system_is_told_what_it_needs(bench):
    done, calls = bench(ABSENT="libmlir-22-dev", RELEASE="13ubuntu10")
    assert (done.returncode, calls) == (2, "")
    assert "Debian 12" in done.stderr and "libmlir-22-dev" in done.stderr


def test_a_failed_build_does_not_exit_as_a_regression_does(bench):
    done, _ = bench(CMAKE_EXIT="1")
    assert (done.returncode, done.stdout) == (2, "")


@pytest.mark.parametrize(
    "config, message",
    [
        (None, "has no MLIRConfig.cmake"),
        ("set(LLVM_VERSION_MAJOR 19)\nset(LLVM_PACKAGE_VERSION 19.1.7)", "19.1.7"),
        ("set(LLVM_VERSION_MAJOR 22)", "lacks shared libraries"),
    ],
)
def test_an_unfit_mlir_stops_cmake(root, tmp_path, config, message):
    if config:
        (tmp_path / "MLIRConfig.cmake").write_text(config)
    done = subprocess.run(
        ["cmake", f"-DMLIR_DIR={tmp_path}", "-P", root / "cmake/FindToolchain.cmake"],
        capture_output=True,
        text=True,
    )
    said = " ".join(done.stderr.split())
    assert done.returncode != 0
    assert message in said and "slotbench needs MLIR 22" in said
