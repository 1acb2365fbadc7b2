"""Adds to a finished run what `--summary`, `--blame` and `--history` ask for, as data for the reporters."""

import json
from datetime import date
from heapq import nlargest
from operator import itemgetter
from typing import Any

from twinspot import _core
from twinspot.options import NEWEST_COMMITS
from twinspot.project import Progress
from twinspot.reporters import console
from twinspot.reporters.blame import Authors
from twinspot.reporters.run import Run
from twinspot.scanning import scan_project

_SHOWN_BY = ("console", "console-full", "ai", "json", "html")
_SUMMED = ("bytes", "complexity", "duplicatedLines", "duplicatedTokens", "lines", "tokens")
_CREDIT_EVERY_COPY = {"console-full", "html", "json", "sarif"}
_FIGURES = ("sources", "lines", "tokens", "clones", "duplicatedLines", "percentage")


def add_summary(run: Run) -> None:
    """A folder's figures are those of the files directly in it."""
    files = json.loads(_core.file_figures(run.engine))
    by_folder: dict[str, list[dict[str, Any]]] = {}
    for file in files:
        by_folder.setdefault(file["path"].rpartition("/")[0] or ".", []).append(file)
    folders = [
        {"path": path, "files": len(inside)} | {key: sum(file[key] for file in inside) for key in _SUMMED}
        for path, inside in sorted(by_folder.items())
    ]
    by, top = run.options.summary_by, run.options.summary_top
    figure = itemgetter("bytes" if by == "size" else by)
    run.extras["summary"] = {
        "by": by,
        "files": nlargest(top, files, key=figure),
        "folders": nlargest(top, folders, key=figure),
        "totalFiles": len(files),
        "totalFolders": len(folders),
    }


def add_authors(run: Run, progress: Progress | None) -> list[str]:
    """The engine keeps each copy's commit for the reports that it writes. Returns warnings."""
    with run.project.engine_errors():
        found = json.loads(_core.blame(run.engine, progress, _files_with_credits(run)))
    run.authors = Authors(found["authors"])
    return list(found["warnings"])


def _files_with_credits(run: Run) -> set[str] | None:
    """The files whose authors are shown, or None for all. Each costs a run of git."""
    has_console = "console" in run.reporters
    if not _CREDIT_EVERY_COPY.isdisjoint(run.reporters) or (has_console and run.options.pairs):
        return None
    return console.shown_files(run) if has_console else set()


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
