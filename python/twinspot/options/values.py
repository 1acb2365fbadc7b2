"""The kinds of value that options take: how each is typed as a flag, checked, and described."""

import json
import math
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from twinspot.errors import did_you_mean

T = TypeVar("T")
Schema = dict[str, Any]
Strings = tuple[str, ...]

# The engine counts in 32 bits.
_LARGEST_COUNT = 2**32 - 1


class Invalid(Exception):
    """The end of a sentence that starts with the option's name: `must be a number, got "x"`."""


class Value(Generic[T]):
    metavar = ""
    expected = ""
    repeatable = False
    choices: Strings = ()
    """What the shell offers to complete."""

    def check(self, raw: object) -> T:
        """Checks a value from a config file, a keyword argument or `parse`."""
        raise NotImplementedError

    def schema(self) -> Schema:
        raise NotImplementedError

    def parse(self, words: Sequence[str]) -> object:
        """Reads what followed each use of the flag."""
        return words[0]

    def unchecked(self, value: T) -> object:
        """What a config file would hold for a checked value."""
        return value

    def map_paths(self, value: T, change: Callable[[str], str]) -> T:
        """Applies `change` to each file system path in the value."""
        return value

    def invalid(self, raw: object, hint: str = "") -> Invalid:
        shown = json.dumps(raw, default=str, ensure_ascii=False)
        return Invalid(
            f"must be {self.expected}, got {shown if len(shown) < 80 else shown[:76] + '...'}{hint}"
        )


class Switch(Value[bool]):
    expected = "true or false"

    def check(self, raw: object) -> bool:
        if not isinstance(raw, bool):
            raise self.invalid(raw)
        return raw

    def schema(self) -> Schema:
        return {"type": "boolean"}


class Integer(Value[int]):
    metavar = "N"

    def __init__(self, minimum: int = 0, maximum: int = _LARGEST_COUNT) -> None:
        self.minimum, self.maximum = minimum, maximum
        self.expected = "a positive integer" if minimum == 1 else f"an integer, {minimum} or more"
        if maximum != _LARGEST_COUNT:
            self.expected = f"an integer from {minimum} to {maximum}"

    def parse(self, words: Sequence[str]) -> object:
        return self.check(int(words[0]) if re.fullmatch(r"[+-]?[0-9]{1,30}", words[0]) else words[0])

    def check(self, raw: object) -> int:
        if isinstance(raw, float) and raw.is_integer():
            raw = int(raw)
        if type(raw) is not int or raw < self.minimum:
            raise self.invalid(raw)
        if raw > self.maximum:
            raise Invalid(f"must be at most {self.maximum}, got {raw}")
        return raw

    def schema(self) -> Schema:
        return {"type": "integer", "minimum": self.minimum, "maximum": self.maximum}


class _Number(Value[float]):
    def parse(self, words: Sequence[str]) -> object:
        return self.check(words[0])

    def number(self, raw: object, unit: str = "") -> float:
        try:
            if isinstance(raw, str | int | float) and not isinstance(raw, bool):
                number = float(raw.strip().removesuffix(unit) if isinstance(raw, str) else raw)
                if math.isfinite(number):
                    return number
        except (ValueError, OverflowError):
            pass
        raise self.invalid(raw)


class Percentage(_Number):
    metavar = "PERCENT"
    expected = "a percentage such as 3 or 2.5"

    def check(self, raw: object) -> float:
        if (number := self.number(raw, "%")) < 0:
            raise self.invalid(raw)
        return number

    def schema(self) -> Schema:
        return {"type": ["number", "string"], "minimum": 0, "pattern": r"^[0-9]+(\.[0-9]+)?%?$"}


class Ratio(_Number):
    metavar = "RATIO"
    expected = "a number above 0 and at most 1, such as 0.85"

    def check(self, raw: object) -> float:
        if not 0 < (number := self.number(raw)) <= 1:
            raise self.invalid(raw)
        return number

    def schema(self) -> Schema:
        return {"type": "number", "exclusiveMinimum": 0, "maximum": 1}


