"""Respells JavaScript's regular expressions, which older jscpd configs hold, for the engine."""

import re

_PARTS = r"(?s)\\[pPux]\{\w[^{}]*\}|\\c[A-Za-z]|\\.|\[(?:\\.|[^\\\]])*\]|\{\d+(?:,\d*)?\}|."
_CLASS_PARTS = r"(?s)\\[pPux]\{\w[^{}]*\}|\\c[A-Za-z]|\\.|."
_ANYWHERE = {r"\0": r"\x00", r"\<": "<", r"\>": ">"}
_OUTSIDE_CLASSES = _ANYWHERE | {"{": r"\{", "[^]": r"[\s\S]", "[]": r"[^\s\S]"}
_IN_CLASSES = _ANYWHERE | {"[": r"\[", "&": r"\&", "~": r"\~", r"\b": r"\x08"}
_SETS = {rf"\{letter}" for letter in "dDsSwW"}


def from_javascript(pattern: str) -> str:
    """`import\\s*{[^}]*}` becomes `import\\s*\\{[^}]*}`. Look-around has no equivalent."""
    return "".join(
        _OUTSIDE_CLASSES.get(part) or (_class(part) if len(part) > 1 and part[0] == "[" else _control(part))
        for part in re.findall(_PARTS, pattern)
    )


def _class(text: str) -> str:
    """In `[\\w-.]`, a hyphen beside a set of characters is itself, not a range."""
    parts = re.findall(_CLASS_PARTS, text[1:-1])
    respelled = (
        r"\-" if part == "-" and _SETS & {before, after} else _IN_CLASSES.get(part) or _control(part)
        for before, part, after in zip(["", *parts], parts, [*parts[1:], ""], strict=False)
    )
    return f"[{''.join(respelled)}]"


def _control(part: str) -> str:
    return rf"\x{ord(part[2]) % 32:02x}" if len(part) == 3 and part.startswith(r"\c") else part
