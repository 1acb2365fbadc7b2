"""What `init` and `ratchet` share: today's levels, and the thresholds that go with them."""

import math
from collections.abc import Mapping
from typing import Any

from twinspot import thresholds
from twinspot.cli.scan import scan
from twinspot.cli.whole import require_checked_out, require_complete
from twinspot.errors import Error, UsageError
from twinspot.project import Project
from twinspot.thresholds import Level


def refuse_gates(typed: Mapping[str, Any]) -> None:
    if typed["threshold"]:
        raise UsageError("this command measures the threshold itself; leave out --threshold")
    for name in ("update_baseline", "changed", "changed_only", "against_project"):
        if typed[name]:
            raise UsageError(f"this command only measures the project; leave out --{name.replace('_', '-')}")


def measure(project: Project) -> list[Level]:
    """Without paths the whole project is measured, even from a subfolder: the threshold is for all of it."""
    project = project.with_options(path=project.options.path or (project.directory,))
    require_checked_out(project, "the threshold")
    report = scan(project)
    require_complete(report, "the threshold")
    if not report.total.sources:
        raise Error("no files were analysed, so there is no level to set a threshold by")
    return thresholds.levels(project.options, report)


def just_above(level: Level) -> float:
    """The next tenth of a percent."""
    return min(math.floor(level.statistics.percentage * 10 + 1e-9) + 1, 1000) / 10


def describe(level: Level) -> str:
    return f"{level.statistics.percentage:.2f}% of the lines{level.place} are duplicated"
