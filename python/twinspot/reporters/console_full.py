"""Each pair of copies with its code, then the totals."""

from collections.abc import Iterator
from itertools import zip_longest

from twinspot.clones import Fragment
from twinspot.reporters.console_parts import heading, place, write_totals
from twinspot.reporters.run import Run
from twinspot.text import counted, printable

_MOST_LINES = 20
_WIDEST_LINE = 400
_AUTHOR_WIDTH = 20


def write(run: Run) -> None:
    out = run.out
    for clone in run.clones(excerpts=True):
        places = [heading(out, clone), f" - {place(run, clone.first)}", f"   {place(run, clone.second)}", ""]
        out.lines([*places, *_code(run, clone.first), *_code(run, clone.second)])
    write_totals(run)


def _code(run: Run, fragment: Fragment) -> Iterator[str]:
    out = run.out
    bar, dots = ("│", "…") if out.unicode else ("|", "...")
    lines = fragment.text.split("\n", _MOST_LINES)[:_MOST_LINES]
    last = fragment.start + len(lines) - 1
    authors = run.authors.by_line(fragment.name, fragment.start, last) if run.authors else []
    for number, (line, author) in enumerate(zip_longest(lines, authors), fragment.start):
        margin = f"{number:4} {bar}" + (f" {author:{_AUTHOR_WIDTH}.{_AUTHOR_WIDTH}} {bar}" if author else "")
        code = printable(line.removesuffix("\r")[:_WIDEST_LINE]) + (dots if len(line) > _WIDEST_LINE else "")
        yield f"{out.style(margin, 'dim')} {code}"
    if (hidden := fragment.end - fragment.start + 1 - len(lines)) > 0:
        yield out.style(f"     {dots} {counted(hidden, 'more line')}", "dim")
    yield ""
