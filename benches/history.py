"""Time `--history` beside jscpd's, on a repository made of one commit for each release of a package."""

import json
import shutil
from pathlib import Path

import click

from benches import peers
from benches.markdown import print_machine
from benches.registries import Wheel
from benches.speed import Command, Comparison, print_comparisons, take_turns
from benches.workspace import kept, note, run, scratch

_PATCH_RELEASES = {"5.0": 10, "5.1": 12, "5.2": 8}
_RELEASES = [f"{minor}.{patch}" for minor, count in _PATCH_RELEASES.items() for patch in range(count)]
_FLAGS = f"--history --history-limit {len(_RELEASES)} -r json -o {{scratch}} ."


def _commit_releases(folder: Path) -> None:
    identity = ("-c", "user.name=benches", "-c", "user.email=benches@example.invalid")
    git = ("git", "-C", folder, *identity, "-c", "commit.gpgSign=false", "-c", "gc.auto=0")
    run(*git, "init")
    for release in _RELEASES:
        with scratch() as downloads:
            Wheel("django", release).unpack(Path(downloads), Path(downloads, "wheel"))
            shutil.rmtree(folder / "django", ignore_errors=True)
            Path(downloads, "wheel", "django").rename(folder / "django")
        run(*git, "add", "--all")
        run(*git, "commit", "--message", release)
    run(*git, "gc")  # packed, as a clone is


def _count_wrong_points(repository: Path) -> int:
    """Checks out each commit of the history, and scans it."""
    with scratch() as folder:
        clone = Path(folder, "clone")
        run("git", "clone", repository, clone)

        def report(*flags: str) -> str:
            run(*peers.twinspot_with_presets(), "-r", "json", "-o", folder, *flags, cwd=clone)
            return Path(folder, "jscpd-report.json").read_text()

        wrong = 0
        for point in json.loads(report("--history=HEAD"))["history"]["points"][:-1]:
            run("git", "checkout", "--force", point["commit"], cwd=clone)
            total = json.loads(report())["statistics"]["total"]
            if different := {
                key: (point[key], total[key]) for key in total if point.get(key, total[key]) != total[key]
            }:
                note(f"{point['short']}: {different}")
                wrong += 1
    return wrong


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--repository", type=click.Path(exists=True, path_type=Path), help="Use this one instead.")
@click.option("--runs", default=3, type=click.IntRange(1), help="Runs of twinspot; the median counts.")
@click.option("--verify", is_flag=True, help="Compare each point with a scan of its checkout; time nothing.")
def main(repository: Path | None, runs: int, verify: bool) -> None:
    folder = repository.resolve() if repository else kept("django-releases", _commit_releases)
    if verify:
        print(f"{_count_wrong_points(folder)} points differ from a scan of their checkout")
        return
    ours, theirs = Command("`--history`", peers.twinspot, _FLAGS), Command("jscpd", peers.jscpd, _FLAGS)
    print_machine()
    results = take_turns([ours, theirs], folder, runs, peer_runs=1, timeout=900)
    print_comparisons(folder.name, [Comparison("history", folder.name, ours, theirs, speed=20)], results)


if __name__ == "__main__":
    main()
