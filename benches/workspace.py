"""The work folder, which keeps corpora and peers between runs."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

WORK = Path(os.environ.get("TWINSPOT_BENCH_DIR") or Path(__file__).parent / ".work").resolve()


def note(message: str) -> None:
    """Say what is going on, on stderr, so that stdout holds only results."""
    print(message, file=sys.stderr, flush=True)


def run(*command: str | Path, cwd: Path | None = None) -> str:
    """Run a set-up command and return its output, or stop with what it said."""
    try:
        done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    except FileNotFoundError:
        raise SystemExit(f"this benchmark needs {command[0]} on the PATH") from None
    if done.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def scratch() -> tempfile.TemporaryDirectory[str]:
    """A temporary folder on the work folder's disk, so that its content can be renamed into place."""
    WORK.mkdir(parents=True, exist_ok=True)
    return tempfile.TemporaryDirectory(prefix=".scratch-", dir=WORK)


def kept(name: str, fill: Callable[[Path], None]) -> Path:
    """The folder `name`, filled on first use. An interrupted `fill` leaves nothing behind."""
    folder = WORK / name
    if not folder.exists():
        note(f"fetching {name}")
        with scratch() as temporary:
            partial = Path(temporary, "partial")
            partial.mkdir()
            fill(partial)
            folder.parent.mkdir(exist_ok=True)
            partial.rename(folder)
    return folder
