"""Hears of changes in the folders that a scan enters, and in those that hold its config and ignore files."""

import os
import sys
from collections.abc import Iterator
from threading import Event

import watchfiles

from twinspot.config.file import CANDIDATES, project_boundary, upwards
from twinspot.selection import Selection

# Linux watches folder by folder. Asked for a whole tree, it would walk node_modules, follow links out of the
# project and report a file under the name of a link to it. Other systems watch a tree in one piece.
_WATCHES_TREES = sys.platform != "linux"
_QUIET_MILLISECONDS = 30
_LONGEST_BATCH_MILLISECONDS = 300
_CONFIG_NAMES = {part for candidate in CANDIDATES for part in candidate.split("/")}


class Watch:
    """Every change from the moment it is made. It watches a fixed set of folders; see `outdates`."""

    def __init__(self, selection: Selection, stopped: Event) -> None:
        self._selection, project = selection, selection.project
        self._config = os.path.realpath(project.config.path) if project.config else None
        folders = _folders(selection)
        while True:
            self._folders = folders
            self._batches = watchfiles.watch(
                *(_topmost(folders) if _WATCHES_TREES else folders),
                recursive=_WATCHES_TREES,
                watch_filter=self._matters,
                debounce=_LONGEST_BATCH_MILLISECONDS,
                step=_QUIET_MILLISECONDS,
                rust_timeout=1,
                yield_on_timeout=True,
                stop_event=stopped,
                debug=False,
            )
            self._first = next(self._batches, set())  # the generator starts to watch only now
            folders = _folders(selection)
            if folders <= self._folders or stopped.is_set():
                break

    def __iter__(self) -> Iterator[set[str]]:
        """The changed paths, batch by batch. An empty batch comes whenever nothing happens for a moment."""
        yield {path for _, path in self._first}
        for batch in self._batches:
            yield {path for _, path in batch}

    def close(self) -> None:
        self._batches.close()

    def outdates(self, path: str) -> bool:
        """Whether a change here can change which folders are to be watched."""
        return path in self._folders or os.path.isdir(path) or self._selection.depends_on(path)

    def may_be_config(self, path: str) -> bool:
        return os.path.basename(path) in _CONFIG_NAMES or path == self._config

    def _matters(self, change: watchfiles.Change, path: str) -> bool:
        is_touched_folder = change == watchfiles.Change.modified and os.path.isdir(path)
        return (os.path.dirname(path) in self._folders or path in self._folders) and not is_touched_folder


def _folders(selection: Selection) -> set[str]:
    project, folders = selection.project, set(selection.folders())
    for start in (project.working_directory, *project.paths):
        start = os.path.realpath(start if os.path.isdir(start) else os.path.dirname(start))
        boundary = project_boundary(start)
        for folder in upwards(start):
            folders.update((folder, os.path.join(folder, ".config"), os.path.join(folder, ".git", "info")))
            if folder == boundary:
                break
    if project.config:
        folders.add(os.path.dirname(os.path.realpath(project.config.path)))
    # The working directory stays even when it is gone: watching then fails, until it is back.
    return {os.path.realpath(project.working_directory), *filter(_can_watch, folders)}


def _can_watch(folder: str) -> bool:
    is_unicode = folder.encode(errors="replace").decode() == folder
    return is_unicode and os.path.isdir(folder) and os.access(folder, os.R_OK)


def _topmost(folders: set[str]) -> list[str]:
    return [folder for folder in folders if folders.isdisjoint(set(upwards(folder)) - {folder})]
