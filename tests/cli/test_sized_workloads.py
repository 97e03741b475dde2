"""Workloads whose size is not slots: templates, shapes and generators."""

import json
import sys

import pytest

CHAIN = """// RUN: slotbench scale 'p=pipeline:cse' --input %s | FileCheck %s
// CHECK: {{[0-9]+}}
func.func @main() -> i32 {
  %v0 = arith.constant 1 : i32
{%- for i in range(n) %}
  %v{{i + 1}} = arith.addi %v{{i}}, %v0 : i32
{%- endfor %}
  return %v{{n}} : i32
}
"""
GENERATOR = """import sys
n = int(sys.argv[1].removeprefix("--n="))
print("func.func @main() -> i32 {", "%v0 = arith.constant 1 : i32", sep="\\n")
for i in range(n):
    print(f"%v{i + 1} = arith.addi %v{i}, %v0 : i32")
print(f"return %v{n} : i32", "}", sep="\\n")
"""
COMMAND = f"{sys.executable} tools/chain.py --n={{n}}"
CSE = ["--variant", "p=pipeline:cse"]
SIZES = ["--size", 4, 8]
both_kinds = pytest.mark.parametrize(
    "workload", [["--input", "chain.mlir.j2"], ["--generator", COMMAND]], ids=str
)


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "chain.mlir.j2").write_text(CHAIN)
    (tmp_path / "tools").mkdir()
    (tmp_path / "tools/chain.py").write_text(GENERATOR)


@pytest.fixture
def run(slotbench, tmp_path):
    def go(*arguments, folder="out", **options):
        quick = ["--samples", 1, "--no-report", "-o", tmp_path / folder]
        slotbench("run", *quick, *arguments, **options)
        results = json.loads((tmp_path / folder / "results.json").read_text())
        return results["benchmarks"]

    return go


@pytest.fixture
def refusal(slotbench, tmp_path):
    """The message of a run that must exit with code 2 and write nothing."""

    def go(*arguments):
        done = slotbench("run", *CSE, *SIZES, "-o", "out", *arguments, code=2)
        assert not (tmp_path / "out").exists()
        return done.stderr

    return go


def test_a_template_and_a_generator_give_the_same_curve(run):
    rows = run("--input", "chain.mlir.j2", "--generator", COMMAND, *SIZES, *CSE)
    assert [(row["slots"], row["ops"]) for row in rows] == [(4, 7), (8, 11)] * 2
    assert [row["input_hash"] for row in rows[:2]] == [
        row["input_hash"] for row in rows[2:]
    ]
    assert (rows[0]["template"], rows[2]["generator"]) == ("chain.mlir.j2", COMMAND)


@both_kinds
def test_gen_check_and_ab_take_them(slotbench, workload):
    assert slotbench("gen", *workload, "--size", 3).stdout.count("arith.addi") == 3
    slotbench("check", *workload, *SIZES, "--variant", "p=pipeline:canonicalize")
    slotbench("ab", "a=pipeline:cse", "b=pipeline:cse", *workload, *SIZES,
              "--metric", "memory")  # fmt: skip


def test_a_suite_runs_them_from_its_own_folder_and_in_shards(run, tmp_path):
    workloads = [
        {"input": "chain.mlir.j2"},
        {"generator": COMMAND, "name": "mine", "size": 6},
        {"shape": "unrolled-accesses"},
    ]
    suite = {"size": [2, 3], "variants": "p=pipeline:cse", "workloads": workloads}
    (tmp_path / "suite.json").write_text(json.dumps(suite))
    names = [
        row["name"]
        for shard in (1, 2)
        for row in run("--suite", "../suite.json", "--shard", f"{shard}/2",
                       folder=str(shard), cwd=tmp_path / "tools")  # fmt: skip
    ]
    assert sorted(names) == [
        "chain.mlir.j2/p/2",
        "chain.mlir.j2/p/3",
        "mine/p/6",
        "unrolled-accesses/p/2",
        "unrolled-accesses/p/3",
    ]


def test_a_dialect_that_only_a_tool_knows_has_a_curve(run, llvm_tools, tmp_path):
    (tmp_path / "own.j2").write_text(
        '{% for i in range(n) %}"own.op"() : () -> ()\n{% endfor %}'
    )
    tool = f"t=tool:'{llvm_tools}/mlir-opt' --allow-unregistered-dialect --cse"
    rows = run("--input", "own.j2", *SIZES, "--variant", tool)
    assert [(row["slots"], row["status"]) for row in rows] == [(4, "ok"), (8, "ok")]


def test_ir_that_no_tool_can_read_either_is_refused(refusal, llvm_tools, tmp_path):
    (tmp_path / "t.j2").write_text("module { {{ 'odd.op' if n == 8 }} }")
    tool = f"t=tool:'{llvm_tools}/mlir-opt' --cse"
    said = refusal("--input", "t.j2", "--variant", tool)
    assert "t.j2 at size 8" in said and "t cannot read it either" in said


