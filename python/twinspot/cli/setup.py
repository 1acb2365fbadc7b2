"""`twinspot setup`: adds what coding assistants need to a project, and changes nothing that is there."""

import json
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

import twinspot
from twinspot.cli.actions import SUBCOMMANDS
from twinspot.config import file as config_file
from twinspot.config import jsonc
from twinspot.config.edit import encode_like
from twinspot.errors import Error
from twinspot.files import atomic_file, leads_astray
from twinspot.terminal import Terminal


class Assistant(NamedTuple):
    servers_file: str
    servers_key: str
    server: dict[str, object]
    rules_file: str
    skills_folder: str
    signs: tuple[str, ...]
    """Files that show that the project uses it, besides `servers_file`."""


_HERE = {"type": "stdio", "command": "twinspot", "args": ["--mcp"]}
_IN_WORKSPACE = _HERE | {"args": ["--mcp", "${workspaceFolder}"]}
ASSISTANTS = {
    "claude": Assistant(".mcp.json", "mcpServers", dict(_HERE), "CLAUDE.md", ".claude/skills", (".claude",)),
    "cursor": Assistant(
        ".cursor/mcp.json", "mcpServers", dict(_IN_WORKSPACE), "AGENTS.md", ".cursor/skills", (".cursor",)
    ),
    "vscode": Assistant(
        ".vscode/mcp.json",
        "servers",
        dict(_IN_WORKSPACE),
        "AGENTS.md",
        ".github/skills",
        (".github/copilot-instructions.md",),
    ),
}

_RULE_MARK = "<!-- twinspot -->"
_RULE = f"""{_RULE_MARK}
## Check before you write

Before you add a function, class or component, pass your draft to the `check_duplication` tool of the
twinspot MCP server, or describe it to `find_helpers`. If `existing` lists code that does the job, import
that instead, and extend it if it falls short. After editing a file, call `get_file_clones` on it and merge
any copy that you introduced.
"""
_SKILLS = Path(twinspot.__file__).parent / "bundled" / "skills"


class _Step(NamedTuple):
    name: str
    said: str
    content: bytes | None = None
    """None if the file stays as it is."""


def _main(chosen: Sequence[str]) -> int:
    assistants = [ASSISTANTS[name] for name in dict.fromkeys(chosen)] or _in_use()
    # Everything is checked before anything is written.
    steps = list(_plan(assistants))
    out = Terminal(sys.stdout)
    for step in steps:
        if step.content is not None:
            with atomic_file(os.path.realpath(step.name)) as file:
                file.write(step.content)
        out.line(f"{step.name}: {step.said}")
    if shutil.which("twinspot") is None:
        Terminal(sys.stderr).warning("twinspot is not on the PATH, where assistants will look for it")
    if any(step.content is not None for step in steps):
        out.line("Restart your assistant, and approve the server when it asks.")
    return 0


def _in_use() -> list[Assistant]:
    def is_used(assistant: Assistant) -> bool:
        own_rules = [assistant.rules_file] if assistant.rules_file != "AGENTS.md" else []
        return any(map(os.path.exists, [assistant.servers_file, *own_rules, *assistant.signs]))

    return list(filter(is_used, ASSISTANTS.values())) or [ASSISTANTS["claude"]]


def _plan(assistants: Sequence[Assistant]) -> Iterator[_Step]:
    # One assistant's file may be a link to another's, and the first of them then speaks for both.
    owners: dict[tuple[str, str], Assistant] = {}
    for assistant in assistants:
        owners.setdefault((os.path.realpath(assistant.servers_file), assistant.servers_key), assistant)
    for assistant in owners.values():
        yield _edit(assistant.servers_file, "the server", partial(_with_server, assistant))
    wanted = {assistant.rules_file for assistant in assistants}
    rule_files = [name for name in ("AGENTS.md", "CLAUDE.md") if name in wanted or os.path.exists(name)]
    if len({os.path.realpath(name) for name in rule_files}) == 1:  # one may be a link to the other
        del rule_files[1:]
    for name in rule_files:
        yield _edit(name, "the rule", partial(_with_rule, shared=name != rule_files[0]))
    for assistant in assistants:
        for skill in sorted(_SKILLS.glob("*/SKILL.md")):
            name = f"{assistant.skills_folder}/{skill.parent.name}/SKILL.md"
            yield _skill(name, skill.read_bytes().replace(b"\r\n", b"\n"))


def _read(name: str) -> bytes:
    """Empty for a file that is not there."""
    if leads_astray(name, config_file.project_boundary(os.getcwd())):
        raise Error(
            f"{name} leads through a link out of the project; remove the link, or edit the file by hand"
        )
    if os.path.exists(name) and not os.path.isfile(name):
        raise Error(f"{name} is not a file")
    if blocking := next((folder for folder in Path(name).parents if folder.is_file()), None):
        raise Error(f"{blocking.as_posix()} is not a folder, so {name} cannot be written")
    return config_file.read_bytes(name) if os.path.exists(name) else b""


def _edit(name: str, what: str, change: Callable[[str], str | None]) -> _Step:
    original = _read(name)
    text = change(config_file.decode(name, original))
    if text is None:
        return _Step(name, f"already has {what}")
    return _Step(name, f"added {what}", encode_like(original, text))


def _with_server(assistant: Assistant, text: str) -> str | None:
    name, key = assistant.servers_file, assistant.servers_key
    servers = {"twinspot": assistant.server}
    if jsonc.is_blank(text):
        comments = text.rstrip() + "\n" if text.strip() else ""
        return comments + json.dumps({key: servers}, indent=2) + "\n"
    document = config_file.parse(name, text)
    present = document.get(key, {})
    if not isinstance(present, dict):
        raise Error(f"{key} in {name} must be an object of servers")
    if "twinspot" in present or any(re.search("twinspot.*--mcp", str(other)) for other in present.values()):
        return None
    if key in document:
        edited = jsonc.set_value(text, [key, "twinspot"], assistant.server)
    else:
        edited = jsonc.set_value(text, [key], servers)
    if config_file.parse(name, edited) != document | {key: present | servers}:
        raise Error(f"cannot edit {name} without changing more of it; add the server by hand")
    return edited


def _with_rule(text: str, *, shared: bool) -> str | None:
    """With `shared`, AGENTS.md has the rule too, and an import of that file is enough."""
    if _RULE_MARK in text or (shared and re.search(r"(?<![\w`])@(\./)?AGENTS\.md", text)):
        return None
    newline = "\r\n" if "\r\n" in text else "\n"
    ending = text[len(text.rstrip("\r\n")) :].count("\n")
    gap = newline * max(0, 2 - ending) if text else ""
    return text + gap + _RULE.replace("\n", newline)


def _skill(name: str, content: bytes) -> _Step:
    present = _read(name)
    if not present:
        return _Step(name, "added the skill", content)
    if present.replace(b"\r\n", b"\n") == content:
        return _Step(name, "already has the skill")
    return _Step(name, "differs from this version's skill, and is kept; delete it to get that one")


command = click.Command(
    "setup",
    {"help_option_names": ["-h", "--help"]},
    _main,
    [click.Argument(["chosen"], nargs=-1, type=click.Choice(list(ASSISTANTS)))],
    SUBCOMMANDS["setup"] + " Without a name, it sets up those that the project uses, or else claude.",
)
