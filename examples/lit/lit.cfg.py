"""Makes each template in this folder a test. lit defines `config`."""

import lit.formats  # type: ignore

config = globals()["config"]
config.name = "scale"
config.test_format = lit.formats.ShTest()
config.suffixes = [".j2"]
