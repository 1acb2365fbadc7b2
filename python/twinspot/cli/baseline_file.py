"""`--update-baseline`: saves what a run found, and keeps what its folder or its flags hid from it."""

import json
import os
import stat
from collections import Counter
from collections.abc import Mapping
from typing import Any

from twinspot import gate
from twinspot.cli import whole
from twinspot.cli.progress import progress_line
from twinspot.files import is_within, write_text
from twinspot.project import Project
from twinspot.report import Report
from twinspot.selection import Selection
from twinspot.terminal import Terminal
from twinspot.text import printable, shown_path

Passages = Counter[tuple[str, str]]
"""A baseline's content: each file's name with each of its passages."""

# Typed, these find more. The look at the whole project keeps them, since CI may well type them too.
_WIDER_WHEN_ON = {
    *("ignore_case", "ignore_identifiers", "ignore_literals", "ignore_annotations", "max_gap_lines"),
    *("similarity", "cross_formats", "follow_symlinks", "formats_exts", "formats_names", "no_preset"),
}
_WIDER_WHEN_LOWER = {"min_tokens", "min_lines", "min_nodes", "presets", "gitignore"}


def from_its_root(project: Project, path: str) -> Project:
    """In a subfolder, a baseline that lies further up in the project is still for all of it."""
    root = whole.root_of(project)
    is_above = is_within(path, root) and not is_within(path, project.working_directory)
    return project.with_options(path=(root,)) if is_above and not project.options.path else project


def save(project: Project, path: str, report: Report, verdict: gate.Verdict, errors: Terminal) -> None:
    update = verdict["update"]
    assert update is not None, "the scan was asked for one"
    saved = f"the baseline {shown_path(path)}"
    whole.require_complete(report, saved)
    wider = _widened(project) if update["removed"] else None
    root = gate.baseline_root(project)
    known = {os.path.join(root, name) for name, _ in _stored(path)} if update["removed"] else ()
    whole.require_checked_out(wider or project, saved, known)
    if wider:
        update = _with_the_unseen(update, project, wider, path, errors, is_jscpd=verdict["is_jscpd_baseline"])
    write_text(os.path.realpath(path), update["text"])
    done = "converted from jscpd's format" if verdict["is_jscpd_baseline"] else "updated"
    counts = ", ".join(f"{update[key]} {key}" for key in ("added", "removed", "total"))
    kept = f" ({update['kept']} kept that this run's paths and flags leave out)" if update.get("kept") else ""
    errors.line(f"Baseline {printable(shown_path(path))} {done}: {counts}{kept}")


def _widened(project: Project) -> Project | None:
    """The project without what narrows this run, or None if nothing does."""
    configured = whole.as_configured(project)

    def finds_more(name: str) -> bool:
        typed, usual = getattr(project.options, name), getattr(configured.options, name)
        return bool(typed <= usual if name in _WIDER_WHEN_LOWER else name in _WIDER_WHEN_ON and typed)

    typed = whole.typed_scan_options(project)
    if all(map(finds_more, typed)) and project.paths == configured.paths:
        return None
    return configured.with_options(
        **{name: getattr(project.options, name) for name in filter(finds_more, typed)}
    )


def _with_the_unseen(
    update: Mapping[str, Any],
    project: Project,
    wider: Project,
    path: str,
    errors: Terminal,
    *,
    is_jscpd: bool,
) -> Mapping[str, Any]:
    """A passage goes only if the whole project has lost it too.

    Keeping the entries of unscanned files is not enough: a scanned file's only twin may be among them.
    """
    root = gate.baseline_root(project)
    with progress_line(errors) as progress:
        everything = gate.scan(wider, gate.Comparison(path, update_baseline=True), progress, root=root)[1][
            "update"
        ]
    assert everything is not None, "the scan was asked for one"
    seen, still_there = _passages(update["text"]), _passages(everything["text"])
    if is_jscpd:  # its entries name no files, so any clone of the project may be among them
        merged, counts = seen | still_there, {"removed": update["removed"]}
        counts["added"] = merged.total()
    else:
        old = _stored(path)
        this_run, any_run = Selection(project), Selection(wider)
        names = sorted({name for name, _ in old - seen})
        unseen = {name for name in names if _is_unseen(os.path.join(root, name), path, this_run, any_run)}
        merged = seen | (old & still_there) | Counter({key: n for key, n in old.items() if key[0] in unseen})
        counts = {"added": update["added"], "removed": max(0, old.total() + update["added"] - merged.total())}
    return {"text": _text(merged), "total": merged.total(), "kept": merged.total() - seen.total(), **counts}


def _is_unseen(path: str, baseline: str, this_run: Selection, any_run: Selection) -> bool:
    """Whether a file is still part of the project, and this run left it out."""
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            return False
        open(path, "rb").close()
    except PermissionError:
        raise whole.not_saved(f"the baseline {shown_path(baseline)}", shown_path(path)) from None
    except (OSError, ValueError):
        return False
    return bool(any_run.explain(path).format) and not this_run.explain(path).format


def _stored(path: str) -> Passages:
    with open(path, "rb") as file:
        return _passages(file.read())


def _passages(text: str | bytes) -> Passages:
    files = json.loads(text).get("files", {})
    return Counter((name, passage) for name, passages in files.items() for passage in passages)


def _text(passages: Passages) -> str:
    """Byte for byte as the engine writes it."""
    files: dict[str, list[str]] = {}
    for name, passage in sorted(passages.elements()):
        files.setdefault(name, []).append(passage)
    return json.dumps({"version": 2, "files": files}, indent=2, ensure_ascii=False) + "\n"
