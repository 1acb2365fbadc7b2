"""Makes click's parameters from the option declarations, and a project from what was typed."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import click

from twinspot.cli import legacy
from twinspot.cli.actions import ACTIONS, SUBCOMMANDS
from twinspot.errors import Error, UsageError
from twinspot.options import FLAGGED
from twinspot.options.declaration import Option
from twinspot.options.values import Invalid, Path
from twinspot.project import Project
from twinspot.terminal import Terminal
from twinspot.text import printable, shown_path

_BY_FLAG = {flag: o for o in FLAGGED.values() for flag in (o.flag, o.negative_flag) if flag}
# click tries each short flag as a long one first, and imports difflib for the error that it then drops.
_LONG_FORMS = {option.short: flag for flag, option in FLAGGED.items() if option.short} | legacy.RENAMED


class ProjectCommand(click.Command):
    """A command that takes paths and every option. Its callback is given what was typed, by name."""

    def __init__(
        self,
        name: str,
        summary: str,
        callback: Callable[..., int],
        extra: Sequence[click.Option] = (),
        arguments: str = "[PATH]...",
    ) -> None:
        self.extra, self.arguments = extra, arguments
        settings = {"help_option_names": ["-h", "--help"], "max_content_width": 120}
        super().__init__(name, settings, callback, [], summary)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Click works on every parameter that it has, so it is given only the options that were typed."""
        own = {flag for option in self.extra if not option.is_flag for flag in option.opts}
        words = list(_normalise(args, own, strict=not ctx.resilient_parsing))
        self.params = [*_common_parameters(), *self.extra]
        flags = {word for word in words if word.startswith("-")}
        flags -= {"--", *(flag for parameter in self.params for flag in parameter.opts)}
        # Help, completion, suggestions and `-k5` need them all.
        self.add_help_option = ctx.resilient_parsing or not flags <= _BY_FLAG.keys()
        options = FLAGGED.values() if self.add_help_option else {_BY_FLAG[flag] for flag in flags}
        self.params += [parameter for option in options for parameter in _parameters(option)]
        remaining = super().parse_args(ctx, words)
        ctx.params = dict.fromkeys(map(_name, _BY_FLAG)) | ctx.params
        return remaining

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from twinspot.cli.help import write_help

        write_help(ctx, self.arguments, self.extra, formatter)


def typed_options(typed: Mapping[str, Any]) -> tuple[dict[str, object], str | bool]:
    """The `given` and the `config` of `Project.load`."""
    given = dict(_given(typed))
    if typed["paths"]:
        given["path"] = typed["paths"]
    if typed["skip_comments"]:
        given["mode"] = "weak"
    config = _once("--config", typed["config"])
    if config is not None and typed["no_config"]:
        raise UsageError("--config and --no-config cannot be used together")
    return given, not typed["no_config"] if config is None else config


def load_project(typed: Mapping[str, Any]) -> Project:
    """Merges the typed flags with the config file, and prints which file that is and any warnings."""
    given, config = typed_options(typed)
    project = Project.load(given, config=config, as_flags=True)

    errors = Terminal(sys.stderr, colors=project.options.colors)
    if project.config:
        errors.line(errors.style(f"Using config from {printable(shown_path(project.config.path))}", "dim"))
    for flag, hint in legacy.RETIRED.items():
        if typed[_name(flag)] is not None:
            errors.warning(f"{flag} is ignored: {hint}")
    for warning in project.warnings:
        errors.warning(warning)
    return project


