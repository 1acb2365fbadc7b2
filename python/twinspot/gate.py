"""Scans a project against a baseline, a commit or its accepted families."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypedDict

from twinspot import _core, accepting
from twinspot.changes import Changes, EntryState
from twinspot.config.file import project_boundary
from twinspot.files import is_within
from twinspot.project import Progress, Project
from twinspot.report import Report


class Comparison(NamedTuple):
    """What a scan is held against. By default that is only the accepted families."""

    baseline: str | None = None
    update_baseline: bool = False
    baseline_from_ref: str | None = None
    changed: str | None = None
    changed_only: bool = False
    from_head: bool = False
    focus: Sequence[str] | None = None
    """Report only the clones that touch these paths."""


class Verdict(TypedDict):
    changes: Changes | None
    accepted: list[EntryState]
    update: Mapping[str, Any] | None
    """The baseline's next `text`, and its `added`, `removed` and `total` passages."""
    is_jscpd_baseline: bool
    lacks_merge_base: bool


def scan(
    project: Project, comparison: Comparison, progress: Progress | None, *, root: str | None = None
) -> tuple[Report, Verdict]:
    # Paths go separately, since they need not be Unicode.
    fields = {
        name: value for name, value in comparison._asdict().items() if name not in ("baseline", "focus")
    }
    options = json.dumps(fields | {"accept": accepting.entries_json(project)})
    root = root or baseline_root(project)
    with project.engine_errors():
        engine, text = _core.gated_scan(
            project.request(), options, root, comparison.baseline, comparison.focus, progress
        )
    verdict: Verdict = json.loads(text)
    report = Report(engine, project.warnings)
    is_whole = report.is_complete and not comparison.changed_only and _scans_everything(project)
    warnings = accepting.warnings(verdict["accepted"], project, is_whole=is_whole)
    report.warnings = (*report.warnings, *warnings)
    return report, verdict


def baseline_root(project: Project) -> str:
    """The folder that a baseline's names start from."""
    return project_boundary(project.directory)


def _scans_everything(project: Project) -> bool:
    if {"format", "pattern", "ignore", "kind"} & set(project.overridden):
        return False
    is_configured = bool(project.options.path) and "path" not in project.overridden
    return is_configured or any(is_within(project.directory, os.fspath(path)) for path in project.paths)
