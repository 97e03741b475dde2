"""The entry point: python3 PATH/TO/slotbench_draw DIR < DATA.json."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # Run as a folder, Python has the package on its path, and not its parent.
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from slotbench_draw.render import main

    sys.exit(main(sys.argv[1:]))
