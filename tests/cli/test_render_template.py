"""Tests scripts/render_template.py on its own."""

import subprocess
import sys

import pytest

LINES = ["// a comment", "// CHECK: {{[0-9]+}}", "op {{n}}", ""]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])
def test_a_check_line_is_left_out_under_any_line_ending(root, line_end):
    command = [sys.executable, root / "scripts/render_template.py", "3"]
    printed = subprocess.check_output(command, input=line_end.join(LINES).encode())
    assert printed == b"// a comment\n\nop 3\0"
