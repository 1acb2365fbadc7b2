"""Writes files whole or not at all."""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import BinaryIO

from twinspot.errors import Error
from twinspot.text import shown_path

_TEMPORARY = r"\.twinspot-[0-9a-f]{12}\.tmp"
_ABANDONED_SECONDS = 60


@contextmanager
def atomic_file(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Opens a file that takes the place of `path` once the block ends without an exception.

    Missing folders are created and an existing file keeps its permissions. A link at `path` is
    replaced, not written through.
    """
    path = os.path.abspath(path)
    folder = os.path.dirname(path)
    temporary = os.path.join(folder, f".twinspot-{os.urandom(6).hex()}.tmp")
    try:
        os.makedirs(folder, exist_ok=True)
        _remove_abandoned(folder)
        with _locked(folder, exclusive=False):
            with open(temporary, "xb") as file:
                yield file
            if os.path.isfile(path) and not os.path.islink(path):
                os.chmod(temporary, os.stat(path).st_mode)
            os.replace(temporary, path)
    except OSError as error:
        blocked = isinstance(error, FileExistsError)
        reason = f"{shown_path(folder)} is not a folder" if blocked else error.strerror or error
        raise Error(f"cannot write {shown_path(path)}: {reason}") from error
    finally:
        with suppress(OSError):
            os.unlink(temporary)


def _remove_abandoned(folder: str) -> None:
    """Removes the temporary files of runs that were killed. One that is alive holds a lock on the folder."""
    with suppress(OSError):
        if found := [
            os.path.join(folder, name) for name in os.listdir(folder) if re.fullmatch(_TEMPORARY, name)
        ]:
            with _locked(folder, exclusive=True) as is_alone:
                for path in found:
                    # Windows has no such lock, but refuses to remove a file that is open.
                    is_old = (
                        sys.platform == "win32" and time.time() - os.path.getmtime(path) > _ABANDONED_SECONDS
                    )
                    if is_alone or is_old:
                        os.unlink(path)


@contextmanager
def _locked(folder: str, *, exclusive: bool) -> Iterator[bool]:
    """Yields whether the lock was free. It never waits, and the system lifts it when the process dies."""
    with ExitStack() as stack:
        is_held = False
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                descriptor = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, descriptor)
                fcntl.flock(descriptor, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
                is_held = True
        yield is_held


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Writes UTF-8 atomically, with the line ends that `text` has."""
    with atomic_file(path) as file:
        file.write(text.encode(errors="backslashreplace"))


def is_within(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies under it, once links are resolved. In doubt it does not."""
    try:
        return _resolved(path).startswith(_resolved(folder))
    except (OSError, RecursionError):
        return False


def leads_astray(path: str, project: str) -> bool:
    """Whether a path that is spelled inside the project leads out of it, or into its `.git`."""
    if not os.path.abspath(path).startswith(os.path.join(project, "")):
        return False
    return not is_within(path, project) or is_within(path, os.path.join(project, ".git"))


def _resolved(path: str) -> str:
    """Lenient resolution would stop, without a word, where a chain of links makes the path too long."""
    existing = path = os.path.abspath(path)
    while not os.path.lexists(existing) and existing != os.path.dirname(existing):
        existing = os.path.dirname(existing)
    real = os.path.join(os.path.realpath(existing, strict=True), path[len(existing) :].lstrip(os.sep), "")
    return os.path.normcase(real)
