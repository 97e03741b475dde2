"""`slotbench search`, and the motifs that it draws."""

import re
import shlex

import pytest


@pytest.mark.parametrize("seed", range(1, 13))
def test_a_motif_runs_and_keeps_its_meaning(slotbench, seed):
    options = ["--family", "motif", "--seed", seed, "--slots", 1, 6]
    output = slotbench("check", *options, "--variant", "fused", "fused-sroa").stdout
    assert "verified and run" in output


def test_omitting_a_part_keeps_the_others(slotbench):
    def parts(omitted):
        text = slotbench("gen", "motif", "--set", f"omit={omitted}").stdout
        return re.findall("^// (.*)", text, re.M)[1:]

    whole = parts(0)
    assert parts(0b101) == whole[1:2] + whole[3:]


@pytest.mark.slow
def test_a_finding_is_small_and_scale_confirms_it(slotbench):
    """The reconstructions take one slot at a time, and so are quadratic."""
    options = ["batched", "--motifs", 10, "--findings", 1]
    output = slotbench("search", *options, code=1, timeout=900).stdout
    assert re.match(r"batched grows as n\^(1\.[89]|2\.)", output)
    command = shlex.split(re.search("^  slotbench (.*)", output, re.M)[1])
    assert any(word.startswith("omit=") for word in command)
    assert "STEEP" in slotbench(*command, code=1, timeout=900).stdout


@pytest.mark.slow
def test_a_linear_variant_gives_no_finding(slotbench):
    output = slotbench("search", "fused", "--motifs", 2, timeout=900).stdout
    assert output == "2 motifs measured: 0 findings.\n"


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
