"""The default command: scan, write the reports, apply the gates."""

import sys
import time
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

import click

from twinspot.cli import gates
from twinspot.cli.actions import ACTIONS
from twinspot.cli.parameters import ProjectCommand, complete_file, load_project
from twinspot.cli.progress import progress_line
from twinspot.cli.reporting import open_terminals, report
from twinspot.errors import UsageError
from twinspot.project import Project
from twinspot.report import Report
from twinspot.reporters.run import Run
from twinspot.scanning import scan_project
from twinspot.terminal import Terminal


def scan(project: Project) -> Report:
    """Scans with progress, and prints the engine's warnings."""
    errors = Terminal(sys.stderr, colors=project.options.colors)
    with progress_line(errors) as progress:
        found = scan_project(project, progress)
    for warning in found.warnings[len(project.warnings) :]:
        errors.warning(warning)
    return found


def _scan_and_report(typed: Mapping[str, Any]) -> int:
    focus = typed["paths"] if typed["against_project"] else ()
    project = load_project({**typed, "paths": ()} if focus else typed)
    out, errors = open_terminals(project)
    started = time.perf_counter()
    if project.options.is_gated:
        from twinspot.cli import comparison

        run = comparison.scan(project, focus, out, errors)
    else:
        run = Run(project, scan(project), out, 0)
    report(run, errors, started)
    return gates.exit_code(run, errors)


def _main(**typed: Any) -> int:
    chosen = [flag for flag in ACTIONS if typed[_destination(flag)] not in (None, False)]
    if len(chosen) > 1:
        raise UsageError(f"{chosen[0]} and {chosen[1]} cannot be used together")
    if typed["stdio"] and chosen not in (["--lsp"], ["--mcp"]):
        raise UsageError("--stdio goes with --lsp")
    return _act(chosen[0], typed) if chosen else _scan_and_report(typed)


def _act(flag: str, typed: Mapping[str, Any]) -> int:
    module, function = ACTIONS[flag].target.split(":")
    code: int = getattr(import_module(f"twinspot.cli.{module}"), function)(typed)
    return code


def _destination(flag: str) -> str:
    return flag[2:].replace("-", "_")


def _action_parameters() -> Iterator[click.Option]:
    for flag, action in ACTIONS.items():
        flags = [flag, action.short] if action.short else [flag]
        if action.metavar:
            yield click.Option(flags, metavar=action.metavar, shell_complete=complete_file, help=action.help)
        else:
            yield click.Option(flags, is_flag=True, help=action.help)
    yield click.Option(["--stdio"], is_flag=True, hidden=True)


command = ProjectCommand(
    "scan",
    "Find duplicated code in files and folders (by default, the working directory).",
    _main,
    list(_action_parameters()),
)
