"""`twinspot init`: writes a config whose threshold is just above today's level."""

import os
import sys
from collections.abc import Iterator
from typing import Any

from twinspot.cli import levels, whole
from twinspot.cli.actions import SUBCOMMANDS
from twinspot.cli.parameters import ProjectCommand, load_project
from twinspot.config import edit
from twinspot.config import file as config_file
from twinspot.errors import Error
from twinspot.files import is_within, leads_astray
from twinspot.options import Options
from twinspot.options.declaration import Option
from twinspot.project import Project
from twinspot.terminal import Terminal
from twinspot.text import printable, shown_path


def _main(**typed: Any) -> int:
    levels.refuse_gates(typed)
    named = os.path.abspath(typed["config"][0]) if typed["config"] else None
    if named and not config_file.holds_settings(named):
        typed |= {"config": (), "no_config": True}
    project = load_project(typed)
    path = named or (project.config.path if project.config else os.path.abspath(config_file.CANDIDATES[0]))
    if not named and leads_astray(path, config_file.project_boundary(project.directory)):
        raise Error(f"{shown_path(path)} is a link that leads outside the project; name it with --config")
    if project.config is None and config_file.holds_settings(path):
        raise Error(f"the threshold would not fit the settings in {shown_path(path)}; leave out --no-config")
    if project.config and not project.options.path and (root := whole.root_of(project)) != project.directory:
        raise Error(f"only part of the project would be measured; run twinspot init in {shown_path(root)}")
    changes = dict(_typed_settings(project, path, named=named is not None))
    level = levels.measure(project)[0]
    threshold = levels.just_above(level)
    edit.update(path, changes | {("threshold",): threshold})

    before = "" if level.threshold is None else f" (it was {level.threshold}%)"
    Terminal(sys.stdout).lines(
        [
            f"{levels.describe(level)}.",
            f"Set the threshold in {printable(shown_path(path))} to {threshold}%{before}.",
            "Run twinspot in CI to hold that level, and twinspot ratchet to lower it after a clean-up.",
            "To fail only a change that adds a copy worth fixing, run twinspot --check; it needs no config.",
        ]
    )
    return 0


def _typed_settings(project: Project, config_path: str, *, named: bool) -> Iterator[tuple[edit.Keys, object]]:
    """The paths and flags are saved too, since the threshold means nothing without them."""
    for name in project.overridden:
        option = Options.declared[name]
        if option.has_key:
            base = config_file.base_of(name, config_path, project.directory, named=named)
            yield (option.key,), _saved_form(project, option, base, confined=not named)


def _saved_form(project: Project, option: Option[Any], base: str, *, confined: bool) -> object:
    def relative(path: str) -> str:
        if confined and not is_within(path, config_file.project_boundary(project.directory)):
            raise Error(f"{shown_path(path)} is outside this project; run twinspot init in that project")
        return os.path.relpath(path, base).replace(os.sep, "/")

    value = getattr(project.options, option.name)
    return False if value is None else option.value.unchecked(option.value.map_paths(value, relative))


command = ProjectCommand("init", SUBCOMMANDS["init"] + " Paths and flags are saved with it.", _main)
