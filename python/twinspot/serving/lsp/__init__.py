"""The language server. Only `server`, and what it imports, loads the SDK."""

import os
import sys
from itertools import chain, islice

from twinspot.serving.imports import without_collection
from twinspot.serving.lsp import wire
from twinspot.serving.lsp.folder import Loader
from twinspot.serving.lsp.workspace import Workspace


def serve(load: Loader) -> int:
    # Whatever else writes to standard output lands on standard error.
    out = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    workspace = Workspace(load)
    messages = wire.messages(sys.stdin.buffer)
    # The first message names the folders, which can be indexed while the SDK is imported.
    first = list(islice(messages, 1))
    for message in first:
        workspace.note(message)
    with without_collection():
        from twinspot.serving.lsp.server import CloneServer
    return CloneServer(workspace).run(chain(first, messages), out)
