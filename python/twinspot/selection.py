"""Which files a project's scan takes, for questions that need no scan."""

import json
from typing import NamedTuple

from twinspot import _core
from twinspot.errors import with_flags
from twinspot.project import Project


class Explanation(NamedTuple):
    name: str
    format: str | None
    """None for a file that is not scanned."""
    reason: str

    def __str__(self) -> str:
        verdict = f"is scanned as {self.format}" if self.format else "is not scanned"
        return f"{self.name} {verdict}: {self.reason}"


class Selection:
    """Making one checks the project's paths, globs, formats and regular expressions."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._request = project.request()

    def explain(self, path: str) -> Explanation:
        with self.project.engine_errors():
            answer = json.loads(_core.explain(self._request, path))
        format = answer["format"] if answer["scanned"] else None
        return Explanation(answer["name"], format, with_flags(answer["reason"]))

    def folders(self) -> list[str]:
        """Those that a scan enters."""
        return _core.scanned_folders(self._request)

    def depends_on(self, path: str) -> bool:
        """Whether a change to this file, such as a `.gitignore`, can change which others are taken."""
        return _core.affects_selection(self._request, path)
