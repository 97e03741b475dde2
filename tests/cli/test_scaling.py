"""The cost of `fused` and `fused-sroa` grows no faster than input plus output.

Each family is grown in its own order and in a shuffled one, and under `fused`
along each of its parameters too. The exact metrics must have an exponent of at
most 1.1 in the number of ops, operands and edges.
"""

import functools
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


def axes_of(family, variant):
    """Yields a name, and the slots and settings of a small and a large program.

    The slots grow with each parameter, so that a cost of slots x parameter shows,
    and the parameter starts high enough to set the mix of ops in both programs.
    """
    yield "slots", [(slots, {}) for slots in (128, 1024)]
    yield "shuffled slots", [(slots, {"shuffle": 1}) for slots in (128, 1024)]
    for parameter in family["parameters"]:
        key = parameter["name"]
        if key == "shuffle" or variant != "fused":
            continue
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


@pytest.fixture(params=["fused", "fused-sroa"])
def variant(request):
    return request.param


@pytest.fixture
def promote(build, llvm_tools, variant):
    def run(ir, setup):
        passes = ",".join(filter(None, [setup, f"slot-promote{{variant={variant}}}"]))
        command = [
            llvm_tools / "mlir-opt",
            f"--load-pass-plugin={build}/lib/SlotbenchPlugin.so",
            f"--pass-pipeline=builtin.module({passes})",
        ]
        return subprocess.check_output(command, input=ir, text=True)

    return run


@pytest.fixture
def find_steep_axes(slotbench, promote, tmp_path, variant):
    return functools.partial(steep_axes, slotbench, promote, tmp_path, variant)


def steep_axes(slotbench, promote, folder, variant, families, metrics, figures):
    workloads, sizes = [], {}
    for family in families:
        for axis, points in axes_of(family, variant):
            for index, (slots, settings) in enumerate(points):
                name = f"{family['name']} along {axis} {index}"
                workloads.append(
                    dict(name=name, family=family["name"], slots=slots, set=settings)
                )
                flags = [f"--set={key}={value}" for key, value in settings.items()]
                ir = slotbench("gen", family["name"], "--slots", slots, *flags).stdout
                sizes[name] = size_of(ir) + size_of(promote(ir, family["setup"]))

    suite = dict(variants=variant, metrics=metrics, workloads=workloads)
    (folder / "suite.json").write_text(json.dumps(suite))
    slotbench("run", "--suite", "suite.json", "--no-report", "-o", "out", timeout=1800)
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


def test_the_heap_is_linear_on_three_hard_shapes(find_steep_axes, families):
    names = ("interpreter", "loop-nest", "ladder")
    hardest = [family for family in families if family["name"] in names]
    assert not find_steep_axes(hardest, ["memory"], ["peak_bytes"])


@pytest.mark.slow
def test_instructions_and_heap_are_linear_on_every_family(find_steep_axes, families):
    metrics = ["memory", "instructions"]
    assert not find_steep_axes(families, metrics, ["peak_bytes", "instructions"])
