"""The language server. Only `server`, and what it imports, loads the SDK."""

import os
import sys

from twinspot.serving.imports import without_collection
from twinspot.serving.lsp.folder import Loader
from twinspot.serving.lsp.workspace import Workspace


def serve(load: Loader) -> int:
    # Whatever else writes to standard output lands on standard error.
    out = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    with without_collection():
        from twinspot.serving.lsp.server import CloneServer
    return CloneServer(Workspace(load)).run(sys.stdin.buffer, out)
