"""The library's entry point."""

import os
from collections.abc import Iterable, Mapping

from twinspot.errors import Error, did_you_mean
from twinspot.options import Options
from twinspot.project import Project
from twinspot.report import Report
from twinspot.scanning import scan_project

StrPath = str | os.PathLike[str]


def scan(
    paths: StrPath | Iterable[StrPath] | None = None, *, config: StrPath | bool = True, **options: object
) -> Report:
    """Finds the clones in files and folders, as the command would, and prints and writes nothing.

    `paths` defaults to the config's `path`, or else the working directory. The project's config file is
    read unless `config` is False or names another. `options` are the flags for detection and files in
    snake_case, such as `min_tokens=70` or `ignore=["docs"]`, and beat the config's.

    Raises `Error` for a wrong option, path or config file.
    """
    return scan_project(load_project(paths, config, options))


def load_project(
    paths: StrPath | Iterable[StrPath] | None, config: StrPath | bool, options: Mapping[str, object]
) -> Project:
    """Checks the arguments that the library's entry points share."""
    keywords = [name for name, option in Options.declared.items() if option.group.in_api and name != "path"]
    for name in options:
        if name in Options.declared and name not in keywords:
            raise Error(f"{name} is an option of the command and of config files only")
        if name not in keywords:
            raise Error(f'unknown option "{name}"{did_you_mean(name, keywords)}')
    given = dict(options)
    if paths is not None:
        given["path"] = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
        if not given["path"]:
            raise Error("paths is empty; pass None to scan the working directory")
    return Project.load(given, config=config if isinstance(config, bool) else os.fspath(config))
