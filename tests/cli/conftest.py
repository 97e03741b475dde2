"""Fixtures for the tests of commands that read results."""

import json

import pytest

CELL = {"workload": "w", "variant": "v", "slots": 8, "status": "ok"}


@pytest.fixture
def write_results(tmp_path):
    """Writes a results file in `tmp_path`. Rows may leave out the keys of CELL."""

    def write(name, rows, **context):
        results = {
            "context": {"slotbench_format": 1, **context},
            "benchmarks": [{**CELL, **row} for row in rows],
        }
        (tmp_path / name).write_text(json.dumps(results))
        return name

    return write
