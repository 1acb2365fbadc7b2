"""Chooses between a scan and a subcommand.

A subcommand is a module here with a `command` (a click command whose callback returns the exit code).
"""

import os
import sys
from importlib import import_module

import click

from twinspot.cli.actions import SUBCOMMANDS
from twinspot.errors import Error, UsageError
from twinspot.terminal import Terminal


def dispatch(arguments: list[str]) -> int:
    first = arguments[0] if arguments else ""
    if first in SUBCOMMANDS and os.path.isdir(first):
        # Scanning changes nothing, so it is the safe reading.
        Terminal(sys.stderr).line(f"Scanning the folder {first}; for the command, run twinspot --{first}")
    elif (name := first.removeprefix("--")) in SUBCOMMANDS:
        return _invoke(name, f"twinspot {name}", arguments[1:])
    return _invoke("scan", "twinspot", arguments)


def _invoke(module: str, title: str, arguments: list[str]) -> int:
    command: click.Command = import_module(f"twinspot.cli.{module}").command
    try:
        return int(command.main(arguments, title, standalone_mode=False, windows_expand_args=False) or 0)
    except click.Abort:
        raise KeyboardInterrupt from None
    except click.UsageError as error:
        raise UsageError(f"{error.format_message()} See {title} --help.") from None
    except click.ClickException as error:
        raise Error(error.format_message()) from None
