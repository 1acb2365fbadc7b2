"""The work folder, which keeps corpora and peers between runs."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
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


def commit_all(folder: Path) -> None:
    git = ("git", "-C", folder, "-c", "user.name=benches", "-c", "user.email=benches@example.invalid")
    run(*git, "add", "--all", "--force")
    run(*git, "-c", "commit.gpgSign=false", "-c", "gc.auto=0", "commit", "--message", "state")


@contextmanager
def repository_of(source: Path) -> Iterator[Path]:
    """A temporary copy of a folder, as a git repository with one commit."""
    with scratch() as parent:
        folder = Path(parent, source.name)
        shutil.copytree(source, folder, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        run("git", "init", folder)
        commit_all(folder)
        yield folder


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
