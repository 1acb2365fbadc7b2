"""How one copy of a family differs from another, in few words."""

import difflib
import re
from textwrap import dedent

_MAX_LINES = 120
_MAX_COLUMNS = 200
_MAX_DIFF_LINES = 40
_MAX_REPLACEMENTS = 20
_WORD = re.compile(r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\d[\w.]*|[\w$]+|\S""")


def shown(text: str) -> list[str]:
    """The lines of a copy that are shown and compared."""
    lines = dedent("\n".join(text.split("\n", _MAX_LINES)[:_MAX_LINES])).split("\n")
    return [line.rstrip()[:_MAX_COLUMNS] for line in lines]


def between(first: list[str], other: list[str]) -> tuple[dict[str, str] | None, str | None]:
    """The words to replace, if that is all there is to it, or else a diff. Neither for equal copies."""
    ours, theirs = (_WORD.findall("\n".join(lines)) for lines in (first, other))
    if len(ours) == len(theirs):
        pairs = list(dict.fromkeys(zip(ours, theirs, strict=True)))
        replacements = {old: new for old, new in pairs if old != new}
        if len(pairs) == len(set(ours)) and len(replacements) <= _MAX_REPLACEMENTS:
            return replacements or None, None
    diff = list(difflib.unified_diff(first, other, n=0, lineterm=""))[2:]
    if len(diff) > _MAX_DIFF_LINES:
        diff[_MAX_DIFF_LINES:] = [f"... and {len(diff) - _MAX_DIFF_LINES} more lines"]
    return None, "\n".join(diff)
