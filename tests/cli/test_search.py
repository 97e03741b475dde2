"""`slotbench search`, and the motifs that it draws."""

import re
import shlex

import pytest


@pytest.mark.parametrize("seed", range(1, 13))
def test_a_motif_runs_and_keeps_its_meaning(slotbench, seed):
    options = ["--family", "motif", "--seed", seed, "--slots", 1, 6]
    output = slotbench("check", *options, "--variant", "fused", "fused-sroa").stdout
    assert "verified and run" in output


def test_the_numbers_of_a_motif_mean_what_its_first_lines_say(slotbench):
    code = ["--set=layout=600000101", "--set=part1=17", "--set=part2=32"]
    text = slotbench("gen", "motif", "--slots", 5, *code).stdout
    assert re.findall("^// (.*)", text, re.M)[1:] == [
        "A[i] may branch to B[i], as an earlier successor",
        "B[i]: load x[i]",
        "Top: store x[i]",
    ]
    assert text.count("llvm.cond_br") == text.count("llvm.load") == 5


@pytest.mark.slow
def test_a_finding_is_small_and_scale_confirms_it(slotbench):
    """The reconstructions take one slot at a time, and so are quadratic."""
    options = ["batched", "--motifs", 10, "--findings", 1]
    output = slotbench("search", *options, code=1, timeout=900).stdout
    assert re.match(r"batched grows as n\^(1\.[89]|2\.)", output)
    command = shlex.split(re.search("^  slotbench (.*)", output, re.M)[1])
    assert 1 <= sum(word.startswith("part") for word in command) <= 3
    assert "STEEP" in slotbench(*command, code=1, timeout=900).stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    "variant, layout, parts",
    [("fused", 503, [101, 301]), ("fused-sroa", 9008, [10206, 508, 72])],
    ids=["unused-loads", "addresses-through-a-wide-switch"],
)
def test_a_hard_motif_is_linear(slotbench, variant, layout, parts):
    code = [f"--set=part{index}={part}" for index, part in enumerate(parts, 1)]
    options = ["--family", "motif", f"--set=layout={layout}", *code]
    sizes = ["--slots", 8, 16, 32, 64, 128]
    assert "linear" in slotbench("scale", variant, *options, *sizes, timeout=900).stdout


@pytest.mark.slow
def test_a_linear_variant_gives_no_finding(slotbench):
    output = slotbench("search", "clone", "--motifs", 10, timeout=900).stdout
    assert output == "10 motifs measured: 0 findings.\n"


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["fussed"], "did you mean 'fused'"),
        (["fused", "--motifs", 0], "must be above 0"),
        (["pipeline:no-such-pass"], "no-such-pass"),
    ],
)
def test_a_search_that_cannot_be_made_is_no_pass(slotbench, arguments, cause):
    assert cause in slotbench("search", *arguments, code=2).stderr