class Size(Value[int]):
    metavar = "SIZE"
    expected = "a size such as 4096, 100kb or 2mb"
    _PATTERN = r"^ *([0-9]{1,12}(?:\.[0-9]+)?) *(?:([kKmMgG])i?)?[bB]? *$"

    def check(self, raw: object) -> int:
        if match := re.match(self._PATTERN, str(raw)):
            size: int = int(float(match[1]) * 1024 ** " kmg".index((match[2] or " ").lower()))
            if size > 0:
                return min(size, 2**63)
        raise self.invalid(raw)

    def schema(self) -> Schema:
        return {"type": ["string", "integer"], "pattern": self._PATTERN, "minimum": 1}


class Text(Value[str]):
    expected = "a non-empty string"
    is_unicode = True

    def __init__(self, metavar: str) -> None:
        self.metavar = metavar

    def check(self, raw: object) -> str:
        if not isinstance(raw, str) or not raw or "\0" in raw:
            raise self.invalid(raw)
        if self.is_unicode and any("\ud800" <= character <= "\udfff" for character in raw):
            raise self.invalid(raw, ", which is not valid UTF-8")
        return raw

    def schema(self) -> Schema:
        return {"type": "string", "minLength": 1}


class FileName(Text):
    expected = "a file name without a folder"

    def check(self, raw: object) -> str:
        name = super().check(raw)
        if name in (".", "..") or any(separator in name for separator in "/\\:"):
            raise self.invalid(raw)
        return name


class Path(Text):
    expected = "a path"
    _MOST_FOLDERS = 256

    def __init__(self, metavar: str, *, is_unicode: bool = False) -> None:
        self.metavar, self.is_unicode = metavar, is_unicode

    def check(self, raw: object) -> str:
        path = super().check(os.fspath(raw) if isinstance(raw, os.PathLike) else raw)
        try:
            os.fsencode(path)
        except UnicodeEncodeError:
            raise self.invalid(raw, ", which is not a name on this file system") from None
        if os.path.normpath(path).count(os.sep) > self._MOST_FOLDERS:
            raise self.invalid(raw, f", which is over {self._MOST_FOLDERS} folders deep")
        return path

    def map_paths(self, value: str, change: Callable[[str], str]) -> str:
        return change(value)


class Choice(Value[str]):
    def __init__(
        self, metavar: str, choices: Iterable[str], aliases: Mapping[str, str] | None = None
    ) -> None:
        self.metavar, self.choices, self.aliases = metavar, tuple(choices), aliases or {}
        self.expected = f"one of {', '.join(self.choices)}"

    def check(self, raw: object) -> str:
        if not isinstance(raw, str):
            raise self.invalid(raw)
        if (name := self.aliases.get(raw, raw)) not in self.choices:
            raise self.invalid(raw, did_you_mean(raw, self.choices))
        return name

    def schema(self) -> Schema:
        return {"enum": [*self.choices, *self.aliases]}


class ListOf(Value[Strings]):
    """A list, or one string with commas between the items."""

    repeatable = True
    expected = "a list of strings"

    def __init__(self, item: Value[str], *, commas: bool = True, repeats: bool = False) -> None:
        self.item, self.commas, self.repeats, self.choices = item, commas, repeats, item.choices
        self.metavar = f"{item.metavar},..."

    def parse(self, words: Sequence[str]) -> object:
        return [item for word in words for item in split(word, ",")]

    def check(self, raw: object) -> Strings:
        if isinstance(raw, str | os.PathLike):
            raw = split(raw, ",") if self.commas and isinstance(raw, str) else [raw]
        if not isinstance(raw, list | tuple):
            raise self.invalid(raw)
        try:
            items = map(self.item.check, raw)
            return tuple(items if self.repeats else dict.fromkeys(items))
        except Invalid as problem:
            raise Invalid(f"has an item that {problem}") from None

    def schema(self) -> Schema:
        return {"type": ["array", "string"], "items": self.item.schema()}

    def map_paths(self, value: Strings, change: Callable[[str], str]) -> Strings:
        return tuple(self.item.map_paths(item, change) for item in value)


