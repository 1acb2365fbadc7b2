"""Reads the client's messages as plain JSON, which needs no SDK."""

import json
import os
import threading
import time
from collections.abc import Iterator
from typing import Any, BinaryIO

Message = dict[str, Any]

_CHUNK = 1 << 20
_CLIENT_CHECK_SECONDS = 1


def messages(stream: BinaryIO) -> Iterator[Message | None]:
    """Until the input ends. None stands for a message that is not a JSON object."""
    length = None
    while header := stream.readline():
        # After a wrong length, a header follows the rest of a body on its line.
        _, name, value = header.lower().rpartition(b"content-length:")
        if name and value.strip().isdigit() and len(value) < 20:
            length = int(value)
        elif length is not None and not header.strip():
            yield _parse(_read(stream, length))
            length = None


def _read(stream: BinaryIO, length: int) -> bytearray:
    body = bytearray()
    while len(body) < length and (chunk := stream.read(min(length - len(body), _CHUNK))):
        body += chunk
    return body


def _parse(body: bytearray) -> Message | None:
    try:
        message = json.loads(body.decode(errors="replace"))
    except (ValueError, RecursionError):
        return None
    return message if isinstance(message, dict) else None


def exit_with(process_id: object) -> None:
    """Input does not end with the editor if one of its other children has inherited the pipe.

    An id that is not alive now belongs to another machine or container. On Windows, asking would kill.
    """

    def watch(process_id: int) -> None:
        while _is_alive(process_id):
            time.sleep(_CLIENT_CHECK_SECONDS)
        os._exit(1)

    if os.name == "posix" and type(process_id) is int and process_id > 0 and _is_alive(process_id):
        threading.Thread(target=watch, args=[process_id], daemon=True).start()


def _is_alive(process_id: int) -> bool:
    try:
        os.kill(process_id, 0)
    except (OSError, OverflowError):
        return False
    return True
