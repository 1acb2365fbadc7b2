"""Time the HTML report in Chromium: opening it, showing a family, and a search through all its code."""

import shutil
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import click
from playwright.sync_api import Page, sync_playwright

from benches import corpora, peers, synthetic
from benches.markdown import print_machine, print_row, start_table
from benches.measure import MEGABYTE
from benches.workspace import run, scratch

TARGET_SECONDS = 2
# With every kind of clone switched on, this many synthetic files hold over 10,000 families.
FILES = 13_000
_EVERY_KIND = ("--ignore-identifiers", "--max-gap-lines", "1")
# The second frame begins once the first has been painted.
_PAINTED = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def _seconds(page: Page, action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    page.evaluate(_PAINTED)
    return time.perf_counter() - started


def _visit(page: Page, report: Path) -> tuple[str, list[float]]:
    opening = _seconds(page, lambda: page.goto(report.as_uri()))
    families = page.inner_text("#count")
    showing = _seconds(page, lambda: page.keyboard.press("j"))
    searching = _seconds(page, lambda: page.get_by_label("Search").fill("return"))
    page.close()
    return families, [opening, showing, searching]


def _print_visits(name: str, project: Path, chromium: str, runs: int) -> None:
    with scratch() as output, sync_playwright() as playwright:
        run(*peers.twinspot(), *_EVERY_KIND, "--no-gitignore", "-r", "html", "-o", output, ".", cwd=project)
        report = Path(output, "jscpd-report.html")
        browser = playwright.chromium.launch(executable_path=chromium)
        visits = [_visit(browser.new_page(), report) for _ in range(runs)]
        medians = [statistics.median(step) for step in zip(*(steps for _, steps in visits), strict=True)]
        size = f"{report.stat().st_size / MEGABYTE:.0f} MB"
        verdict = "met" if medians[0] < TARGET_SECONDS else "**missed**"
        print_row(name, visits[0][0], size, *(f"{seconds:.2f} s" for seconds in medians), verdict)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--corpus", "names", multiple=True, help="Also measure this real corpus; may be repeated.")
@click.option("--runs", default=3, type=click.IntRange(1), help="Visits to each report; the median counts.")
def main(names: tuple[str, ...], runs: int) -> None:
    chromium = shutil.which("chromium")
    if not chromium:
        raise SystemExit("this benchmark needs chromium on the PATH")
    print_machine()
    columns = ("Project", "Listed", "Size", "Open", "First family", "First search")
    start_table("HTML report", *columns, f"Opens in {TARGET_SECONDS} s")
    with scratch() as project:
        synthetic.many_files(Path(project), FILES)
        _print_visits("synthetic", Path(project), chromium, runs)
    for name in names:
        _print_visits(name, corpora.fetch(name), chromium, runs)


if __name__ == "__main__":
    main()
