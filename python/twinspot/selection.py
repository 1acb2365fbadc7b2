"""Which files a project's scan takes, for questions that need no scan."""

import json
from typing import Any, NamedTuple

from twinspot import _core
from twinspot.errors import with_flags
from twinspot.project import Project
from twinspot.text import counted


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
            name, outcome = json.loads(_core.explain(self._request, path))
        ((kind, facts),) = outcome.items()
        if kind != "read":
            return Explanation(name, None, with_flags(_why_not(kind, facts)))
        alias = "" if facts["name"] == name else f", as {facts['name']}"
        return Explanation(name, facts["format"], _size(facts) + alias)

    def not_checked_out(self) -> tuple[str | None, list[str]]:
        """A file that a scan misses because the checkout is sparse, and the empty submodules it meets."""
        file, submodules = _core.not_checked_out(self._request, self.project.directory)
        return None if file is None else str(file), list(map(str, submodules))

    def folders(self) -> list[str]:
        """Those that a scan enters."""
        return _core.scanned_folders(self._request)

    def depends_on(self, path: str) -> bool:
        """Whether a change to this file, such as a `.gitignore`, can change which others are taken."""
        return _core.affects_selection(self._request, path)


def _why_not(kind: str, facts: Any) -> str:
    if kind == "set_aside":
        what, preset = f"the folder {facts['name']}" if facts["folder"] else "it", facts["preset"]
        remedy = f"to scan it, name it as a path or use --no-preset {preset}"
        return f"the preset {preset} sets {what} aside: {facts['reason']}; {remedy}"
    if kind == "skipped":
        what = "too long" if facts["reason"] == "too-many-lines" else facts["reason"].replace("-", " ")
        return f"it is {what} ({facts['detail']})"
    if kind == "too_small":
        minimums = f"--min-lines {facts['min_lines']} and --min-tokens {facts['min_tokens']}"
        return f"{_size(facts)}, too few for a clone with {minimums}"
    return str(facts)


def _size(facts: Any) -> str:
    return f"it has {counted(facts['lines'], 'line')} and {counted(facts['tokens'], 'token')}"
