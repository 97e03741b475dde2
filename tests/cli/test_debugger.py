"""A debugger shows the variables of a program after promotion."""

import subprocess

import pytest

# MLIR 22 imports no declaration that a memset or a memcpy directly follows, so the
# structs have no initialisers.
PROGRAM = """\
struct reading { int sensor; double level; const char *unit; };

__attribute__((noinline)) int show(int sensor, double level, const char *unit) {
  return sensor + (int)level + unit[0];
}

int main(int argc, char **argv) {
  struct reading first, second;
  first.sensor = argc + 6;
  first.level = argc * 2.5;
  first.unit = "kPa";
  second = first;
  int count = argc + 2;
  if (argc > 0)
    second.sensor += 10;
  show(first.sensor, first.level, first.unit);
  show(second.sensor, second.level, second.unit);
  return show(count + first.sensor + second.sensor, first.level, first.unit) < 0;
}
"""


@pytest.mark.parametrize("variant, slots_left", [("fused", 2), ("fused-sroa", 0)])
def test_gdb_prints_each_field(variant, slots_left, build, llvm_tools, tmp_path):
    def run(*command):
        return subprocess.run(
            command, cwd=tmp_path, check=True, capture_output=True, text=True
        ).stdout

    (tmp_path / "reading.c").write_text(PROGRAM)
    clang, translate = llvm_tools / "clang", llvm_tools / "mlir-translate"
    plain = ["-g", "-O0", "-Xclang", "-disable-O0-optnone"]
    run(clang, *plain, "-S", "-emit-llvm", "reading.c")
    located = "--mlir-print-debuginfo"
    run(translate, "--import-llvm", located, "reading.ll", "-o", "in.mlir")
    run(
        llvm_tools / "mlir-opt",
        f"--load-pass-plugin={build}/lib/SlotbenchPlugin.so",
        f"--pass-pipeline=builtin.module(slot-promote{{variant={variant}}})",
        *[located, "in.mlir", "-o", "out.mlir"],
    )
    run(translate, "--mlir-to-llvmir", "out.mlir", "-o", "out.ll")
    assert (tmp_path / "out.ll").read_text().count(" = alloca ") == slots_left

    # Only the optimising code generator follows values from register to register.
    run(llvm_tools / "llc", "-O1", "--relocation-model=pic", "--filetype=obj", "out.ll")
    run(clang, "out.o", "-o", "reading")
    steps = ["break show", "run", "up", "print first", "print second", "print count"]
    options = [word for step in steps for word in ("-ex", step)]
    shown = run("gdb", "--batch", "--nx", *options, "./reading").splitlines()[-3:]
    assert shown[0].startswith("$1 = {sensor = 7, level = 2.5, unit = ")
    assert shown[1].startswith("$2 = {sensor = 17, level = 2.5, unit = ")
    assert shown[2] == "$3 = 3"
