"""What the engine finds in one file, as plain data."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypedDict

Span = Sequence[int]
"""The line and column of the start and of the exclusive end, from 0, in the negotiated encoding."""


class Lines(TypedDict):
    start: int
    end: int
    cell: int | None


class Copy(TypedDict):
    name: str
    lines: Lines
    span: Span


class Mark(TypedDict):
    """A duplicated region. `copies` are the closest of its `count` copies."""

    span: Span
    kind: Literal["exact", "renamed", "gap", "ast"]
    format: str
    tokens: int
    similarity: float | None
    count: int
    copies: list[Copy]
    preview: str


class Marker(TypedDict):
    """A comment to insert as a new line before `line`."""

    line: int
    text: str


class Findings(NamedTuple):
    """What the editor is shown for one file."""

    uri: str
    version: int | None
    marks: list[Mark]
    uris: dict[str, str]
    """The URI of each copy's file, by its name."""
    warning_tokens: int
