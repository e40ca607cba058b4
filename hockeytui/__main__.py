"""`python -m hockeytui`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # `-m` searches the working folder first, where a user's own models.py or store.py would hide ours.
    if Path(sys.path[0]) == Path.cwd() != Path(__file__).parents[1]:
        del sys.path[0]
    from hockeytui.cli import main

    sys.exit(main())
