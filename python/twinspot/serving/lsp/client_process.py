"""Ends the server when the editor that started it has gone."""

import os
import threading
import time

_CLIENT_CHECK_SECONDS = 1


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
