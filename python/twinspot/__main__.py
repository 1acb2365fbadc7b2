"""Runs the command as `python -m twinspot`."""

import sys

from twinspot.cli import main

# `-m` puts the working directory first, where a scanned project's `json.py` would be imported and run.
if not sys.flags.safe_path:
    del sys.path[0]

main()
