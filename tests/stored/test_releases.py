"""Baselines and accepted ids that a release wrote still match. README.md says why they are never updated."""

import json
import tomllib
from pathlib import Path

import pytest

CONFIGS = sorted(Path(__file__).parent.glob("*/*.config.json"))
# Copies that the release missed with these options, and that are now rightly reported.
FOUND_SINCE = {"490dc01/similarity.config.json": ["src/Braces_renamed.cs", "src/Dollars_renamed.kt"]}
GATE = ("--baseline", "baseline.json", "--fail-on-new-clones")


def copy_name(source, copy):
    stem, extension = source.split(".")
    return f"src/{stem}_{copy}.{extension}"


def project_files(data):
    files = {
        f"src/{side}/{name}": text for side in ("north", "south") for name, text in data["folder"].items()
    }
    for copy, replacements in data["copies"].items():
        for source, text in data["sources"].items():
            for old, new in replacements.items():
                text = text.replace(old, new)
            files[copy_name(source, copy)] = text
    return files


class Stored:
    """The project of a release, with its options and its baseline in place, and nothing accepted."""

    def __init__(self, config, project):
        data = tomllib.loads(config.with_name("project.toml").read_text("utf-8"))
        self.sources = data["sources"]
        self.config = config.read_text("utf-8")
        options = json.loads(self.config)
        self.accepted = options.pop("accept")
        baseline = config.with_name(config.name.replace(".config.", ".baseline.")).read_bytes()
        project.write(project_files(data) | {".jscpd.json": json.dumps(options), "baseline.json": baseline})
        for name in FOUND_SINCE.get(f"{config.parent.name}/{config.name}", ()):
            (project.root / name).unlink()


@pytest.fixture(params=CONFIGS, ids=lambda config: f"{config.parent.name}-{config.name.split('.')[0]}")
def stored(request, project):
    return Stored(request.param, project)


def files_with_clones(report):
    return {clone[side]["name"] for clone in report["duplicates"] for side in ("firstFile", "secondFile")}


def files_with_new_copies(report):
    return {clone["copy"]["name"] for clone in report["changes"]["new"]}


def test_nothing_is_new(project, stored):
    report = project.report(*GATE, code=None)
    assert report["changes"]["new"] == []
    assert files_with_clones(report) >= {copy_name(source, "verbatim") for source in stored.sources}


def test_nothing_is_new_after_renaming_files(project, stored):
    for file in list(project.root.glob("src/*.*")):
        file.rename(file.with_name(f"moved_{file.name}"))
    report = project.report(*GATE, code=None)
    assert report["duplicates"] and report["changes"]["new"] == []


def test_a_fresh_paste_is_new(project, stored):
    pastes = {copy_name(source, "pasted"): text for source, text in stored.sources.items()}
    assert files_with_new_copies(project.write(pastes).report(*GATE, code=1)) == set(pastes)


def test_every_accepted_id_matches(project, stored):
    report = project.write({".jscpd.json": stored.config}).report()
    assert len(report["accepted"]) == len(stored.accepted) > 0
    assert [entry for entry in report["accepted"] if entry["found"] != entry["copies"]] == []
    assert files_with_clones(report) == set()
