"""Changes values in a config file and keeps everything else: comments, order, encoding and line ends."""

import codecs
import json
import os
from collections.abc import Mapping
from copy import deepcopy
from functools import reduce
from typing import Any

from twinspot.config import file as config_file
from twinspot.config import jsonc
from twinspot.config.keys import SYNONYMS, Settings
from twinspot.errors import Error
from twinspot.files import atomic_file
from twinspot.options.declaration import fold
from twinspot.text import shown_path

Keys = tuple[str | int, ...]
"""The way to a value from the table of settings, such as `("overrides", 0, "threshold")`."""


REMOVED: Any = object()
"""As the value for an item of a list, removes it."""


def update(path: str, changes: Mapping[Keys, object]) -> None:
    """Sets each value, creating the file, its section and the key as needed. A list's length adds to it."""
    exists = os.path.isfile(path)
    is_toml = config_file.is_toml(path)
    original = config_file.read_bytes(path) if exists else b""
    text = config_file.decode(path, original) if exists else "" if is_toml else "{\n}\n"
    expected = config_file.parse(path, text)
    section = config_file.section_of(path, expected)

    edits = [
        _assign(expected, (*section, *keys), json.loads(json.dumps(value)))
        for keys, value in changes.items()
        if value is not REMOVED
    ]
    # Last first, so that the others keep their positions.
    doomed = sorted((keys for keys, value in changes.items() if value is REMOVED), reverse=True)
    removals = [_assign(expected, (*section, *keys), REMOVED)[0] for keys in doomed]
    if is_toml:
        from twinspot.config import toml

        text = toml.edit(text, edits, removals)
    else:
        text = reduce(jsonc.remove_item, removals, jsonc.set_values(text, edits))

    if _without_empty_lists(config_file.parse(path, text)) != _without_empty_lists(expected):
        key = next(iter(changes))[0]
        raise Error(f"cannot edit {shown_path(path)} without changing more of it; set {key} by hand")
    Settings(config_file.table_in(path, expected, section) or {}, shown_path(path))
    with atomic_file(os.path.realpath(path) if exists else path) as file:
        file.write(encode_like(original, text))


def _assign(document: Any, keys: Keys, value: object) -> tuple[Keys, object]:
    """Sets a value. Returns the keys as the file spells them, up to the first that is new, and its value."""
    spelled: list[str | int] = []
    for depth, key in enumerate(keys, 1):
        if isinstance(key, str):
            key = next((own for own in document if fold(SYNONYMS.get(own, own)) == fold(str(key))), key)
        spelled.append(key)
        is_new = document.get(key) is None if isinstance(key, str) else key == len(document)
        if depth == len(keys) or is_new:
            for inner in reversed(keys[depth:]):
                value = {inner: value} if isinstance(inner, str) else [value]
            # A copy, since later changes may add to it.
            if isinstance(key, str):
                document[key] = deepcopy(value)
            else:
                document[key : key + 1] = [] if value is REMOVED else [deepcopy(value)]
            break
        document = document[key]
    return tuple(spelled), value


def _without_empty_lists(value: object) -> object:
    """In TOML a list of tables goes with its last table, and so does a section that held nothing else."""
    if not isinstance(value, dict):
        return value
    members = ((key, _without_empty_lists(member)) for key, member in value.items())
    return {key: member for key, member in members if member not in ([], {})}


def encode_like(original: bytes, text: str) -> bytes:
    if original.startswith(codecs.BOM_UTF16_BE):  # Python's utf-16 writes this machine's byte order
        return codecs.BOM_UTF16_BE + text.encode("utf-16-be")
    return text.encode(json.detect_encoding(original))
