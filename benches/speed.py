"""Time twinspot beside its peers on real corpora, as whole processes that take turns."""

import compileall
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import click

from benches import corpora, peers
from benches.markdown import print_machine, print_row, start_table
from benches.measure import MEGABYTE, Measurement, RunFailed, measure, typical
from benches.workspace import note, scratch


@dataclass(frozen=True)
class Command:
    """Run in the corpus. `{scratch}` in `arguments` is a folder that is emptied after each round."""

    label: str
    tool: Callable[[], list[str]]
    arguments: str

    @property
    def is_peer(self) -> bool:
        return self.tool not in (peers.twinspot, peers.twinspot_with_presets)

    def measure(self, corpus: Path, folder: str, timeout: float) -> Measurement:
        arguments = [word.format(scratch=folder) for word in self.arguments.split()]
        return measure([*self.tool(), *arguments], corpus, timeout=timeout)


@dataclass(frozen=True)
class Comparison:
    """`ours` should be `speed` times as fast as `reference`, which should need `memory` times as much."""

    group: str
    corpus: str
    ours: Command
    reference: Command
    speed: float
    memory: float = 0


Results = dict[Command, Measurement | RunFailed]

# A corpus's own .gitignore would count or not, depending on whether the work folder is in a repository.
_EVERY_FILE = "--no-gitignore ."
_SILENT = f"-r silent {_EVERY_FILE}"
_EXACT = Command("exact", peers.twinspot, _SILENT)
_LARGE = ("transformers", "go", "java")
# jscpd would take the whole machine's memory on Linux, so the target is absolute.
_LINUX_SECONDS, _LINUX_MEGABYTES = 10, 1024


def _comparisons() -> Iterator[Comparison]:
    def jscpd(arguments: str) -> Command:
        return Command("jscpd", peers.jscpd, arguments)

    yield Comparison("exact", "django", _EXACT, jscpd(_SILENT), speed=5)
    for corpus in ("sympy", "web", *_LARGE):
        yield Comparison("exact", corpus, _EXACT, jscpd(_SILENT), 20 if corpus in _LARGE else 10, memory=10)

    fallow = Command("Fallow", peers.fallow, "--min-tokens 50 --min-lines 5 --no-cache --quiet")
    yield Comparison("peers", "web", _EXACT, fallow, speed=1, memory=1)
    pmd_flags = "--minimum-tokens 50 --language java --no-fail-on-violation --no-fail-on-error --format csv"
    pmd = Command("PMD CPD", peers.pmd_cpd, f"{pmd_flags} --dir .")
    yield Comparison("peers", "java", _EXACT, pmd, speed=1, memory=1)

    for group, flags, rest, names in (
        ("reports", "-r json,html,sarif", f"-o {{scratch}}/report {_EVERY_FILE}", _LARGE),
        ("renamed", "--ignore-identifiers --ignore-literals", _SILENT, ("transformers", "java")),
        ("gaps", "--max-gap-lines 3", _SILENT, ("transformers", "java")),
    ):
        ours = Command(f"`{flags}`", peers.twinspot, f"{flags} {rest}")
        for corpus in names:
            yield Comparison(group, corpus, ours, jscpd(ours.arguments), speed=10)

    similar = f"--similarity=0.85 {_SILENT}"
    for corpus in ("sympy", "transformers", "java"):
        # The second run of a round finds the cache that the first one filled.
        for cache, speed in (("cold", 3), ("warm", 10)):
            ours = Command(
                f"`--similarity=0.85`, {cache}", peers.twinspot, f"--cache-dir {{scratch}}/cache {similar}"
            )
            yield Comparison("similar", corpus, ours, jscpd(similar), speed, memory=1)

    console = Command("console, with presets", peers.twinspot_with_presets, _EVERY_FILE)
    silent = Command("`-r silent`", peers.twinspot_with_presets, _SILENT)
    two_threads = Command("`--workers 2`", peers.twinspot, f"--workers 2 {_SILENT}")
    one_thread = Command("`--workers 1`", peers.twinspot, f"--workers 1 {_SILENT}")
    for corpus in ("transformers", "go"):
        yield Comparison("console", corpus, console, silent, speed=1 / 1.2)
    for corpus in ("go", "jdk", "linux"):
        yield Comparison("threads", corpus, two_threads, one_thread, speed=1.7)


