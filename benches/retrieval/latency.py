"""Time the search for existing helpers on a large project, and watch memory while one file is edited."""

import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial

import click
import psutil
import twinspot

from benches import corpora
from benches.markdown import print_machine, print_row, start_table
from benches.measure import MEGABYTE
from benches.retrieval.cases import load_cases

EDITS = 10_000


def resident_megabytes() -> str:
    return f"{psutil.Process().memory_info().rss / MEGABYTE:,.0f} MB"


@click.command(help=__doc__)
@click.argument("corpus", type=click.Choice(["sympy", "transformers", "django"]), default="sympy")
def main(corpus: str) -> None:
    folder = corpora.fetch(corpus)
    drafts = [case.draft for case in load_cases("tune") if case.language == "python"]
    index = twinspot.Index(folder, config=False, gitignore=False, presets=False)
    print_machine()
    start_table(f"Existing helpers in {corpus}", "step", "time", "processor time", "memory afterwards")

    def timed(step: str, jobs: Iterable[Callable[[], object]]) -> None:
        times = []
        for job in jobs:
            started = time.perf_counter(), time.process_time()
            job()
            times.append((time.perf_counter() - started[0], time.process_time() - started[1]))
        medians = (f"{statistics.median(column) * 1000:,.1f} ms" for column in zip(*times, strict=True))
        print_row(step, *medians, resident_megabytes())

    print_row("scan", "", "", resident_megabytes())
    timed("first question", [partial(index.existing, drafts[0], "python")])
    timed("a draft, median", (partial(index.existing, draft, "python") for draft in drafts * 5))
    for start in (0, EDITS // 2):
        # New names each time, so that a term that outlives its function shows as growth.
        texts = ("".join(drafts).replace("def ", f"def v{n}x") for n in range(start, start + EDITS // 2))
        edits = (partial(index.overlay, folder / "edited.py", text) for text in texts)
        timed(f"an edit, median, up to number {start + EDITS // 2:,}", edits)


if __name__ == "__main__":
    main()
