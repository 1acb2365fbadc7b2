"""One line of progress on a terminal, for scans that last."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

from twinspot.project import Progress
from twinspot.terminal import Terminal

_QUIET_SECONDS = 0.5
_BAR_WIDTH = 24
_CLEAR_LINE = "\r\x1b[K"


@contextmanager
def progress_line(terminal: Terminal) -> Iterator[Progress | None]:
    """Yields the function to call with progress, or None on a pipe. The line is erased at the end."""
    if not terminal.interactive:
        yield None
        return
    visible_from = time.monotonic() + _QUIET_SECONDS
    shown = False

    def show(stage: str, done: int, total: int) -> None:
        nonlocal shown
        if time.monotonic() >= visible_from:
            shown = True
            columns = os.get_terminal_size(2).columns or 80
            terminal.write(_CLEAR_LINE + _describe(stage, done, total)[: columns - 1])

    try:
        yield show
    finally:
        if shown:
            terminal.write(_CLEAR_LINE)


def _describe(stage: str, done: int, total: int) -> str:
    if not total:
        return f"{stage.capitalize()}..."
    filled = _BAR_WIDTH * min(done, total) // total
    return f"{stage.capitalize()} [{'=' * filled:<{_BAR_WIDTH}}] {done:,}/{total:,}"
