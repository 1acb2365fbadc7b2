"""A name that jscpd's configs list. It prints nothing, since `--threshold` applies whatever the reporters."""

from twinspot.reporters.run import Run


def write(run: Run) -> None:
    pass
