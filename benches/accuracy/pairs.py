"""Print a seeded sample of the similar functions in real projects, to be read and labelled."""

import random
import textwrap
from collections.abc import Iterator
from contextlib import chdir

import click
import twinspot

from benches.corpora import fetch

PROJECTS = {
    "python": ("django", "sphinx", "mlflow"),
    "typescript": ("sanity", "tldraw"),
    "java": ("java",),
    "go": ("hugo", "lazygit"),
    "csharp": ("csharp",),
}


def similar_functions(language: str, similarity: float) -> Iterator[tuple[str, twinspot.Clone]]:
    formats = [language, "tsx"] if language == "typescript" else [language]
    for corpus in PROJECTS[language]:
        with chdir(fetch(corpus)):
            report = twinspot.scan(["."], similarity=similarity, kind=["ast"], format=formats, cache=False)
            clones = list(report.clones)
        yield from ((corpus, clone) for clone in clones)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--seed", default=1)
@click.option("--pairs", default=20, help="Pairs in each language.")
@click.option("--similarity", default=0.8)
def main(seed: int, pairs: int, similarity: float) -> None:
    for language in PROJECTS:
        found = list(similar_functions(language, similarity))
        for corpus, clone in random.Random(f"{seed} {language}").sample(found, pairs):
            sides = (clone.first, clone.second)
            print("###", corpus, *(f"{side.name}:{side.start}" for side in sides), clone.similarity, sep="\t")
            for side in sides:
                print(textwrap.dedent(" " * side.start_column + side.text), end="\n\f\n")


if __name__ == "__main__":
    main()
