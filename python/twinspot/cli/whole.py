"""The whole project, for commands that save a result: it must hold beyond one run's folder and flags."""

import os

from twinspot.config.file import project_boundary
from twinspot.errors import Error
from twinspot.files import is_within
from twinspot.options import DETECTION, FILES, NEAR_MISSES, Options
from twinspot.project import Project
from twinspot.report import Report, unreadable


def require_complete(report: Report, saved: str) -> None:
    if missed := unreadable(report):
        raise not_saved(saved, missed[0].name)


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
