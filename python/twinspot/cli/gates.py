"""Decides the exit code of a scan whose reports are written."""

from collections.abc import Iterator

from twinspot import thresholds
from twinspot.reporters.run import Run
from twinspot.terminal import Terminal
from twinspot.text import counted, printable


def exit_code(run: Run, errors: Terminal) -> int:
    """Prints each gate that failed. A failed gate beats `--exit-code`."""
    if run.changes:
        from twinspot.changes import drift_warnings

        for warning in drift_warnings(run.changes):
            errors.warning(warning)
    failures = list(_failures(run))
    errors.lines(errors.style(f"ERROR: {printable(failure)}", "red") for failure in failures)
    if failures:
        if run.is_over_threshold() and _finds_more_than_its_config(run):
            errors.warning(
                "flags find more here than the config's threshold allows for; "
                "run twinspot init with the same flags to set it anew"
            )
        return 1
    if _is_empty(run):
        errors.warning(_why_empty(run))
    return (run.options.exit_code or 0) if run.report.total.clones else 0


def _finds_more_than_its_config(run: Run) -> bool:
    typed = set(run.project.overridden)
    wider = {"ignore_identifiers", "ignore_literals", "max_gap_lines", "similarity"}
    return "threshold" not in typed and any(getattr(run.options, name) for name in typed & wider)


def _failures(run: Run) -> Iterator[str]:
    options, total = run.options, run.report.total
    if options.fail_on_empty and _is_empty(run):
        yield _why_empty(run)
    yield from (level.failure() for level in thresholds.levels(options, run.report) if level.exceeded)
    if run.has_too_many_new_clones:
        allowed = options.fail_on_new_clones
        yield f"twinspot found {total.new_clones} new clones not in the baseline (allowed: {allowed})"
    if options.fail_on_drift and run.changes and (drift := run.changes["drift"]):
        yield f"twinspot found drift in {counted(len(drift), 'family', 'families')} of copies"


def _is_empty(run: Run) -> bool:
    """A change need not touch any source file."""
    return not run.report.total.sources and not run.options.changed_only


def _why_empty(run: Run) -> str:
    if skipped := run.report.skipped:
        return f"no files were analysed; {skipped[0].name} was skipped ({skipped[0].detail})"
    if run.report.set_aside:
        return "no files were analysed; presets set some aside, and --no-presets brings them back"
    return "no files were analysed; --why FILE says why a file was left out"
