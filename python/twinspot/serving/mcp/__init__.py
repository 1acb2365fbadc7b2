"""The Model Context Protocol server. Only `server`, and what it imports, loads the SDK."""

import sys
from collections.abc import Callable

from twinspot import Index
from twinspot.project import Project
from twinspot.serving.imports import without_collection
from twinspot.serving.live import Listener, LiveIndex
from twinspot.terminal import Terminal


class _Log(Listener):
    def warn(self, message: str) -> None:
        Terminal(sys.stderr).warning(message)

    def prepare(self, index: Index) -> None:
        super().prepare(index)
        index.find("")


def serve(load: Callable[[], Project]) -> int:
    live = LiveIndex(load, _Log())
    live.start()
    with without_collection():
        from twinspot.serving.mcp import server
    server.run(live)
    return 0
