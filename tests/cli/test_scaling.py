"""The cost of `fused` grows no faster than its input plus its output.

Each family is grown along each of its parameters, and the exact metrics must
have an exponent of at most 1.1 in the number of ops, operands and edges.
"""

import json
import math
import subprocess

import pytest

LIMIT = 1.1
PERCENT = 100

# These parameters trade cheap ops for dearer merges and rounds, and the mix
# settles only at larger sizes. Each has the slots and the value of two programs.
LATE = {
    ("pointer-chain", "length"): [(512, 128), (2048, 512)],
    ("scf-nest", "depth"): [(384, 192), (768, 384)],
    ("computed-goto", "handlers"): [(384, 96), (768, 192)],
    ("irreducible", "entries"): [(128, 32), (512, 128)],
}


def axes_of(family):
    """Yields a name, and the slots and settings of a small and a large program.

    The slots grow with each parameter, so that a cost of slots x parameter shows,
    and the parameter starts high enough to set the mix of ops in both programs.
    """
    yield "slots", [(slots, {}) for slots in (128, 1024)]
    for parameter in family["parameters"]:
        key = parameter["name"]
        if points := LATE.get((family["name"], key)):
            yield key, [(slots, {key: value}) for slots, value in points]
        elif key in ("blocks", "ops"):
            yield key, [(slots, {key: 4 * slots}) for slots in (64, 512)]
        elif parameter["max"] == PERCENT:
            yield key, [(slots, {key: PERCENT}) for slots in (64, 512)]
        elif parameter["multiplies_size"]:
            yield key, [(slots, {key: slots}) for slots in (16, 64)]
        else:
            most = min(128, parameter["max"])
            yield key, [(4 * value, {key: value}) for value in (most // 4, most)]


def size_of(ir):
    return sum(map(ir.count, "\n%^"))


@pytest.fixture
def promote(build, llvm_tools):
    def run(ir, setup):
        passes = ",".join(filter(None, [setup, "slot-promote"]))
        command = [
            llvm_tools / "mlir-opt",
            f"--load-pass-plugin={build}/lib/SlotbenchPlugin.so",
            f"--pass-pipeline=builtin.module({passes})",
        ]
        return subprocess.check_output(command, input=ir, text=True)

    return run


def find_steep_axes(slotbench, promote, folder, families, metrics, figures):
    workloads, sizes = [], {}
    for family in families:
        for axis, points in axes_of(family):
            for index, (slots, settings) in enumerate(points):
                name = f"{family['name']} along {axis} {index}"
                workloads.append(
                    dict(name=name, family=family["name"], slots=slots, set=settings)
                )
                flags = [f"--set={key}={value}" for key, value in settings.items()]
                ir = slotbench("gen", family["name"], "--slots", slots, *flags).stdout
                sizes[name] = size_of(ir) + size_of(promote(ir, family["setup"]))

    suite = dict(variants="fused", metrics=metrics, workloads=workloads)
    (folder / "suite.json").write_text(json.dumps(suite))
    slotbench("run", "--suite", "suite.json", "--no-report", "-o", "out", timeout=900)
    results = json.loads((folder / "out/results.json").read_text())
    rows = {row["workload"]: row for row in results["benchmarks"]}

    steep = {}
    for small in list(sizes)[::2]:
        large = small[:-1] + "1"
        for figure in figures:
            growth = rows[large][figure] / rows[small][figure]
            exponent = math.log(growth, sizes[large] / sizes[small])
            print(f"{small[:-2]:36} {figure:14} {exponent:.2f}")
            if exponent > LIMIT:
                steep[f"{small[:-2]}: {figure}"] = round(exponent, 2)
    return steep


@pytest.fixture
def families(slotbench):
    return json.loads(slotbench("list", "--json").stdout)["families"]


def test_the_heap_is_linear_on_two_hard_shapes(slotbench, promote, tmp_path, families):
    hardest = [f for f in families if f["name"] in ("interpreter", "loop-nest")]
    assert not find_steep_axes(
        slotbench, promote, tmp_path, hardest, ["memory"], ["peak_bytes"]
    )


@pytest.mark.slow
def test_instructions_and_heap_are_linear_on_every_family(
    slotbench, promote, tmp_path, families
):
    assert not find_steep_axes(
        slotbench,
        promote,
        tmp_path,
        families,
        ["memory", "instructions"],
        ["peak_bytes", "instructions"],
    )
