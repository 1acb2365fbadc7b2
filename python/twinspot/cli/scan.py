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
from twinspot.errors import UsageError
from twinspot.options.reporters import writes_files
from twinspot.project import Progress, Project
from twinspot.report import Report
from twinspot.reporters import write_reports
from twinspot.reporters.run import Run
from twinspot.scanning import scan_project
from twinspot.terminal import Terminal

_READ_BY_PROGRAMS = {"github", "xcode"}
# Freeing a large report takes longer than ending the process does.
_UNTIL_EXIT: list[Run] = []


def scan(project: Project) -> Report:
    """Scans with progress, and prints the engine's warnings."""
    errors = Terminal(sys.stderr, colors=project.options.colors)
    with progress_line(errors) as progress:
        report = scan_project(project, progress)
    for warning in report.warnings[len(project.warnings) :]:
        errors.warning(warning)
    return report


def _scan_and_report(typed: Mapping[str, Any]) -> int:
    focus = typed["paths"] if typed["against_project"] else ()
    project = load_project({**typed, "paths": ()} if focus else typed)
    options = project.options
    out = Terminal(
        sys.stdout, colors=options.colors, utf8=not _READ_BY_PROGRAMS.isdisjoint(options.reporters)
    )
    errors = Terminal(sys.stderr, colors=options.colors)
    if writes_files(options.reporters):
        from twinspot.reporters.replacing import refuse_to_replace_other_files

        project.check_output_directory()
        refuse_to_replace_other_files(project)
        _unwind_when_terminated()
    started = time.perf_counter()
    if options.is_gated:
        from twinspot.cli import comparison

        run = comparison.scan(project, focus, out, errors)
    else:
        run = Run(project, scan(project), out, 0)
    if options.summary:
        from twinspot.cli.gather import add_summary

        add_summary(run)
    with progress_line(errors) as progress:
        warnings = list(_add_from_git(run, progress))
    for warning in warnings:
        errors.warning(warning)
    _UNTIL_EXIT.append(run)
    run.seconds = time.perf_counter() - started
    write_reports(run)
    for name in run.engine.stale_files():
        errors.warning(f"{name} changed during the scan, so its code is missing from the reports")
    return gates.exit_code(run, errors)


def _unwind_when_terminated() -> None:
    """A cancelled CI job or a closed terminal would otherwise leave half a report in a temporary file."""
    import signal

    for number in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, _frame: sys.exit(128 + received))


def _add_from_git(run: Run, progress: Progress | None) -> Iterator[str]:
    """Adds the authors and the history, if they were asked for. Yields warnings."""
    options = run.options
    if options.blame:
        from twinspot.cli.gather import add_authors

        yield from add_authors(run, progress)
    if options.history or options.history_since:
        from twinspot.cli.gather import add_history

        yield from add_history(run, progress)
    elif {"history_every", "history_limit"} & set(run.project.overridden):
        yield "--history-every and --history-limit do nothing without --history"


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
