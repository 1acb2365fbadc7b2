"""How the copies of a family differ, in few words."""

import difflib
from collections.abc import Mapping
from textwrap import dedent

from twinspot import Alignment

_MAX_LINES = 120
_MAX_COLUMNS = 200
_MAX_DIFF_LINES = 40
_MAX_REPLACEMENTS = 20
_MAX_TEMPLATE_CHARACTERS = 12_000


def shown(text: str) -> list[str]:
    """The lines of a copy that are shown and compared."""
    lines = dedent("\n".join(text.split("\n", _MAX_LINES)[:_MAX_LINES])).split("\n")
    return [line.rstrip()[:_MAX_COLUMNS] for line in lines]


def between(
    first: list[str], other: list[str], replacements: Mapping[str, str] | None
) -> tuple[dict[str, str] | None, str | None]:
    """The words to replace, if that is all there is to it, or else a diff. Neither for equal copies."""
    if replacements and len(replacements) <= _MAX_REPLACEMENTS:
        return dict(replacements), None
    # With equal tokens, only a comment can be worth a diff.
    if replacements == {} and _squeezed(first) == _squeezed(other):
        return None, None
    diff = list(difflib.unified_diff(first, other, n=0, lineterm=""))[2:]
    if len(diff) > _MAX_DIFF_LINES:
        diff[_MAX_DIFF_LINES:] = [f"... and {len(diff) - _MAX_DIFF_LINES} more lines"]
    return None, "\n".join(diff) or None


def template(alignment: Alignment) -> str | None:
    """The template with its holes as «0», «1» and so on. None if it and the values are too long to read."""
    text = "".join(piece if isinstance(piece, str) else f"«{piece}»" for piece in alignment.template)
    size = len(text) + sum(len(value) for values in alignment.values for value in values)
    return text if size <= _MAX_TEMPLATE_CHARACTERS else None


def _squeezed(lines: list[str]) -> str:
    return "".join("".join(lines).split())