class Groups(Value[tuple[Strings, ...]]):
    """Lists of two or more names. In a string, `between` parts the groups and `within` their members."""

    repeatable = True

    def __init__(
        self, item: Value[str], between: str, within: str, named: Mapping[str, Strings] | None = None
    ) -> None:
        self.members, self.between, self.within, self.named = ListOf(item), between, within, named or {}
        self.metavar = f"A{within}B{between}..."
        self.expected = f'groups of two or more, as in "a{within}b{between}c{within}d" or [["a", "b"]]'

    def parse(self, words: Sequence[str]) -> object:
        return self.between.join(words)

    def check(self, raw: object) -> tuple[Strings, ...]:
        groups = split(raw, self.between) if isinstance(raw, str) else raw
        if not isinstance(groups, list | tuple):
            raise self.invalid(raw)
        return tuple(map(self._check_group, groups))

    def _check_group(self, raw: object) -> Strings:
        names = self.members.check(split(raw, self.within) if isinstance(raw, str) else raw)
        members = tuple(dict.fromkeys(member for name in names for member in self.named.get(name, (name,))))
        if len(members) < 2:
            raise self.invalid(raw)
        return members

    def schema(self) -> Schema:
        return {"type": ["array", "string"], "items": self.members.schema()}

    def map_paths(self, value: tuple[Strings, ...], change: Callable[[str], str]) -> tuple[Strings, ...]:
        return tuple(self.members.map_paths(group, change) for group in value)


class FormatMap(Value[tuple[tuple[str, Strings], ...]]):
    """The extensions or file names of each format, as a table or as `format:a,b;other:c`."""

    repeatable = True

    def __init__(self, item: str, example: str) -> None:
        self.names = ListOf(Text(item))
        self.metavar = f"FORMAT:{item},...;..."
        self.expected = f'a table of formats or a string such as "{example}"'

    def parse(self, words: Sequence[str]) -> object:
        return ";".join(words)

    def check(self, raw: object) -> tuple[tuple[str, Strings], ...]:
        if isinstance(raw, str):
            entries = [entry.partition(":")[::2] for entry in split(raw, ";")]
        elif isinstance(raw, Mapping):
            entries = list(raw.items())
        else:
            raise self.invalid(raw)
        table = tuple((str(name).strip(), self.names.check(names)) for name, names in entries)
        if not all(name and name.isprintable() and names for name, names in table):
            raise self.invalid(raw)
        return table

    def unchecked(self, value: tuple[tuple[str, Strings], ...]) -> object:
        return dict(value)

    def schema(self) -> Schema:
        return {"type": ["object", "string"], "additionalProperties": self.names.schema()}


class Table(Value[Mapping[str, object]]):
    """A table whose keys are checked by the part that uses it."""

    expected = "a table"

    def check(self, raw: object) -> Mapping[str, object]:
        if not isinstance(raw, Mapping):
            raise self.invalid(raw)
        return raw

    def schema(self) -> Schema:
        return {"type": "object"}


def split(text: str, separator: str) -> list[str]:
    """Splits at separators outside braces and brackets, so that `*.{js,ts}` and `a{1,2}` stay whole."""
    items, start, depth, in_class, escaped = [], 0, 0, False, False
    for position, character in enumerate(text):
        if escaped or character == "\\":
            escaped = not escaped
        elif in_class or character == "[":
            in_class = character != "]"
        elif character in "{}":
            depth = depth + 1 if character == "{" else max(depth - 1, 0)
        elif character == separator and depth == 0:
            items.append(text[start:position])
            start = position + 1
    return [item.strip() for item in [*items, text[start:]] if item.strip()]
