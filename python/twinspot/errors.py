"""The errors that are shown to users as one message, never as a traceback."""

from collections.abc import Iterable


class Error(Exception):
    """A wrong option, path or config file, or a file that could not be written."""


class UsageError(Error):
    """A command line that makes no sense. The command exits with 2 rather than 1."""


def with_flags(message: str) -> str:
    """A message of the engine, which names each option between NULs, with flags in their place."""
    parts = message.split("\0")
    parts[1::2] = ["--" + name.replace("_", "-") for name in parts[1::2]]
    return "".join(parts)


def checked_count(name: str, number: int, least: int = 1) -> int:
    """An argument of the library, cut to the 32 bits that the engine counts in."""
    if not isinstance(number, int) or number < least:
        expected = "a positive integer" if least == 1 else f"an integer, {least} or more"
        raise Error(f"{name} must be {expected}, got {number!r}")
    return min(number, 2**32 - 1)


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is probably a misspelling of."""
    from difflib import get_close_matches

    by_lower_case = {name.lower(): name for name in known}
    matches = get_close_matches(word.lower(), by_lower_case, n=1, cutoff=0.7)
    return by_lower_case[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A suggestion to append to a message, or nothing."""
    match = closest(word, known)
    return f'; did you mean "{match}"?' if match else ""
