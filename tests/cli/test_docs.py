"""Tests the examples in README.md, docs/ and --help.

The `sh` blocks of a page run in order, in an empty folder. Each command must exit
with 0, or with 1 if its last line ends in `# exits 1`. The lines of the page's `text`
blocks must appear in the output, though their figures may differ.

A `bash` block is slow or has placeholders, so it is not run. We only check that its
commands and options exist.

`<!-- file: NAME -->` above any block saves it as a file for the blocks after it.
"""

import functools
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(
    r"^(?:<!-- file: (?P<file>\S+) -->\s*)?^(?P<indent> *)```(?P<language>\w*)\n"
    r"(?P<text>.*?)^(?P=indent)```$",
    re.MULTILINE | re.DOTALL,
)
# The release of MLIR whose output the manual shows.
MANUAL_RELEASE = 22
# Noise can change the order and the words of output that is about time.
SHOWS_TIME = re.compile(r"\d (us|ms|s)\b|speed-up")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks_of(page, *languages):
    blocks = BLOCK.finditer(page.read_text())
    return [block for block in blocks if block["language"] in languages]


@pytest.fixture(scope="module")
def help_of(build):
    @functools.cache
    def ask(*command):
        arguments = [build / "bin/slotbench", *command, "--help"]
        return subprocess.check_output(arguments, text=True)

    return ask


def subcommands(help_text):
    listed = help_text.partition("\nCommands:\n")[2].partition("\n\n")[0]
    return re.findall(r"^  (\S+)", listed, re.MULTILINE)


def all_commands(help_of, *group):
    for name in subcommands(help_of(*group)):
        yield from list(all_commands(help_of, *group, name)) or [(*group, name)]


def options(help_text):
    names = re.findall(r"^  (-\S+)", help_text, re.MULTILINE)
    return {option for name in names for option in name.split(",")}


def check_command_lines(text, help_of):
    """Asserts that each call of slotbench in `text` has a real command and options."""
    text = text.replace("\\\n", " ").replace("scripts/bench", "slotbench run")
    for call in re.findall(r"(?:^|\s|bin/)slotbench ([a-z].*)", text, re.MULTILINE):
        lexer = shlex.shlex(call, posix=True, punctuation_chars=True)
        lexer.whitespace_split = True
        command = []
        for word in lexer:
            if word in ("|", "||", "&&", ";", ")"):
                break
            if choices := subcommands(help_of(*command)):
                assert word in [*choices, "--help"], call
                command += [word] if word in choices else []
            elif word.startswith("-"):
                assert word.split("=")[0] in options(help_of(*command)), call


def check_exit_codes(commands, release):
    """Returns the shell text `commands`, with each `# exits 1` made into a check."""

    def check(match):
        # Noise can make `ab` inconclusive, and another MLIR may lack the fault shown.
        may_pass = match[1].startswith("slotbench ab") or release != MANUAL_RELEASE
        relation = "-le" if may_pass else "-eq"
        return f"code=0; {match[1]} || code=$?; test $code {relation} 1"

    return re.sub(r"(?m)^(.*?) +# exits 1$", check, commands.replace("\\\n", " "))


def without_figures(text):
    """Returns the lines of `text`, with 0 for each number and with single spaces."""
    masked = re.sub(r"0x\w+|\d[\d,.]*", "0", text)
    return [" ".join(line.split()) for line in masked.splitlines() if line.strip()]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks_of(page, "sh")], ids=lambda p: p.name
)
def test_the_examples_run_and_print_what_is_shown(page, build, release, tmp_path):
    (tmp_path / "build").symlink_to(build)
    for folder in ("scripts", "examples", "results"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    script = []
    for block in BLOCK.finditer(page.read_text()):
        if block["file"]:
            script.append(f"printf %s {shlex.quote(block['text'])} > {block['file']}")
        elif block["language"] == "sh":
            script.append(check_exit_codes(block["text"], release))
    path = f"{build}/bin:{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-ex", "-c", "\n".join(script)],
        cwd=tmp_path,
        env={**os.environ, "PATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]

    printed = without_figures(done.stdout + done.stderr)
    for block in blocks_of(page, "text"):
        if release == MANUAL_RELEASE and not SHOWS_TIME.search(block["text"]):
            for line in without_figures(block["text"]):
                assert line in printed, done.stdout[-4000:]


@each_page
def test_examples_that_are_not_run_use_real_options(page, help_of):
    for block in blocks_of(page, "bash"):
        check_command_lines(re.sub(r"(?m)(^|\s)#.*", "", block["text"]), help_of)


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", BLOCK.sub("", page.read_text()))
    return [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


@each_page
def test_links_lead_to_files_and_headings(page):
    prose = BLOCK.sub("", page.read_text())
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors_of(target), (name, anchor)


def test_the_help_of_each_command_has_an_example_with_real_options(help_of):
    for command in all_commands(help_of):
        examples = help_of(*command).partition("\nExamples:\n")[2]
        assert f"slotbench {' '.join(command)}" in examples
        check_command_lines(examples, help_of)


def test_the_reference_has_every_command_and_option(help_of):
    reference = (ROOT / "docs/commands.md").read_text()
    for command in all_commands(help_of):
        assert f"slotbench {' '.join(command)}" in reference
        for option in options(help_of(*command)) - {"-h", "--output"}:
            assert re.search(f"{option}(?![\\w-])", reference), (command, option)
