"""An index that is built in the background and then follows the disk and the config by itself."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from twinspot import Error, Index
from twinspot.index import index_of
from twinspot.project import Progress, Project
from twinspot.selection import Selection

if TYPE_CHECKING:
    from twinspot.serving.watch import Watch

_RETRY_SECONDS = 0.5
_POLL_SECONDS = 2.0
# A folder that vanishes while the watch starts, as in a branch switch, fails it once or twice.
_FAILURES_BEFORE_POLLING = 3


@dataclass(frozen=True)
class Served:
    """An index, and the settings that it was built with."""

    index: Index
    project: Project


class Listener:
    """What a server does when its index has news. Any thread may call it."""

    def warn(self, message: str) -> None:
        raise NotImplementedError

    @contextmanager
    def indexing(self) -> Iterator[Progress | None]:
        """Surrounds each building of an index."""
        yield None

    def prepare(self, index: Index) -> None:
        """Builds the search structures that the first question would otherwise wait for."""
        index.check_snippet("", "javascript")

    def changed(self) -> None:
        """Answers may differ now, or there is a new index."""


class LiveIndex:
    """`load` reads the settings, and is called again whenever they may have changed."""

    def __init__(self, load: Callable[[], Project], listener: Listener) -> None:
        self.served: Served | None = None
        self.problem: str | None = None
        """Why the settings cannot be used. The last good ones, if there were any, still hold."""
        self._load, self._listener = load, listener
        self._selection: Selection | None = None
        self._warned: set[str] = set()
        self._lock = threading.Lock()
        self._settled, self._stopped, self._reload = threading.Event(), threading.Event(), threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._run, name="index", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def current(self) -> Served:
        """Waits for the first index."""
        self._settled.wait()
        if self.served is None:
            raise Error(self.problem or "the project could not be indexed")
        return self.served

    def reload(self) -> None:
        """Has the settings read again, in the background."""
        self._reload.set()

    def rescan(self) -> Served:
        """Reads the settings and looks at every file again, now."""
        self._settled.wait()
        self._configure()
        self._catch_up()
        return self.current()

    def why_not_indexed(self, path: str) -> str:
        assert self._selection, "there is an index"
        try:
            return str(self._selection.explain(path)._replace(format=None))
        except Error as error:
            return str(error)

    def _run(self) -> None:
        failures = 0
        while not self._stopped.is_set():
            try:
                self._configure()
                if self._selection is None:
                    self._settled.set()
                    self._stopped.wait(_RETRY_SECONDS)
                    continue
                from twinspot.serving.watch import Watch

                # Watching starts before reading, so that no change falls between the two.
                selection = self._selection
                with closing(Watch(selection, self._stopped)) as watch:
                    self._catch_up()
                    failures = 0
                    self._follow(watch, selection)
            except Exception as error:
                failures += 1
                if failures == _FAILURES_BEFORE_POLLING:
                    self._listener.warn(f"cannot watch for changes, so the project is polled: {error}")
                if failures >= _FAILURES_BEFORE_POLLING:
                    self._catch_up()
                    self._stopped.wait(_POLL_SECONDS)
        self._settled.set()

    def _follow(self, watch: "Watch", selection: Selection) -> None:
        """Returns when the watch must be made anew."""
        for changed in watch:
            if self._reload.is_set() or any(map(watch.may_be_config, changed)):
                self._configure()
            if self._selection is not selection or any(map(watch.outdates, changed)):
                return
            if changed and self.served is not None and self.served.index.update(*changed):
                self._listener.changed()

    def _configure(self) -> None:
        with self._lock:
            self._reload.clear()
            try:
                project = self._load()
                if self._selection is None or _identity(project) != _identity(self._selection.project):
                    self._selection = Selection(project)
            except Error as error:
                self.problem = str(error)
                self._warn_of([self.problem])
            else:
                self.problem = None
                self._warn_of(list(project.warnings))

    def _warn_of(self, messages: list[str]) -> None:
        for message in messages:
            if message not in self._warned:
                self._listener.warn(message)
        self._warned = set(messages)

    def _catch_up(self) -> None:
        with self._lock:
            try:
                changed = self._selection is not None and self._read(self._selection.project)
            except Exception as error:
                self.problem, changed = str(error), False
                self._warn_of([self.problem])
            self._settled.set()
        if changed:
            self._listener.changed()

    def _read(self, project: Project) -> bool:
        if self.served is not None and self.served.project is project:
            return self.served.index.refresh()
        with self._listener.indexing() as progress:
            index = index_of(project, progress)
            self._listener.prepare(index)
        self.served = Served(index, project)
        return True


def _identity(project: Project) -> object:
    return project.options, project.directory, project.link_boundary, project.config and project.config.path
