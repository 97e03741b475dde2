"""Two types of one name in one program may silently share their inline functions."""

import re
from collections import defaultdict

NAMESPACE = re.compile(r"^namespace ([\w:]+) \{$(.*?)^\} // namespace \1$", re.M | re.S)
TYPE = re.compile(r"^(?:class|struct|enum class|enum) ([\w:]+)[^;{]*\{", re.M)


def test_no_two_files_define_a_type_of_the_same_name(root):
    files = defaultdict(list)
    for folder in ("src", "generators", "bench"):
        for path in [*(root / folder).rglob("*.h"), *(root / folder).rglob("*.cpp")]:
            for namespace, text in NAMESPACE.findall(path.read_text()):
                for name in TYPE.findall(text):
                    files[f"{namespace}::{name}"].append(str(path.relative_to(root)))
    assert "slotbench::Slot" in files
    assert {name: paths for name, paths in files.items() if len(paths) > 1} == {}