def _given(typed: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    for option in FLAGGED.values():
        words = typed[option.name]
        if option.is_switch:
            if words is not None:
                yield option.name, words
        elif option.negative_flag and typed[_name(option.negative_flag)]:
            if words:
                raise UsageError(f"{option.flag} and {option.negative_flag} cannot be used together")
            yield option.name, None
        elif words:
            if not option.value.repeatable:
                _once(option.flag, words)
            try:
                yield option.name, option.value.parse(words)
            except Invalid as problem:
                raise UsageError(f"{option.flag} {problem}") from None


def _once(flag: str, words: Sequence[str]) -> str | None:
    if len(words) > 1:
        raise UsageError(f"{flag} is given {len(words)} times; give it once")
    return words[0] if words else None


def _name(flag: str) -> str:
    return flag.removeprefix("--").replace("-", "_")


def _normalise(arguments: Sequence[str], takes_value: set[str], *, strict: bool) -> Iterator[str]:
    """Respells old flags and settles optional values, for which click has no such rules."""
    takes_value |= {"-c", "--config", *legacy.RETIRED, *(flag for flag, a in ACTIONS.items() if a.metavar)}
    takes_value.update(flag for flag, option in FLAGGED.items() if not option.is_switch)
    remaining = list(reversed(arguments))
    while remaining:
        argument = remaining.pop()
        if argument == "--":
            yield from (argument, *reversed(remaining))
            return
        flag, equals, value = argument.partition("=")
        flag = _LONG_FORMS.get(flag, flag)
        if strict:
            legacy.refuse_if_not_ours(flag)
        declared = FLAGGED.get(flag)
        if equals and flag in takes_value:
            yield from (flag, value)  # also for `-k=5`, which click would read as "=5"
        elif declared and declared.bare is not None:
            has_value = remaining and _is_value(remaining[-1])
            if has_value and declared.attached and strict and remaining[-1] in declared.value.choices:
                raise Error(f"path does not exist: {remaining[-1]}; did you mean {flag}={remaining[-1]}?")
            has_value = has_value and not declared.attached
            yield from (flag, remaining.pop() if has_value else str(declared.bare))
        elif flag in takes_value and remaining:
            yield from (flag, remaining.pop())
        elif flag not in legacy.WITHOUT_EFFECT:
            yield flag + equals + value


def _is_value(word: str) -> bool:
    """Whether the word after a flag whose value is optional is that value, not a path or another flag."""
    return bool(re.fullmatch(r"-?\d*\.?\d+", word)) or not (word.startswith("-") or os.path.lexists(word))


def _common_parameters() -> list[click.Parameter]:
    return [
        click.Argument(["paths"], nargs=-1, shell_complete=_complete_path),
        click.Option(["-c", "--config"], multiple=True, shell_complete=complete_file),
        click.Option(["--no-config"], is_flag=True),
        click.Option(["--skip-comments"], is_flag=True, hidden=True),
        *(click.Option([flag], hidden=True) for flag in legacy.RETIRED),
    ]


def _complete_path(context: click.Context, parameter: click.Parameter, typed: str) -> list[Any]:
    """Shells drop other offers once files are offered, so a subcommand comes only where no file could."""
    is_first = context.command.name == "scan" and not context.params.get("paths")
    commands = [name for name in SUBCOMMANDS if is_first and typed and name.startswith(typed)]
    if commands and not any(name.startswith(typed) for name in os.listdir()):
        return commands
    return complete_file(context, parameter, typed)


def complete_file(context: click.Context, parameter: click.Parameter, typed: str) -> list[Any]:
    """As a parameter's type, `click.Path` would search for translations on every run."""
    return click.Path().shell_complete(context, parameter, typed)


def _parameters(option: Option[Any]) -> Iterator[click.Option]:
    short = [option.short] if option.short else []
    if option.is_switch:
        flags = f"{option.flag}/{option.negative_flag}" if option.negative_flag else option.flag
        yield click.Option([option.name, flags, *short], is_flag=True, default=None, help=option.help)
        return

    def choices(context: click.Context, parameter: click.Parameter, typed: str) -> list[Any]:
        from twinspot.cli.completion import offers

        return offers(option, context, parameter, typed)

    is_path = isinstance(option.value, Path)
    yield click.Option(
        [option.name, option.flag, *short],
        multiple=True,
        shell_complete=complete_file if is_path else choices,
        help=option.help,
    )
    if option.negative_flag:
        yield click.Option([option.negative_flag], is_flag=True)
