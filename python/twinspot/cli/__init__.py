"""The `twinspot` command: starts and ends the process, and turns errors into messages and exit codes."""

import gc
import os
import sys

_INTERRUPTED = 130


def main() -> None:
    try:
        code = _run(sys.argv[1:])
    except KeyboardInterrupt:
        code = _INTERRUPTED
    # Everything is written and flushed, so freeing the report and unloading modules would only cost time.
    os._exit(code)


def _run(arguments: list[str]) -> int:
    gc.disable()  # importing makes many objects and no garbage
    from twinspot.cli.commands import dispatch
    from twinspot.errors import Error, UsageError
    from twinspot.terminal import Terminal

    gc.freeze()
    gc.enable()
    try:
        return dispatch(arguments)
    except Error as error:
        Terminal(sys.stderr, colors="--no-colors" not in arguments).error(str(error))
        return 2 if isinstance(error, UsageError) else 1
    except OSError as error:
        Terminal(sys.stderr).error(str(error))
        return 1
    except MemoryError:
        Terminal(sys.stderr).error("out of memory; scan fewer paths, or leave some out with --ignore")
        return 1
