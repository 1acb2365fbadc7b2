"""Decides the exit code of a scan whose reports are written."""

from collections.abc import Iterator

from twinspot import thresholds
from twinspot.reporters.run import Run
from twinspot.terminal import Terminal
from twinspot.text import printable


def exit_code(run: Run, errors: Terminal) -> int:
    """Prints each gate that failed. A failed gate beats `--exit-code`."""
    failures = list(_failures(run))
    errors.lines(errors.style(f"ERROR: {printable(failure)}", "red") for failure in failures)
    if failures:
        return 1
    if not run.report.total.sources:
        errors.warning(_why_empty(run))
    return (run.options.exit_code or 0) if run.report.total.clones else 0


def _failures(run: Run) -> Iterator[str]:
    options, total = run.options, run.report.total
    if options.fail_on_empty and not total.sources:
        yield _why_empty(run)
    yield from (level.failure() for level in thresholds.levels(options, run.report) if level.exceeded)


def _why_empty(run: Run) -> str:
    if run.report.set_aside:
        return "no files were analysed; presets set some aside, and --no-presets brings them back"
    return "no files were analysed; --why FILE says why a file was left out"
