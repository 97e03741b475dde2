"""An installation that was moved, the .deb, and the downstream example."""

import json
import shutil
import subprocess

import pytest

PROGRAM = """
func.func @f(%a: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.store %a, %slot[] : memref<i32>
  %b = memref.load %slot[] : memref<i32>
  return %b : i32
}
"""
# As with a default build of LLVM.
STATIC = ["-DSLOTBENCH_STATIC_MLIR=ON", "-DCMAKE_CXX_FLAGS=-fno-rtti -fno-exceptions"]


def call(*arguments, cwd=None):
    done = subprocess.run(arguments, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    call("cmake", "--install", build, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "déplacé ici")


def check_example(root, folder, *options):
    source = root / "examples/downstream"
    call("cmake", "-S", source, "-B", folder, "-G", "Ninja", *options)
    call("cmake", "--build", folder)
    (folder / "in.mlir").write_text(PROGRAM)
    output = call(folder / "promote-file", folder / "in.mlir")
    assert "slots promoted: 1" in output and "return %arg0" in output
    is_static = STATIC[0] in options
    assert ("libMLIR" not in call("ldd", folder / "promote-file")) == is_static


def test_a_moved_installation_measures_and_draws(prefix, tmp_path):
    arguments = "run --family loops --slots 8 16 --variant fused --samples 1 -o out"
    call(prefix / "bin/slotbench", *arguments.split(), cwd=tmp_path)
    rows = json.loads((tmp_path / "out/results.json").read_text())["benchmarks"]
    assert {row["status"] for row in rows} == {"ok"}
    assert list(tmp_path.glob("out/plots/*.png"))


def test_an_installation_has_the_data_of_the_build_and_no_links(prefix, build):
    assert not [path for path in prefix.rglob("*") if path.is_symlink()]
    for folder in (build / "share/slotbench").iterdir():
        installed = prefix / "share/slotbench" / folder.name
        expected = {path.name for path in folder.glob("*")} - {"__pycache__"}
        assert installed.exists()
        assert {path.name for path in installed.glob("*")} == expected


def test_the_installed_plugin_loads(prefix, llvm_tools, tmp_path):
    (tmp_path / "in.mlir").write_text(PROGRAM)
    assert "return %arg0" in call(
        llvm_tools / "mlir-opt",
        f"--load-pass-plugin={prefix}/lib/SlotbenchPlugin.so",
        "--pass-pipeline=builtin.module(slot-promote)",
        tmp_path / "in.mlir",
    )


@pytest.mark.parametrize(
    "linking",
    [[], pytest.param(STATIC, marks=pytest.mark.slow)],
    ids=["shared", "static"],
)
def test_find_package_gives_the_library(prefix, root, cmake_cache, tmp_path, linking):
    compiler = f"-DCMAKE_CXX_COMPILER={cmake_cache['CMAKE_CXX_COMPILER']}"
    check_example(root, tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}", compiler, *linking)


def test_find_package_refuses_another_release(prefix, root, release, tmp_path):
    (tmp_path / "MLIRConfig.cmake").write_text(f"set(LLVM_VERSION_MAJOR {release + 1})")
    options = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DMLIR_DIR={tmp_path}", "-GNinja"]
    done = subprocess.run(
        ["cmake", "-S", root / "examples/downstream", "-B", tmp_path / "b", *options],
        capture_output=True,
        text=True,
    )
    assert done.returncode != 0 and f"was built for MLIR {release}" in done.stderr


@pytest.mark.slow
def test_fetch_content_builds_the_library_alone_with_a_static_mlir(
    root, cmake_cache, tmp_path
):
    # The scripts build with Clang, so take GCC where it is new enough.
    has_gcc = int(call("g++", "-dumpversion").split(".")[0]) >= 16
    compiler = "g++" if has_gcc else cmake_cache["CMAKE_CXX_COMPILER"]
    # A repository of the working tree, which may be ahead of its last commit.
    origin = tmp_path / "origin"
    for folder in ("cmake", "src"):
        shutil.copytree(root / folder, origin / folder)
    shutil.copy(root / "CMakeLists.txt", origin)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in ("init -b main", "add .", "commit -m library"):
        call("git", *identity, *command.split(), cwd=origin)

    check_example(
        root,
        tmp_path / "build",
        f"-DSLOTBENCH_GIT_URL={origin.as_uri()}",
        f"-DMLIR_DIR={cmake_cache['MLIR_DIR']}",
        f"-DCMAKE_CXX_COMPILER={compiler}",
        *STATIC,
    )
    built = (tmp_path / "build/_deps/slotbench-build/lib").iterdir()
    assert {path.stem for path in built} == {"libSlotbenchPromote", "libSlotbenchSSA"}


@pytest.mark.slow
def test_the_deb_depends_on_what_it_runs(build, release, tmp_path):
    call("cpack", "--config", build / "CPackConfig.cmake", "-B", tmp_path)
    [package] = tmp_path.glob("slotbench_*.deb")
    depends = call("dpkg-deb", "--field", package, "Depends")
    for name in (f"libmlir-{release}", "libbenchmark", "python3-jinja2", "valgrind"):
        assert name in depends
    assert "./usr/bin/slotbench-worker\n" in call("dpkg-deb", "--contents", package)
