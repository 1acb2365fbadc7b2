"""The whole project, for commands that save a result: it must hold beyond one run's folder and flags."""

import os
from collections.abc import Iterable

from twinspot.config.file import project_boundary
from twinspot.errors import Error
from twinspot.files import is_within
from twinspot.options import DETECTION, FILES, NEAR_MISSES, Options
from twinspot.project import Project
from twinspot.report import Report, unreadable
from twinspot.selection import Selection
from twinspot.text import shown_path


def require_complete(report: Report, saved: str) -> None:
    if missed := unreadable(report):
        raise not_saved(saved, missed[0].name)


def require_checked_out(project: Project, saved: str, known: Iterable[str] = ()) -> None:
    """`known` are the files that the saved result covers so far.

    Many projects never check out a submodule, so one is missed only if such a file lies in it.
    """
    file, submodules = Selection(project).not_checked_out()
    if file:
        raise Error(
            f"{saved} is left as it is, because this sparse checkout lacks {shown_path(file)}; "
            "run `git sparse-checkout disable` first, or add what it lacks to ignore in the config"
        )
    for path in known if submodules else ():
        if folder := next((folder for folder in submodules if is_within(path, folder)), None):
            raise Error(
                f"{saved} is left as it is, because the submodule {shown_path(folder)} is not checked out; "
                "run `git submodule update --init` first, or add it to ignore in the config"
            )


def not_saved(saved: str, unread: str) -> Error:
    advice = "make it readable, or add it to ignore in the config"
    return Error(f"{saved} is left as it is, because {unread} could not be read; {advice}")


def typed_scan_options(project: Project) -> list[str]:
    """The options that were typed for this run and bear on what it finds."""
    groups = (DETECTION, NEAR_MISSES, FILES)
    return [
        name for name in project.overridden if Options.declared[name].group in groups and name != "absolute"
    ]


def root_of(project: Project) -> str:
    """The folder that the config is for. `--config ../.jscpd.json` is taken to be for the folder above."""
    if project.config is None:
        return project_boundary(project.working_directory)
    home = os.path.dirname(project.config.path)
    home = os.path.dirname(home) if os.path.basename(home) == ".config" else home
    # Further up, as in the home folder, a config is for many projects.
    is_in_repository = is_within(home, project_boundary(project.working_directory))
    return home if is_in_repository and is_within(project.directory, home) else project.directory


def as_configured(project: Project) -> Project:
    """What a bare `twinspot` scans in the project's root."""
    is_named = project.config is not None and project.config.boundary is None
    config = project.config.path if project.config and is_named else project.config is not None
    return Project.load({}, config=config, working_directory=root_of(project))
