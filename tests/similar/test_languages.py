"""Every language finds an edited copy, and tells it from a function that only has the same outline."""

import tomllib
from pathlib import Path

import pytest
import twinspot

SAMPLES = tomllib.loads(Path(__file__).with_name("languages.toml").read_text())


@pytest.mark.parametrize("file_name", SAMPLES)
def test_a_copy_matches_and_a_neighbour_does_not(project, file_name):
    project.write({f"{role}/{file_name}": text for role, text in SAMPLES[file_name].items()})
    [clone] = twinspot.scan(["."], similarity=0.8, min_tokens=1000).clones
    assert (clone.kind, clone.method) == ("similar", "ast")
    assert 0.85 < clone.similarity < 1
    sides = [(side.name, side.function.split(".")[-1]) for side in (clone.first, clone.second)]
    assert sides == [(f"copy/{file_name}", "amount"), (f"original/{file_name}", "total")]


@pytest.mark.parametrize("file_name", SAMPLES)
def test_a_syntax_error_costs_only_its_own_function(project, file_name):
    sample = SAMPLES[file_name]
    broken = sample["neighbour"].replace("(", "(( ?", 3)
    copy = sample["copy"].removeprefix("<?php").replace("package order", "")
    project.write({f"one/{file_name}": sample["original"], f"two/{file_name}": f"{broken}\n{copy}"})
    [clone] = twinspot.scan(["."], similarity=0.8, min_tokens=1000).clones
    assert clone.second.function.endswith("amount")
