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
    "apt-cache": """
        if grep -q update "$LOG"; then OFFERED=${OFFERED_LATER:-$OFFERED}; fi
        for release in $OFFERED; do echo "libmlir-$release-dev"; done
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
                "OFFERED": "19 22",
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


@pytest.mark.parametrize(
    "variables, release",
    [
        ({"RELEASE": "13.8+deb13u2"}, 22),
        ({"RELEASE": "14", "OFFERED": "23 9 21 22"}, 23),
        ({"RELEASE": "14", "OFFERED": "", "OFFERED_LATER": "22 23"}, 23),
        ({"RELEASE": "14", "OFFERED": "22 23", "MLIR_RELEASE": "22"}, 22),
    ],
)
def test_each_debian_gets_its_newest_mlir(bench, variables, release):
    absent = "libmlir-N-dev libmlir-22-dev libmlir-23-dev"
    _, calls = bench(ABSENT=absent, **variables)
    assert f" install libmlir-{release}-dev\n" in calls
    assert f"-DMLIR_DIR:PATH=/usr/lib/llvm-{release}/" in calls


@pytest.mark.parametrize("variables", [{"OFFERED": "19"}, {"MLIR_RELEASE": "19"}])
def test_an_old_mlir_is_not_installed(bench, variables):
    done, calls = bench(ABSENT="libmlir-N-dev libmlir-19-dev", **variables)
    assert done.returncode == 2 and "MLIR 22 or newer" in done.stderr
    assert "install" not in calls


def test_another_system_is_told_what_it_needs(bench):
    done, calls = bench(ABSENT="libmlir-22-dev", RELEASE="13ubuntu10")
    assert (done.returncode, calls) == (2, "")
    assert "Debian 12" in done.stderr and "libmlir-22-dev" in done.stderr


def test_a_failed_build_does_not_exit_as_a_regression_does(bench):
    done, _ = bench(CMAKE_EXIT="1")
    assert (done.returncode, done.stdout) == (2, "")


@pytest.mark.parametrize(
    "release, code, message",
    [
        (None, 1, "has no MLIRConfig.cmake"),
        (21, 1, "has MLIR 21.1.0. slotbench needs MLIR 22 or newer"),
        (23, 0, ""),
        (99, 0, "has MLIR 99.1.0, and slotbench is tested up to"),
    ],
)
def test_cmake_refuses_an_old_mlir_and_warns_of_a_new_one(
    root, tmp_path, release, code, message
):
    if release:
        (tmp_path / "MLIRConfig.cmake").write_text(
            f"set(LLVM_VERSION_MAJOR {release})\n"
            f"set(LLVM_PACKAGE_VERSION {release}.1.0)"
        )
    done = subprocess.run(
        ["cmake", f"-DMLIR_DIR={tmp_path}", "-P", root / "cmake/FindToolchain.cmake"],
        capture_output=True,
        text=True,
    )
    said = " ".join(done.stderr.split())
    assert done.returncode == code
    assert message in said and bool(message) == bool(said)
