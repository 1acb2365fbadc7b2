"""Standard output and standard error: colour where it belongs, and no failure when the reader has gone."""

import errno
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, TextIO

from twinspot.errors import Error
from twinspot.text import printable

Style = Literal["bold", "dim", "red", "green", "yellow", "cyan"]
_CODES: dict[Style, int] = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}


class Terminal:
    """One output stream. Pass file names and source through `printable` before they get here."""

    def __init__(self, stream: TextIO | None, *, colors: bool = True, utf8: bool = False) -> None:
        """With `utf8` the reader is a program that expects it, whatever the locale says."""
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write to a pipe in a code page that lacks most characters.
            utf8 |= sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding="utf-8" if utf8 else None, errors="backslashreplace")
        self._stream = stream
        self.interactive = stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"
        if sys.platform == "win32" and self.interactive:
            import colorama

            colorama.just_fix_windows_console()  # the classic console shows escapes as text until asked
        self.colors = colors and self.interactive and not os.environ.get("NO_COLOR")
        self.unicode = stream is not None and (stream.encoding or "").lower().startswith("utf")

    def style(self, text: str, *styles: Style) -> str:
        if not self.colors or not styles:
            return text
        return f"\x1b[{';'.join(str(_CODES[style]) for style in styles)}m{text}\x1b[0m"

    def write(self, text: str, *, is_command: bool = False) -> None:
        """Nothing that it writes gives orders to a CI runner, unless it `is_command` for GitHub's."""
        if self._stream is None:
            return
        text = _without_commands(text, at_line_start=not is_command)
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError as error:
            stream, self._stream = self._stream, None
            # After `| head` the run goes on, so that its exit code is still the verdict of the gates.
            reader_left = error.errno in (errno.EPIPE, errno.EINVAL)  # Windows reports EINVAL
            if not reader_left and stream is not sys.stderr:
                raise Error(f"cannot write to standard output: {error.strerror}") from error

    def line(self, text: str = "") -> None:
        self.write(text + "\n")

    def lines(self, lines: Iterable[str]) -> None:
        self.write("".join(line + "\n" for line in lines))

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]], total: Sequence[str] = ()) -> None:
        """Draws a box around plain cells, with the first column aligned left and the others right."""
        sections = [[header], rows, [total] if total else []]
        widths = [max(len(row[n]) for part in sections for row in part) for n in range(len(header))]
        bar, dash, top, middle, bottom = (
            ("│", "─", "┌┬┐", "├┼┤", "└┴┘") if self.unicode else ("|", "-", "+++", "+++", "+++")
        )
        bar = self.style(bar, "dim")

        def rule(joints: str) -> str:
            return self.style(joints[0] + joints[1].join(dash * (w + 2) for w in widths) + joints[2], "dim")

        def cells(row: Sequence[str]) -> str:
            padded = [row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]
            styles: list[Style] = ["bold"] if row is header or row is total else []
            return bar + "".join(f" {self.style(cell, *styles)} {bar}" for cell in padded)

        body = f"\n{rule(middle)}\n".join("\n".join(map(cells, part)) for part in sections if part)
        self.lines([rule(top), body, rule(bottom)])

    @staticmethod
    def columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
        """Indented lines of cells that are aligned right, but for the last, which is free text."""
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for *figures, text in rows:
            yield "  ".join(["", *map(str.rjust, figures, widths), text]).rstrip(" ")

    def warning(self, message: str) -> None:
        self.line(f"{self.style('warning:', 'bold', 'yellow')} {printable(message)}")

    def error(self, message: str) -> None:
        self.line(f"{self.style('error:', 'bold', 'red')} {printable(message)}")


def _without_commands(text: str, *, at_line_start: bool) -> str:
    """Runners obey `::error::` at the start of a line, and `##[error]` or `##vso[...]` anywhere in one.

    One character of each is spelled out, in the form that is also right inside a JSON string.
    """
    if "##" in text:
        text = re.sub(r"#(?=#[A-Za-z]*\[)", r"\\u0023", text)
    if at_line_start and "::" in text:
        text = re.sub(r"(?m)^([^\S\n]*):(?=:)", r"\1\\u003a", text)
    return text
