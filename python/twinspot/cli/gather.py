"""Adds to a finished run what `--summary`, `--blame` and `--history` ask for, as data for the reporters."""

import json
from datetime import date
from typing import Any

from twinspot import _core
from twinspot.options import NEWEST_COMMITS
from twinspot.project import Progress
from twinspot.reporters.blame import Authors
from twinspot.reporters.run import Run
from twinspot.scanning import scan_project

_SHOWN_BY = ("console", "console-full", "ai", "json", "html")
_FIGURES = ("sources", "lines", "tokens", "clones", "duplicatedLines", "percentage")


def add_summary(run: Run) -> None:
    options = run.options
    run.extras["summary"] = json.loads(_core.summary(run.engine, options.summary_by, options.summary_top))


def add_authors(run: Run, progress: Progress | None) -> list[str]:
    """The engine keeps each copy's commit for the reports that it writes. Returns warnings."""
    with run.project.engine_errors():
        found = json.loads(_core.blame(run.engine, progress))
    run.authors = Authors(found["authors"])
    return list(found["warnings"])


def add_history(run: Run, progress: Progress | None) -> list[str]:
    """Returns warnings."""
    options = run.options
    if not set(_SHOWN_BY) & set(run.reporters):
        return [f"--history is ignored: only the reporters {', '.join(_SHOWN_BY)} show it"]
    # A gate's report can leave files and accepted families out, and the last point must be like the others.
    whole = scan_project(run.project.with_options(accept=()), progress) if options.is_gated else run.report
    series = {
        "range": None if options.history == NEWEST_COMMITS else options.history,
        "since": options.history_since,
        "every": options.history_every,
        "limit": options.history_limit,
    }
    with run.project.engine_errors():
        measured = json.loads(_core.history(whole._engine, json.dumps(series), progress))
    today = {"commit": "working tree", "short": "working", "date": date.today().isoformat(), "subject": ""}
    points: list[dict[str, Any]] = [
        *measured["points"],
        today | {"total": whole.json_section("statistics")["total"]},
    ]
    for point in points:
        total = point.pop("total")
        point |= {figure: total[figure] for figure in _FIGURES}

    run.extras["history"] = {"range": measured["range"], "threshold": options.threshold, "points": points}
    return [measured["warning"]] if measured["warning"] else []
