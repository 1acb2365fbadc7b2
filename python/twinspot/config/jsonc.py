"""Sets one value in the text of a JSON file, which may have comments, and touches no other character."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

_TOKEN = re.compile(
    r"""//[^\r\n]*|/\*.*?\*/|(?P<code>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[{}\[\]:,]|[^\s{}\[\]:,/]+)""",
    re.DOTALL,
)


class _Member(NamedTuple):
    """Positions among the tokens."""

    key: int
    first: int
    last: int


def is_blank(text: str) -> bool:
    """Whether it holds nothing but comments."""
    return not _TOKEN.sub(lambda token: token["code"] or "", text).strip()


def set_value(text: str, keys: Sequence[str | int], value: object) -> str:
    """`text` must be valid, and only the last of `keys` may be missing from it."""
    tokens = [token for token in _TOKEN.finditer(text) if token["code"]]
    parent = _Member(0, 0, len(tokens) - 1)
    for key in keys:
        members = _members(tokens, parent.first)
        if key not in members:
            return _append(text, tokens, parent, list(members.values()), {str(key): value})
        parent = members[key]
    written = json.dumps(value, ensure_ascii=False)
    return text[: tokens[parent.first].start()] + written + text[tokens[parent.last].end() :]


def _members(tokens: Sequence[re.Match[str]], opening: int) -> dict[str | int, _Member]:
    members: dict[str | int, _Member] = {}
    is_object = tokens[opening][0] == "{"
    at = opening + 1
    while tokens[at][0] not in ("}", "]"):
        first = last = at + 2 if is_object else at
        depth = 0
        while depth := depth + (tokens[last][0] in ("{", "[")) - (tokens[last][0] in ("}", "]")):
            last += 1
        members[tokens[at][0].strip("\"'") if is_object else len(members)] = _Member(at, first, last)
        at = last + 2 if tokens[last + 1][0] == "," else last + 1
    return members


def _append(
    text: str,
    tokens: Sequence[re.Match[str]],
    parent: _Member,
    members: list[_Member],
    new: dict[str, object],
) -> str:
    """Adds a last member, after any comments, laid out like the one before it."""
    opening, closing = tokens[parent.first], tokens[parent.last]
    last = max(members, default=None)
    value_end = tokens[last.last].end() if last else opening.end()
    trailing_comma = "," if tokens[parent.last - 1][0] == "," else ""
    comma = "," if last and not trailing_comma else ""
    content_end = len(text[: closing.start()].rstrip())
    gap = " " if last else ""
    if line_end := re.search(r"\r\n|\r|\n", text[opening.end() : closing.start()]):
        indent = _indent(text, tokens[last.key].start()) if last else _indent(text, closing.start()) + "  "
        gap = line_end[0] + indent
    member = json.dumps(new, ensure_ascii=False)[1:-1]
    return "".join(
        [
            text[:value_end],
            comma,
            text[value_end:content_end],
            gap,
            member,
            trailing_comma,
            text[content_end:],
        ]
    )


def _indent(text: str, position: int) -> str:
    line = re.split(r"[\r\n]", text[:position])[-1]
    return line[: len(line) - len(line.lstrip())]
