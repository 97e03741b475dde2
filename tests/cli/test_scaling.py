"""The cost of `fused` and `fused-sroa` grows no faster than input plus output.

Each family is grown in its own order and in a shuffled one, and under `fused`
along each of its parameters too. Instructions and peak heap must have an exponent
of at most 1.1 in the size of the input plus the output.
"""

import functools
import json
import math
import subprocess

import pytest

LIMIT = 1.1
PERCENT = 100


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
        if key in ("blocks", "ops"):
            yield key, [(slots, {key: 4 * slots}) for slots in (64, 512)]
        elif parameter["max"] == PERCENT:
            yield key, [(slots, {key: PERCENT}) for slots in (64, 512)]
        elif parameter["multiplies_size"]:
            yield key, [(slots, {key: slots}) for slots in (16, 64)]
        else:
            # Up to 1,024 slots, as along the slots. In a smaller program, the code
            # that does not grow with the parameter is a large part of the size.
            most = min(256, parameter["max"])
            yield key, [(4 * value, {key: value}) for value in (most // 4, most)]


def count_elements(ir):
    """Returns the numbers of ops, of operands and of edges in the text `ir`."""
    return [ir.count(mark) for mark in "\n%^"]


def growth_of_size(small, large):
    """Returns the factor by which input plus output grows between two programs.

    Each program is given as the counts of elements in its input and its output.
    Some parameters make one count grow faster than the others: the merges of a
    nest are quadratic in its depth. Kinds of element also differ in cost, so even a
    cost that is exactly linear in each count then outgrows their plain sum, until
    the fastest count dominates. That count decides how the sum grows in the limit,
    so it is the measure, provided that it is a tenth of the large program.
    """
    return max(b / a for a, b in zip(small, large) if a and b >= sum(large) / 10)


def counts_behind(figure, before, after):
    """Returns the counts that `figure` may grow with, given those of the IR.

    The peak heap is measured from the heap at the start. So it includes what the
    output has beyond the input, which can grow faster than either of them.
    """
    gained = [max(b - a, 0) for a, b in zip(before, after)]
    return before + after + (gained if figure == "peak_bytes" else [])


def test_a_count_that_is_a_small_part_does_not_excuse_a_cost():
    assert growth_of_size([100, 100], [400, 1600]) == 16
    assert growth_of_size([100, 1], [400, 16]) == 4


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
                output = promote(ir, family["setup"])
                sizes[name] = count_elements(ir), count_elements(output)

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
            counts = [counts_behind(figure, *sizes[name]) for name in (small, large)]
            exponent = math.log(growth, growth_of_size(*counts))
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
