"""Each pair of copies with its code, then the totals."""

from collections.abc import Iterator

from twinspot.report import Fragment
from twinspot.reporters.console_parts import heading, place, write_totals
from twinspot.reporters.run import Run
from twinspot.terminal import Terminal
from twinspot.text import counted, printable

_MOST_LINES = 20
_WIDEST_LINE = 400


def write(run: Run) -> None:
    out = run.out
    for clone in run.clones(excerpts=True):
        places = [heading(out, clone), f" - {place(out, clone.first)}", f"   {place(out, clone.second)}", ""]
        out.lines([*places, *_code(out, clone.first), *_code(out, clone.second)])
    write_totals(run)


def _code(out: Terminal, fragment: Fragment) -> Iterator[str]:
    bar, dots = ("│", "…") if out.unicode else ("|", "...")
    lines = fragment.text.split("\n", _MOST_LINES)[:_MOST_LINES]
    for number, line in enumerate(lines, fragment.start):
        code = printable(line.removesuffix("\r")[:_WIDEST_LINE]) + (dots if len(line) > _WIDEST_LINE else "")
        yield f"{out.style(f'{number:4} {bar}', 'dim')} {code}"
    if (hidden := fragment.end - fragment.start + 1 - len(lines)) > 0:
        yield out.style(f"     {dots} {counted(hidden, 'more line')}", "dim")
    yield ""
