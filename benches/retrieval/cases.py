"""The model-written drafts, and the helpers that they should find."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

TOP = 3
"""How many answers to a draft count."""


@dataclass(frozen=True)
class Case:
    id: str
    project: str
    language: str
    draft: str
    description: str
    helpers: Sequence[tuple[str, str]]
    """The file and name of each right answer. A new draft has none."""

    def is_answered_by(self, corpus: Path, file: str, name: str) -> bool:
        """twinspot names files from the working directory, if that holds the corpus."""
        base = Path.cwd() if corpus.is_relative_to(Path.cwd()) else corpus
        return ((base / file).relative_to(corpus).as_posix(), name) in self.helpers


def load_cases(split: str) -> list[Case]:
    folder = Path(__file__).parent
    drafts = tomllib.loads((folder / "drafts.toml").read_text("utf-8"))["drafts"]
    cases = []
    for row in tomllib.loads((folder / "helpers.toml").read_text("utf-8"))["helper"]:
        if row["split"] == split:
            places = [f"{row['file']}:{row['name']}", *row.get("also", ())] if "file" in row else []
            helpers = [(file, name) for file, name in (place.split(":") for place in places)]
            draft = drafts[row["id"]]
            cases.append(Case(row["id"], row["project"], row["language"], draft, row["description"], helpers))
    return sorted(cases, key=lambda case: case.project)
