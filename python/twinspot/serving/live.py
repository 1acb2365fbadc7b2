"""An index that is built in the background and then follows the disk and the config by itself."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any

from twinspot import _core
from twinspot.errors import Error
from twinspot.index import Index
from twinspot.project import Progress, Project

if TYPE_CHECKING:
    from twinspot.serving.watch import Watch

_RETRY_SECONDS = 0.5
_POLL_SECONDS = 2.0
# A folder that vanishes while the watch starts, as in a branch switch, fails it once or twice.
_FAILURES_BEFORE_POLLING = 3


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
        self.index: Index | None = None
        self.problem: str | None = None
        """Why the settings cannot be used. The last good ones, if there were any, still hold."""
        self._load, self._listener = load, listener
        self._setup: tuple[Project, _core.Request] | None = None
        self._warned: set[str] = set()
        self._lock = threading.Lock()
        self._settled, self._stopped, self._reload = threading.Event(), threading.Event(), threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._run, name="index", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def current(self) -> Index:
        """Waits for the first index."""
        self._settled.wait()
        if self.index is None:
            raise Error(self.problem or "the project could not be indexed")
        return self.index

    def reload(self) -> None:
        """Has the settings read again, in the background."""
        self._reload.set()

    def rescan(self) -> Index:
        """Reads the settings and looks at every file again, now."""
        self._settled.wait()
        self._configure()
        self._catch_up()
        return self.current()

    def why_not_indexed(self, path: str) -> str:
        assert self._setup, "there is an index"
        project, request = self._setup
        try:
            with project.engine_errors():
                answer: dict[str, Any] = json.loads(_core.explain(request, path))
        except Error as error:
            return str(error)
        return f"{answer['name']} is not scanned: {answer['reason']}"

    def _run(self) -> None:
        failures = 0
        while not self._stopped.is_set():
            try:
                self._configure()
                if self._setup is None:
                    self._settled.set()
                    self._stopped.wait(_RETRY_SECONDS)
                    continue
                from twinspot.serving.watch import Watch

                # Watching starts before reading, so that no change falls between the two.
                setup = self._setup
                with closing(Watch(*setup, self._stopped)) as watch:
                    self._catch_up()
                    failures = 0
                    self._follow(watch, setup)
            except Exception as error:
                failures += 1
                if failures == _FAILURES_BEFORE_POLLING:
                    self._listener.warn(f"cannot watch for changes, so the project is polled: {error}")
                if failures >= _FAILURES_BEFORE_POLLING:
                    self._catch_up()
                    self._stopped.wait(_POLL_SECONDS)
        self._settled.set()

    def _follow(self, watch: "Watch", setup: object) -> None:
        """Returns when the watch must be made anew."""
        for changed in watch:
            if self._reload.is_set() or any(map(watch.may_be_config, changed)):
                self._configure()
            if self._setup is not setup or any(map(watch.outdates, changed)):
                return
            if changed and self.index is not None and self.index.update(*changed):
                self._listener.changed()

    def _configure(self) -> None:
        with self._lock:
            self._reload.clear()
            try:
                project = self._load()
                if self._setup is None or _identity(project) != _identity(self._setup[0]):
                    self._setup = project, project.request()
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
                changed = self._setup is not None and self._read(self._setup[0])
            except Exception as error:
                self.problem, changed = str(error), False
                self._warn_of([self.problem])
            self._settled.set()
        if changed:
            self._listener.changed()

    def _read(self, project: Project) -> bool:
        if self.index is not None and self.index._project is project:
            return self.index.refresh()
        with self._listener.indexing() as progress:
            index = Index._of_project(project, progress)
            self._listener.prepare(index)
        self.index = index
        return True


def _identity(project: Project) -> object:
    return project.options, project.directory, project.link_boundary, project.config and project.config.path
