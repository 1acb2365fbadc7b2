"""Words for options, shared by `--help` and the reference."""

from typing import Any

from twinspot.options.declaration import Option
from twinspot.options.values import Size

CONFIG_FLAGS = [
    ("-c, --config FILE", "Read this config file instead of searching for one."),
    ("--no-config", "Read no config file."),
]


def flag_usage(option: Option[Any]) -> str:
    """`-k, --min-tokens N`. A switch that is on by default shows both of its forms."""
    flag, metavar = option.flag, option.value.metavar
    if option.is_switch:
        usage = f"--[no-]{flag[2:]}" if option.default else flag
    elif option.bare is None:
        usage = f"{flag} {metavar}"
    else:
        usage = f"{flag}[={metavar}]" if option.attached else f"{flag} [{metavar}]"
    return f"{option.short}, {usage}" if option.short else usage


def default_text(option: Option[Any]) -> str:
    default = option.default
    if option.is_switch:
        return "on" if default else ""
    if isinstance(option.value, Size) and default:
        return f"{default / 2**20:g}mb"
    if isinstance(default, tuple):
        return ",".join(default)
    return "" if default is None else str(default)


def explanation(option: Option[Any]) -> str:
    if option.bare is not None:
        return f"{option.help} [alone: {option.bare}]"
    default = default_text(option)
    return f"{option.help} [default: {default}]" if default else option.help