COMPARISONS = tuple(_comparisons())


def take_turns(commands: list[Command], corpus: Path, runs: int, peer_runs: int, timeout: float) -> Results:
    """Run each distinct command once a round. One that fails is not run again."""
    samples: dict[Command, list[Measurement]] = {command: [] for command in commands}
    failures: Results = {}
    for round_number in range(max(runs, peer_runs)):
        with scratch() as folder:
            for command, measurements in samples.items():
                if command in failures or round_number >= (peer_runs if command.is_peer else runs):
                    continue
                try:
                    measurements.append(command.measure(corpus, folder, timeout))
                    note(f"{corpus.name}: {command.label}: {measurements[-1]}")
                except RunFailed as failure:
                    failures[command] = failure
    return {command: typical(taken) for command, taken in samples.items() if taken} | failures


def print_comparisons(title: str, comparisons: list[Comparison], results: Results) -> None:
    start_table(title, "Work", "twinspot", "Against", "Its run", "Speed", "Memory", "Target", "")
    for comparison in comparisons:
        _print_comparison(comparison, results)


def _print_comparison(comparison: Comparison, results: Results) -> None:
    ours, theirs = results[comparison.ours], results[comparison.reference]
    ratios, verdict = ("", ""), "not measured"
    if isinstance(ours, Measurement) and isinstance(theirs, Measurement):
        speed, memory = theirs.seconds / ours.seconds, theirs.peak_bytes / ours.peak_bytes
        ratios = (f"{speed:.2f}x", f"1/{memory:.1f}")
        verdict = "met" if speed >= comparison.speed and memory >= comparison.memory else "**missed**"
    target = f"{comparison.speed:.2g}x" + (f", 1/{comparison.memory:g}" if comparison.memory else "")
    print_row(comparison.ours.label, ours, comparison.reference.label, theirs, *ratios, target, verdict)


def _print_linux(result: Measurement | RunFailed) -> None:
    verdict = "not measured"
    if isinstance(result, Measurement):
        met = result.seconds <= _LINUX_SECONDS and result.peak_bytes <= _LINUX_MEGABYTES * MEGABYTE
        verdict = "met" if met else "**missed**"
    start_table("linux", "Work", "twinspot", "Target", "")
    print_row(_EXACT.label, result, f"{_LINUX_SECONDS} s, {_LINUX_MEGABYTES:,} MB", verdict)


_GROUPS = [*dict.fromkeys(comparison.group for comparison in COMPARISONS), "linux"]
_CORPORA = [*dict.fromkeys(comparison.corpus for comparison in COMPARISONS)]


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--only", multiple=True, type=click.Choice(_GROUPS), help="A kind of work; may be repeated.")
@click.option("--corpus", "names", multiple=True, type=click.Choice(_CORPORA), help="May be repeated.")
@click.option("--runs", default=3, type=click.IntRange(1), help="Runs of twinspot; the median counts.")
@click.option("--peer-runs", default=1, type=click.IntRange(1), help="Runs of each peer.")
@click.option("--timeout", default=150.0, help="Seconds after which a run is stopped.")
def main(only: tuple[str, ...], names: tuple[str, ...], runs: int, peer_runs: int, timeout: float) -> None:
    # Installing a wheel does this. A checkout under PYTHONDONTWRITEBYTECODE would compile on every run.
    compileall.compile_dir(Path(__file__).parent.parent / "python", quiet=1)
    print_machine()
    print(f"jscpd {peers.JSCPD_VERSION}, Fallow {peers.FALLOW_VERSION}, PMD {peers.PMD_VERSION}")
    for name in names or _CORPORA:
        chosen = [row for row in COMPARISONS if row.corpus == name and row.group in (only or _GROUPS)]
        if not chosen:
            continue
        commands = [command for row in chosen for command in (row.ours, row.reference)]
        results = take_turns(commands, corpora.fetch(name), runs, peer_runs, timeout)
        print_comparisons(name, chosen, results)
    if "linux" in only or not (only or names):
        _print_linux(take_turns([_EXACT], corpora.fetch("linux"), runs, peer_runs, timeout)[_EXACT])


if __name__ == "__main__":
    main()
