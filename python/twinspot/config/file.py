"""Finds a project's config file and parses it."""

import json
import os
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from twinspot.errors import Error
from twinspot.files import is_within
from twinspot.text import shown_path

CANDIDATES = (".jscpd.json", ".config/jscpd.json", ".config/.jscpd.json", "package.json", "pyproject.toml")
"""In each folder the first of these that holds settings wins."""

# Files that belong to other tools, and where in each the settings are.
_SECTIONS = {"package.json": ("jscpd",), "pyproject.toml": ("tool", "twinspot")}
_LARGEST_FILE = 4 * 1024 * 1024
_LARGEST_COMMENTED_FILE = 256 * 1024


class ConfigFile(NamedTuple):
    path: str
    section: tuple[str, ...]
    """The keys that lead to `table` within the file."""
    table: dict[str, Any]
    directory: str
    """The project's folder. Globs and the output folder are relative to it."""
    boundary: str | None
    """The folder that a discovered file's paths must stay in. A file that the user named has none."""

    def warnings(self) -> list[str]:
        repeated = self.table.repeated if isinstance(self.table, _Object) else []
        name = shown_path(self.path)
        return [f'"{key}" is given twice in {name}; the last one counts' for key in repeated if key != "//"]


class _Object(dict[str, Any]):
    """A JSON object that remembers which keys it was given more than once."""

    def __init__(self, pairs: Iterable[tuple[str, Any]]) -> None:
        super().__init__()
        self.repeated: list[str] = []
        for key, value in pairs:
            if key in self:
                self.repeated.append(key)
            self[key] = value


def discover(working_directory: str) -> ConfigFile | None:
    """Searches the working directory and then its parents, up to the root of the repository."""
    boundary = project_boundary(working_directory)
    for directory in upwards(working_directory):
        for candidate in CANDIDATES:
            path = os.path.normpath(os.path.join(directory, candidate))
            if os.path.lexists(path) and (config := _read_candidate(path, directory, boundary)):
                return config
        if directory == boundary:
            break
    return None


def named(path: str, working_directory: str) -> ConfigFile:
    """Reads the file that `--config` names."""
    path = os.path.normpath(os.path.join(working_directory, path))
    document = _read(path)
    section = section_of(path, document)
    if (table := table_in(path, document, section)) is None:
        raise Error(f"{shown_path(path)} has no {'.'.join(section)} section")
    return ConfigFile(path, section, table, working_directory, None)


def holds_settings(path: str) -> bool:
    if not os.path.exists(path):
        return False
    document = _read(path)
    return table_in(path, document, section_of(path, document)) is not None


def base_of(option_name: str, path: str, project_directory: str, *, named: bool) -> str:
    """The folder that an option's paths are relative to. As in jscpd, two follow a file named by --config."""
    return os.path.dirname(path) if named and option_name in ("path", "baseline") else project_directory


def project_boundary(directory: str) -> str:
    """The root of the repository around `directory`, or `directory` itself outside one."""
    return next((d for d in upwards(directory) if os.path.exists(os.path.join(d, ".git"))), directory)


def section_of(path: str, document: dict[str, Any]) -> tuple[str, ...]:
    name = "pyproject.toml" if is_toml(path) and "tool" in document else os.path.basename(path)
    return _SECTIONS.get(name, ())


def is_toml(path: str) -> bool:
    return path.lower().endswith(".toml")


def read_bytes(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise Error(f"cannot read the config file {shown_path(path)}: {error.strerror}") from error
    if len(data) > _LARGEST_FILE:
        raise Error(f"the config file {shown_path(path)} is larger than 4 MB")
    return data


def decode(path: str, data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Error(f"{shown_path(path)} is not valid UTF-8 at line {line}; save it as UTF-8") from error


def parse(path: str, text: str) -> dict[str, Any]:
    """Parses TOML, or JSON with comments and trailing commas."""
    try:
        if is_toml(path):
            import tomllib

            return tomllib.loads(text)
        document = _parse_json(text)
    except (ValueError, RecursionError) as error:
        reason = str(error).replace("<string>:", "line ") if text.strip() else "it is empty; write {} in it"
        raise Error(
            f"{shown_path(path)} is not valid {'TOML' if is_toml(path) else 'JSON'}: {reason}"
        ) from None
    if not isinstance(document, dict):
        raise Error(f'{shown_path(path)} must hold an object, such as {{"threshold": 3}}')
    return document


def _read(path: str) -> dict[str, Any]:
    return parse(path, decode(path, read_bytes(path)))


def _parse_json(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_Object)
    except json.JSONDecodeError as error:
        if len(text) > _LARGEST_COMMENTED_FILE:
            raise ValueError(f"{error}; over 256 KB, comments and trailing commas are not read") from None
        import json5  # slow to import and to run, so strict JSON goes without it

        return json5.loads(text, object_pairs_hook=_Object)


def _read_candidate(path: str, directory: str, boundary: str) -> ConfigFile | None:
    section = _SECTIONS.get(os.path.basename(path), ())
    name, inside = shown_path(path), is_within(path, boundary)
    if section and not (inside and os.path.isfile(path)):
        return None
    if not os.path.isfile(path):
        raise Error(f"{name} is not a file, or is a link to nothing; remove it or pass --no-config")
    if not inside:
        raise Error(f"{name} is a link that leads outside the project; pass --config {name} to trust it")
    # Another tool's file that never mentions the section is not parsed: its faults are not ours to report.
    if section and section[-1].encode() not in read_bytes(path).replace(b"\0", b""):
        return None
    table = table_in(path, _read(path), section)
    return None if table is None else ConfigFile(path, section, table, directory, boundary)


def table_in(path: str, document: dict[str, Any], section: tuple[str, ...]) -> dict[str, Any] | None:
    for key in section:
        if key not in document:
            return None
        document = document[key]
        if not isinstance(document, dict):
            raise Error(f"{key} in {shown_path(path)} must be a table of settings")
    return document


def upwards(directory: str) -> Iterator[str]:
    yield directory
    while (parent := os.path.dirname(directory)) != directory:
        yield (directory := parent)
