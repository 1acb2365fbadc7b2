"""Warnings in the form that Xcode picks out of a build phase's output."""

import io

from twinspot import _core
from twinspot.reporters.run import Run


def write(run: Run) -> None:
    warnings = io.BytesIO()
    _core.write_xcode(run.engine, warnings)
    run.out.write(warnings.getvalue().decode())
    if run.notice:
        run.out.line(f"warning: {run.notice}")
    run.out.line(f"Found {run.report.total.clones} clones.")
