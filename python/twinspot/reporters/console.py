"""The default report: each pair of copies, then the totals."""

from collections.abc import Iterator

from twinspot.reporters.console_parts import heading, place, write_totals
from twinspot.reporters.run import Run


def write(run: Run) -> None:
    run.out.lines(_pairs(run))
    write_totals(run)


def _pairs(run: Run) -> Iterator[str]:
    for clone in run.clones(excerpts=False):
        yield heading(run.out, clone)
        yield f" - {place(run.out, clone.first)} ({clone.lines} lines, {clone.tokens} tokens)"
        yield f"   {place(run.out, clone.second)}"
        yield ""
