"""The lines at the top of a file that stop working when a comment is put above them."""

import re

_LINE = r"[^\r\n]*(?:\r\n|\r|\n|\Z)"
_DECLARATIONS = "|".join(
    [
        r"#!",
        r"[ \t]*#[^\r\n]*coding[:=]",
        r"#[ \t]*(?:syntax|escape|check)[ \t]*=",  # a Dockerfile's parser directives
        r"@charset\b",
        r"<\?xml\b[^>]*>",
        r"<\?php\b",
    ]
)
_DECLARED = rf"\ufeff?(?:(?:{_DECLARATIONS}){_LINE})+"
_FRONT_MATTER = r"\ufeff?(---|\+\+\+)[ \t]*\r?\n(?s:.*?)^(?:\1|\.\.\.)[ \t]*(?:\r?\n|\Z)"


def preamble_lines(name: str, text: str) -> int:
    """How many lines a shebang, an XML declaration, front matter and the like take up."""
    found = re.match(_DECLARED, text)
    if not found and not name.lower().endswith((".yaml", ".yml")):  # there, `---` starts a document
        found = re.match(_FRONT_MATTER, text, re.MULTILINE)
    return len(re.findall(r"\r\n|\r|\n", found[0].rstrip("\r\n"))) + 1 if found else 0
