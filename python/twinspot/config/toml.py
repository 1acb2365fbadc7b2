"""Edits the text of a TOML file through tomlkit, and keeps each comment beside what it describes."""

import re
from collections.abc import Sequence
from functools import reduce
from operator import getitem
from typing import Any

import tomlkit
from tomlkit.items import AoT, Item, Table

Keys = Sequence[str | int]
# No valid TOML has this character.
_DOOMED = "#\0"


def edit(text: str, values: Sequence[tuple[Keys, object]], removals: Sequence[Keys]) -> str:
    crlf = 0 < text.count("\r\n") == text.count("\n")  # tomlkit ends the lines that it adds with LF
    document = tomlkit.parse(text.replace("\r\n", "\n") if crlf else text)
    for keys, value in values:
        _set(_holder(document, keys), keys[-1], value)
    for keys in removals:
        _remove(_holder(document, keys), int(keys[-1]))
    edited = re.sub(rf"(?m)(?:^\n)?^.*{_DOOMED}\n", "", tomlkit.dumps(document))
    return edited.replace("\n", "\r\n") if crlf else edited


def _holder(document: Any, keys: Keys) -> Any:
    return reduce(getitem, keys[:-1], document)


def _set(holder: Any, key: str | int, value: Any) -> None:
    is_appended = isinstance(key, int) and key == len(holder)
    is_list_of_tables = isinstance(value, list) and value and isinstance(value[0], dict)
    if is_appended and isinstance(holder, AoT):
        holder.append(_table_after(holder[-1], value))
    elif is_appended:
        holder.append(value)
    elif is_list_of_tables and isinstance(holder, Table) and isinstance(key, str) and key not in holder:
        holder[key] = AoT([_table_after(holder, value[0])])
    else:
        holder[key] = value


def _table_after(last: Table, members: dict[str, Any]) -> Table:
    """The comments that end `last` are about the table after it, so they move to the end of the new one."""
    while last.value.body and isinstance(inner := last.value.body[-1][1], Table | AoT):
        last = inner if isinstance(inner, Table) else inner[-1]
    body = last.value.body
    trailing: list[Item] = []
    while body and body[-1][0] is None:
        trailing.insert(0, body.pop()[1])
    table: Table = tomlkit.item(members)
    table.trivia.indent = "\n"
    table.value.body.extend((None, item) for item in trailing)
    return table


def _remove(holder: Any, index: int) -> None:
    if not isinstance(holder, AoT):
        del holder[index]
        return
    # Only its header and its keys go, since the comments at its end are about the table after it.
    table = holder[index]
    last_key = max(at for at, (key, _) in enumerate(table.value.body) if key)
    del table.value.body[: last_key + 1]
    table.trivia.comment = _DOOMED