def test_a_template_as_an_editor_saves_it_is_the_same_input(run, tmp_path):
    saved = CHAIN.replace("\n", "\r\n\r\n").encode("utf-8-sig")
    (tmp_path / "SAVED.MLIR.J2").write_bytes(saved)
    rows = run("--input", "chain.mlir.j2", "SAVED.MLIR.J2", "--size", 4, *CSE)
    assert rows[0]["input_hash"] == rows[1]["input_hash"]


def test_a_template_may_count_past_the_range_of_jinjas_sandbox(slotbench, tmp_path):
    (tmp_path / "t.j2").write_text("{{ range(n) | length }}")
    assert slotbench("gen", "--input", "t.j2", "--size", 200000).stdout == "200000"


def test_a_changed_template_cannot_be_resumed(run, slotbench, tmp_path):
    cells = ["--input", "chain.mlir.j2", *SIZES, *CSE]
    assert run(*cells) == run(*cells, "--resume")
    (tmp_path / "chain.mlir.j2").write_text(CHAIN.replace("addi", "muli"))
    done = slotbench("run", *cells, "-o", "out", "--resume", code=2)
    assert "chain.mlir.j2 at size 4 has changed" in done.stderr


@pytest.mark.parametrize(
    "at_size_8, cause",
    [
        ("echo out of ideas >&2; exit 3", "exited with code 3: out of ideas"),
        ("kill -SEGV $$", "signal 11"),
        ("sleep 600", "time limit"),
        ("yes", "flooded"),
        ("true", "printed no IR"),
        ("echo 'func.func @f( {'", "its IR, at line 1:"),
        ("echo 'func.func @f() -> i32 { return }'", "its IR, at line 1:"),
    ],
)
def test_a_failing_generator_is_refused_with_the_size(
    refusal, tmp_path, at_size_8, cause
):
    script = f'if [ "$1" = 8 ]; then {at_size_8}; else echo "module {{}}"; fi'
    (tmp_path / "g.sh").write_text(script)
    seconds = 5 if "sleep" in at_size_8 else 60
    said = refusal("--generator", "sh g.sh {n}", "--timeout", seconds)
    assert "generator 'sh g.sh {n}' at size 8: " in said and cause in said


@pytest.mark.parametrize(
    "command, cause",
    [
        ("./absent {n}", "at size 4: cannot run './absent'"),
        ("echo 'module {}'", "put {n} in its words"),
        ("echo 'module {n}", "a quote is not closed"),
        ("{n}", "names no program"),
    ],
)
def test_a_bad_command_is_refused(refusal, command, cause):
    assert cause in refusal("--generator", command)


def test_no_shell_runs_a_generator(slotbench, tmp_path):
    command = r"printf '[%s]\n' {n}x{n} $HOME '' ; touch made > out"
    words = slotbench("gen", "--generator", command, "--size", 2).stdout.split()
    assert words == "[2x2] [$HOME] [] [;] [touch] [made] [>] [out]".split()
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    "template, cause",
    [
        ("\n{% for i in range(n) %}", "4: line 2: Unexpected end of template"),
        ("\n\n{{ N }}", "4: line 3: 'N' is undefined"),
        ("module {} // {{ 1 // (n - 8) }}", "8: line 1: "),
        ("module {}", "4: the template does not use n"),
        ("{% if n < 8 %}module {}{% endif %}", "8: the template gives no IR"),
        ("module { {{n}} }", "4: its IR, at line 1:"),
        ("{{ n }} \xff", "4: the template is not UTF-8"),
        ("{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}", "recursion"),
        ("{% include 'tools/chain.py' %}", "cannot read another file"),
        ("{% import 'chain.mlir.j2' as other %}", "cannot read another file"),
        ("{{ n.__class__ }}", "unsafe"),
        ("{{ '{0.__class__}'.format(n) }}", "unsafe"),
        ("{{ lipsum.__globals__ }}", "unsafe"),
        ("{{ n | attr('real') }}", "No filter named 'attr'"),
        ("{% for i in range(10**15) %}{{ 'x' * 10**4 }}{% endfor %}", "flooded"),
    ],
)
def test_a_faulty_template_is_refused(refusal, tmp_path, template, cause):
    (tmp_path / "t.mlir.j2").write_bytes(template.encode("latin-1"))
    said = refusal("--input", "t.mlir.j2")
    assert "t.mlir.j2 at size " in said and cause in said


def test_a_template_that_hangs_is_blamed_at_its_size(refusal, tmp_path):
    loop = "{% for i in range(1 if n < 8 else 10**15) %}{% endfor %}"
    (tmp_path / "t.mlir.j2").write_text("module {}" + loop)
    said = refusal("--input", "t.mlir.j2", "--timeout", 5)
    assert "at size 8: it passed the time limit" in said
