"""docs/c-to-program.md prints what it says."""

import re
import subprocess


def test_the_page_gives_the_output_that_it_shows(root, build, tmp_path):
    page = (root / "docs/c-to-program.md").read_text()

    def blocks(language):
        return "".join(re.findall(f"^```{language}\n(.*?)^```$", page, re.M | re.S))

    (tmp_path / "build").symlink_to(build)
    (tmp_path / "walk.c").write_text(blocks("c"))
    command = ["bash", "-ec", blocks("sh")]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == blocks("text")
