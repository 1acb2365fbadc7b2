"""A project kept in memory, for editors, assistants and other programs that ask many questions."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Self

from twinspot import _core
from twinspot.api import StrPath, load_project
from twinspot.errors import Error
from twinspot.options import Options
from twinspot.options.values import Invalid
from twinspot.project import Progress, Project
from twinspot.report import Report

_DETECTION = ("ignore_identifiers", "ignore_literals", "max_gap_lines", "similarity", "kind")


class Index:
    """Scans once, then follows changes at a cost that depends on the file and not on the project.

    It takes the arguments of `twinspot.scan`, and any thread may call it. Relative paths start at the
    working directory of the moment it was made. Each question takes the options `ignore_identifiers`,
    `ignore_literals`, `max_gap_lines`, `similarity` and `kind`, which then hold for that question alone.
    """

    def __init__(
        self,
        paths: StrPath | Iterable[StrPath] | None = None,
        *,
        config: StrPath | bool = True,
        **options: object,
    ) -> None:
        self._open(load_project(paths, config, options), None)

    @classmethod
    def _of_project(cls, project: Project, progress: Progress | None = None) -> Self:
        index = cls.__new__(cls)
        index._open(project, progress)
        return index

    def _open(self, project: Project, progress: Progress | None) -> None:
        self._project = project
        with project.engine_errors():
            self._engine = _core.Index(project.request(), progress)

    def update(self, *paths: StrPath) -> bool:
        """Takes in that files or folders were added, changed or removed. Returns whether anything changed."""
        with self._project.engine_errors():
            return self._engine.update(paths)

    def overlay(self, path: StrPath, text: str | None) -> bool:
        """Lets unsaved `text` stand in for a file, which need not exist. None goes back to the disk."""
        return self._engine.overlay(path, None if text is None else _encodable(text).encode())

    def refresh(self) -> bool:
        """Walks the whole project again. Returns whether anything changed."""
        with self._project.engine_errors():
            return self._engine.refresh()

    def report(self, **options: object) -> Report:
        """What a fresh scan would find, with unsaved text in place of its files."""
        with self._project.engine_errors():
            return Report(self._engine.project_report(self._detection(options)), self._project.warnings)

    def check_file(self, path: StrPath, **options: object) -> Report:
        """Pairs code in one file, as each clone's `second`, with every other place that has it."""
        with self._project.engine_errors():
            report = self._engine.file_report(path, self._detection(options))
        if report is None:
            raise Error(f"{os.fspath(path)} is not in the index; `twinspot --why FILE` says why")
        return Report(report)

    def check_snippet(self, code: str, format: str, **options: object) -> Report:
        """Pairs code in a snippet, as each clone's `second`, with every place that has it.

        `format` is a format's name or an extension.
        """
        with self._project.engine_errors():
            return Report(self._engine.snippet_report(_encodable(code), format, self._detection(options)))

    def __contains__(self, path: StrPath) -> bool:
        return self._engine.name_of(path) is not None

    def __len__(self) -> int:
        return self._engine.file_count()

    def _detection(self, given: Mapping[str, object]) -> str:
        for name in given:
            if name not in _DETECTION:
                raise Error(f'"{name}" cannot change from question to question; pass it to Index()')
        values = {name: getattr(self._project.options, name) for name in _DETECTION}
        for name, value in given.items():
            try:
                values[name] = Options.declared[name].check(value)
            except Invalid as problem:
                raise Error(f"{name} {problem}") from None
        return json.dumps(values)


def _encodable(text: str) -> str:
    """Editors can send half of a surrogate pair."""
    return text.encode(errors="replace").decode()
