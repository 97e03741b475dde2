"""Sets up lit, which defines `config` before it runs this file.

slotbench and LLVM's tools (mlir-opt, FileCheck, not...) are on PATH.
"""

import os
import shlex

import lit.formats

config = globals()["config"]
config.name = "slotbench"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".ll", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = f"{config.build_folder}/tests/lit"

config.environment["PATH"] = os.pathsep.join(
    [f"{config.build_folder}/bin", config.llvm_tools_folder, os.environ["PATH"]]
)

libraries = shlex.quote(f"{config.build_folder}/lib")
config.substitutions += [
    ("%opt", "mlir-opt --load-pass-plugin=%plugin"),
    ("%plugin", "%lib/SlotbenchPlugin.so"),
    ("%lib", libraries),
]
if config.mlir_release >= 23:
    config.available_features.add("mlir-region-interface")
