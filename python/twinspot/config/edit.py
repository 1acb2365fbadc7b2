"""Changes values in a config file and keeps everything else: comments, order, encoding and line ends."""

import codecs
import json
import os
from collections.abc import Mapping, Sequence
from copy import deepcopy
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


def update(path: str, changes: Mapping[Keys, object]) -> None:
    """Sets each value, creating the file, its section and the key as needed."""
    exists = os.path.isfile(path)
    is_toml = config_file.is_toml(path)
    original = config_file.read_bytes(path) if exists else b""
    text = config_file.decode(path, original) if exists else "" if is_toml else "{\n}\n"
    expected = config_file.parse(path, text)
    section = config_file.section_of(path, expected)

    edits = [
        _assign(expected, (*section, *keys), json.loads(json.dumps(value))) for keys, value in changes.items()
    ]
    text = _set_in_toml(text, edits) if is_toml else jsonc.set_values(text, edits)

    if config_file.parse(path, text) != expected:
        raise Error(f"cannot edit {shown_path(path)} without changing more of it; set the threshold by hand")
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
        if depth == len(keys) or (isinstance(key, str) and key not in document):
            for inner in reversed(keys[depth:]):
                value = {inner: value}
            document[key] = deepcopy(value)  # later changes may add to it
            break
        document = document[key]
    return tuple(spelled), value


def _set_in_toml(text: str, edits: Sequence[tuple[Keys, object]]) -> str:
    import tomlkit

    crlf = 0 < text.count("\r\n") == text.count("\n")  # tomlkit ends the lines that it adds with LF
    document = tomlkit.parse(text.replace("\r\n", "\n") if crlf else text)
    for keys, value in edits:
        table: Any = document
        for key in keys[:-1]:
            table = table[key]
        table[keys[-1]] = value
    edited = tomlkit.dumps(document)
    return edited.replace("\n", "\r\n") if crlf else edited


def encode_like(original: bytes, text: str) -> bytes:
    if original.startswith(codecs.BOM_UTF16_BE):  # Python's utf-16 writes this machine's byte order
        return codecs.BOM_UTF16_BE + text.encode("utf-16-be")
    return text.encode(json.detect_encoding(original))
