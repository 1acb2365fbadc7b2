"""`twinspot ratchet`: lowers the config's thresholds after an improvement, and never raises one."""

import sys
from typing import Any

from twinspot.cli import levels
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
    changes: dict[edit.Keys, object] = {}
    lines = []
    for level in measured:
        # A part with no files says nothing about its level: this run may not have covered it.
        if level.threshold is None or not level.statistics.sources:
            continue
        outcome = f"the threshold stays at {level.threshold}%"
        if (lower := levels.just_above(level)) < level.threshold:
            table = () if level.override is None else ("overrides", level.override)
            changes[(*table, "threshold")] = lower
            outcome = f"lowered the threshold from {level.threshold}% to {lower}%"
        lines.append(printable(f"{levels.describe(level)}; {outcome}."))
    if changes:
        edit.update(project.config.path, changes)

    Terminal(sys.stdout).lines(lines)
    failures = [level.failure() for level in measured if level.exceeded]
    Terminal(sys.stderr).lines(f"ERROR: {printable(failure)}" for failure in failures)
    return 1 if failures else 0


command = ProjectCommand("ratchet", SUBCOMMANDS["ratchet"] + " It never raises one.", _main)
