"""Plant mutated copies of real functions among unrelated real ones, and score twinspot and jscpd on them.

Each function has a file to itself. A copy is found when the clones reported between its file and its
original's cover 70% of its lines. Any other pair of files with a clone between them is a false finding.
"""

import json
import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path

import click

from benches import peers
from benches.accuracy.functions import LANGUAGES, sample
from benches.accuracy.mutations import KINDS, mutate
from benches.workspace import note, run, scratch

MIN_COVERAGE = 0.7


@dataclass(frozen=True)
class Plant:
    kind: str
    original: str
    copy: str
    lines: range


@dataclass
class Score:
    planted: Counter[str] = field(default_factory=Counter)
    found: Counter[str] = field(default_factory=Counter)
    true_pairs: int = 0
    reported_pairs: int = 0

    def row(self, language: str, tool: str) -> str:
        shares = [(self.found[kind], self.planted[kind]) for kind in KINDS]
        shares += [(self.found.total(), self.planted.total()), (self.true_pairs, self.reported_pairs)]
        cells = "".join(f"{part / max(whole, 1):11.2%}" for part, whole in shares)
        return f"{language:11}{tool:9}{self.planted.total():7}{cells}"


def plant(language: str, folder: Path, copies: int, seed: int) -> list[Plant]:
    """Write `copies` functions with a copy and as many without, under names that tell nothing."""
    rng = random.Random(f"{seed} {language}")
    functions = sample(LANGUAGES[language], 2 * copies, rng)
    numbers = rng.sample(range(10**6), 2 * len(functions))
    folder.mkdir(parents=True)

    def write(source: str) -> str:
        name = f"f{numbers.pop():06}.{LANGUAGES[language].extension}"
        (folder / name).write_text(source)
        return name

    names = [write(function.source) for function in functions]
    plants = []
    for original, name, kind in zip(functions[::2], names[::2], cycle(KINDS)):
        if copy := mutate(original, kind, functions, rng):
            lines = range(copy.node.start_point.row + 1, copy.node.end_point.row + 2)
            plants.append(Plant(kind, name, write(copy.source), lines))
    return plants


def detect(command: list[str], folder: Path) -> dict[tuple[str, str], set[int]]:
    """For each ordered pair of files, the lines of the second that are reported as a clone of the first."""
    with scratch() as output:
        run(*command, ".", "--reporters", "json", "--output", output, cwd=folder)
        clones = json.loads(Path(output, "jscpd-report.json").read_text())["duplicates"]
    lines: dict[tuple[str, str], set[int]] = defaultdict(set)
    for clone in clones:
        first, second = clone["firstFile"], clone["secondFile"]
        for a, b in ((first, second), (second, first)):
            if a["name"] != b["name"]:
                lines[Path(a["name"]).name, Path(b["name"]).name].update(range(b["start"], b["end"] + 1))
    return dict(lines)


def tally(score: Score, plants: list[Plant], reported: dict[tuple[str, str], set[int]]) -> None:
    score.reported_pairs += len(reported) // 2
    for planted in plants:
        covered = reported.get((planted.original, planted.copy), set()).intersection(planted.lines)
        score.planted[planted.kind] += 1
        score.found[planted.kind] += len(covered) >= MIN_COVERAGE * len(planted.lines)
        score.true_pairs += (planted.original, planted.copy) in reported


@click.command(help=__doc__)
@click.argument("languages", nargs=-1, type=click.Choice(list(LANGUAGES)))
@click.option("--seed", default=1, show_default=True)
@click.option("--copies", default=200, show_default=True, help="Copies to plant in each language.")
@click.option("--similarity", default=0.8, show_default=True)
@click.option("--keep", type=click.Path(path_type=Path), help="Leave the planted files in this new folder.")
def main(languages: tuple[str, ...], seed: int, copies: int, similarity: float, keep: Path | None) -> None:
    tools = {"twinspot": [*peers.twinspot(), "--no-cache"], "jscpd": peers.jscpd()}
    totals = {tool: Score() for tool in tools}
    headings = "".join(f"{heading:>11}" for heading in (*KINDS, "recall", "precision"))
    print(f"{'language':11}{'tool':9}{'copies':>7}{headings}")
    with scratch() as temporary:
        for language in languages or LANGUAGES:
            note(f"planting {language}")
            folder = (keep or Path(temporary)) / language
            plants = plant(language, folder, copies, seed)
            for tool, command in tools.items():
                reported = detect([*command, f"--similarity={similarity}"], folder)
                score = Score()
                for tallied in (score, totals[tool]):
                    tally(tallied, plants, reported)
                print(score.row(language, tool))
    for tool, total in totals.items():
        print(total.row("all", tool))


if __name__ == "__main__":
    main()
