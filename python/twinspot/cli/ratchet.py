"""`twinspot ratchet`: lowers the config's thresholds after an improvement, and never raises one."""

import sys
from typing import Any

from twinspot.cli import levels, whole
from twinspot.cli.actions import SUBCOMMANDS
from twinspot.cli.parameters import ProjectCommand, load_project
from twinspot.config import edit
from twinspot.errors import Error
from twinspot.terminal import Terminal
from twinspot.text import printable


def _main(**typed: Any) -> int:
    levels.refuse_gates(typed)
    project = load_project(typed)
    limits = [project.options.threshold, *(rule.threshold for rule in project.options.overrides)]
    if project.config is None or all(limit is None for limit in limits):
        raise Error("there is no threshold to lower; twinspot init writes one")

    measured = levels.measure(project)
    is_whole = not whole.typed_scan_options(project) and whole.root_of(project) == project.directory
    # The threshold is saved in the config, so it must also hold for a run that has nothing but the config.
    configured = measured if is_whole else levels.measure(whole.as_configured(project))
    changes: dict[edit.Keys, object] = {}
    lines = []
    for level, in_config in zip(measured, configured, strict=True):
        # A part with no files says nothing about its level: this run may not have covered it.
        if level.threshold is None or not level.statistics.sources:
            continue
        found, outcome = levels.describe(level), f"the threshold stays at {level.threshold}%"
        lower = max(levels.just_above(level), levels.just_above(in_config))
        if lower > levels.just_above(level):
            found += f" in this run, but {in_config.statistics.percentage:.2f}% by the config alone"
        if lower < level.threshold:
            table = () if level.override is None else ("overrides", level.override)
            changes[(*table, "threshold")] = lower
            outcome = f"lowered the threshold from {level.threshold}% to {lower}%"
        lines.append(printable(f"{found}; {outcome}."))
    if not is_whole:
        lines.append("If CI gives these paths and flags, save them in the config with twinspot init.")
    if changes:
        edit.update(project.config.path, changes)

    Terminal(sys.stdout).lines(lines)
    failures = [level.failure() for level in measured if level.exceeded]
    Terminal(sys.stderr).lines(f"ERROR: {printable(failure)}" for failure in failures)
    return 1 if failures else 0


command = ProjectCommand("ratchet", SUBCOMMANDS["ratchet"] + " It never raises one.", _main)
