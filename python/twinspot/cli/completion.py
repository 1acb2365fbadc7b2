"""What the shell offers for the value of a flag."""

import json
import os
from collections.abc import Sequence
from typing import Any

import click

from twinspot import _core
from twinspot.options.declaration import Option


def offers(option: Option[Any], context: click.Context, parameter: click.Parameter, typed: str) -> list[Any]:
    # Click drops `--flag=` from the word, and the shell replaces the whole word.
    is_attached = f"{option.flag}={typed}" in os.environ.get("COMP_WORDS", "").split()
    if option.bare is not None and not is_attached:
        return click.Path().shell_complete(context, parameter, typed)
    before, comma, last = typed.rpartition(",")
    start = (f"{option.flag}=" if is_attached else "") + before + comma
    return [start + choice for choice in _choices(option) if choice.startswith(last)]


def _choices(option: Option[Any]) -> Sequence[str]:
    if option.name == "format":
        return _core.formats()
    if option.name in ("preset", "no_preset"):
        return [preset["name"] for preset in json.loads(_core.presets())]
    return option.value.choices
