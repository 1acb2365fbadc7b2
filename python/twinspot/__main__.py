"""Runs the command as `python -m twinspot`."""

from twinspot.cli import main

main()
