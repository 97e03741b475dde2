"""`slotbench export`."""

import csv
import io
import json

import pytest

ROWS = [
    *({"real_time": time, "time_unit": "us", "peak_bytes": 64} for time in (1, 2, 5)),
    {"variant": "slow", "status": "timeout", "message": 'took, "long"\nagain'},
]


@pytest.fixture
def export(slotbench, write_results):
    def run(form, rows=ROWS):
        name = write_results("results.json", rows)
        return slotbench("export", name, "--format", form).stdout

    return run


def read_csv(text):
    return list(csv.DictReader(io.StringIO(text), strict=True))


def test_csv_has_a_line_for_each_cell_and_no_time_for_a_failure(export):
    ok, failed = read_csv(export("csv"))
    keys = "name samples real_time real_time_low real_time_high peak_bytes".split()
    assert [ok[key] for key in keys] == ["w/v/8", "3", "2000", "1500", "3500", "64"]
    assert (failed["status"], failed["real_time"]) == ("timeout", "")
    assert failed["message"] == 'took, "long" again'


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@a", "\t=a", ' =a,"b";=c'])
def test_csv_keeps_a_formula_as_text(export, name):
    (row,) = read_csv(export("csv", [{"workload": name, "variant": name}]))
    assert row["workload"] == row["variant"] == "'" + name.replace("\t", " ")
    assert row["name"].startswith("'")


def test_csv_leaves_other_names_alone(export):
    name = '<script>|$x^$ "é" a=b'
    assert read_csv(export("csv", [{"workload": name}]))[0]["workload"] == name


def test_bencher_has_latency_in_nanoseconds(export):
    assert json.loads(export("bencher")) == {
        "w/v/8": {
            "latency": {"value": 2000, "lower_value": 1500, "upper_value": 3500},
            "peak-bytes": {"value": 64},
        }
    }


def test_the_action_gets_a_distinct_name_for_each_metric(export):
    time = {"value": 2000, "range": "± 1000.0", "extra": "median of 3 samples"}
    assert json.loads(export("github-action-benchmark")) == [
        {"name": "w/v/8", "unit": "ns", **time},
        {"name": "w/v/8 peak_bytes", "unit": "bytes", "value": 64},
    ]


@pytest.mark.parametrize("rows", [ROWS[-1:], []])
def test_results_with_no_figures_are_refused(slotbench, write_results, rows):
    done = slotbench("export", write_results("r.json", rows), "--format=csv", code=2)
    assert "r.json" in done.stderr and not done.stdout


def test_each_pass_has_the_median_of_its_samples(export):
    rows = [
        {"real_time": 9, "passes": [{"name": "cse", "real_time": time},
                                    {"name": "=x", "real_time": 3}]}
        for time in (1, 2, 6)
    ]
    lines = read_csv(export("csv-passes", rows))
    assert [(line["pass"], line["real_time"]) for line in lines] == [
        ("cse", "2"), ("'=x", "3")]
    assert json.loads(export("bencher", rows))["w/v/8/cse"]["latency"]["value"] == 2


def test_functions_of_the_input_and_of_the_compiler_are_listed(export):
    row = {"real_time": 9, "functions": {"f(int, int)": 5, "g": 7},
           "ir_functions": [{"name": "main", "ops": 4, "real_time": 8}]}
    keys = ("of", "function", "ops", "real_time", "instructions")
    assert [[line[key] for key in keys]
            for line in read_csv(export("csv-functions", [row]))] == [
        ["input", "main", "4", "8", ""],
        ["compiler", "g", "", "", "7"],
        ["compiler", "f(int, int)", "", "", "5"]]
