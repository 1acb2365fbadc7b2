"""The actions that print what twinspot knows and scan nothing."""

import json
import sys
from collections.abc import Mapping
from typing import Any

from twinspot import _core
from twinspot.cli.parameters import load_project
from twinspot.options.declaration import Record
from twinspot.selection import Selection
from twinspot.terminal import Terminal
from twinspot.text import printable


def version(_typed: Mapping[str, Any]) -> int:
    Terminal(sys.stdout).line(f"twinspot {_core.__version__}")
    return 0


def list_formats(_typed: Mapping[str, Any]) -> int:
    Terminal(sys.stdout).lines(_core.formats())
    return 0


def list_presets(_typed: Mapping[str, Any]) -> int:
    presets = json.loads(_core.presets())
    width = max(len(preset["name"]) for preset in presets)
    Terminal(sys.stdout).lines(f"{preset['name']:{width}}  {preset['description']}" for preset in presets)
    return 0


def why(typed: Mapping[str, Any]) -> int:
    explanation = Selection(load_project(typed)).explain(typed["why"])
    Terminal(sys.stdout).line(printable(str(explanation)))
    return 0


def debug(typed: Mapping[str, Any]) -> int:
    project = load_project(typed)
    merged = project.options.as_dict() | {
        "paths": project.paths,
        "config": project.config and project.config.path,
    }
    del merged["path"]
    Terminal(sys.stdout).line(json.dumps(merged, indent=2, sort_keys=True, default=_plain))
    return 0


def config_schema(_typed: Mapping[str, Any]) -> int:
    from twinspot.cli.generate import schema_text

    Terminal(sys.stdout).write(schema_text())
    return 0


def _plain(value: object) -> object:
    return value.as_dict() if isinstance(value, Record) else str(value)
