"""The entry point: python3 PATH/TO/slotbench_draw DIR < DATA.json."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # When Python runs a folder, it puts that folder on its path. Importing the
    # folder as a package needs the parent there instead.
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from slotbench_draw.render import main

    sys.exit(main(sys.argv[1:]))
