"""Thresholds and exit codes."""

import json

import pytest


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("", 0),
        ("-t 50", 0),
        ("-t 49", 1),
        ("--exit-code", 1),
        ("--exit-code 7 -t 60", 7),
        ("--exit-code 7 -t 1", 1),
    ],
)
def test_exit_code_at_fifty_percent(project, block, arguments, code):
    project.write({"a.js": block(), "b.js": block()})
    assert project.report(*arguments.split(), code=code)["statistics"]["total"]["percentage"] == 50


def test_exit_code_needs_a_clone(project, block):
    project.write({"a.js": block("a"), "b.js": block("b")})
    assert "No duplicates found." in project.run("--exit-code", "-t", "0").stdout


def test_the_failure_tells_close_figures_apart(project, block):
    project.write({"a.js": block(), "b.js": block(), "c.js": block("c")})
    assert "(33.33%) over threshold (33.3%)" in project.run("-t", "33.3", code=1).stderr


def test_an_empty_scan_warns_or_fails(project):
    assert "warning: no files were analysed" in project.run().stderr
    assert "ERROR: no files were analysed" in project.run("--fail-on-empty", code=1).stderr


@pytest.fixture
def configure(project, block):
    """`src` is clean and `tests` is half duplicated."""
    project.write({"src/a.js": block("a"), "tests/b.js": block("b"), "tests/c.js": block("b")})
    return lambda **config: project.write({".jscpd.json": json.dumps(config)})


def test_a_path_with_its_own_threshold_leaves_the_top_level_one(configure):
    configure(threshold=0, overrides=[{"paths": ["tests"], "threshold": 50}]).run()
    failed = configure(threshold=90, overrides=[{"paths": ["tests"], "threshold": 40}]).run(code=1)
    assert "(50.0%) over threshold (40.0%) in tests" in failed.stderr
    failed = configure(threshold=40, overrides=[{"paths": ["src"], "threshold": 0}]).run(code=1)
    assert "(50.0%) over threshold (40.0%) outside the overrides" in failed.stderr


def test_the_last_override_that_holds_a_file_wins(configure):
    strict, loose = {"formats": ["javascript"], "threshold": 0}, {"paths": ["tests/**"], "threshold": 50}
    configure(overrides=[strict, loose]).run()
    assert "in javascript" in configure(overrides=[loose, strict]).run(code=1).stderr


@pytest.mark.parametrize(
    ("config", "clones"),
    [
        ({"overrides": [{"paths": ["tests"], "minTokens": 101}]}, 0),
        ({"overrides": [{"paths": ["src"], "minTokens": 101}]}, 1),
        ({"overrides": [{"formats": ["javascript"], "minLines": 11}]}, 0),
        ({"overrides": [{"paths": ["tests"], "formats": ["python"], "minLines": 11}]}, 1),
        ({"minTokens": 500, "overrides": [{"paths": ["tests"], "minTokens": 100}]}, 1),
    ],
)
def test_minimum_sizes_per_path_and_format(configure, config, clones):
    assert len(configure(**config).report()["duplicates"]) == clones


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ({"threshold": 1}, "needs paths or formats"),
        ({"paths": ["a"]}, "needs minTokens, minLines or threshold"),
        ({"path": ["a"], "threshold": 1}, 'did you mean "paths"?'),
        ({"paths": ["a"], "minLines": "x"}, "minLines must be an integer"),
        ({"paths": ["["], "threshold": 1}, "invalid glob"),
        ({"formats": ["pyton"], "threshold": 1}, 'did you mean "python"?'),
    ],
)
def test_a_wrong_override_stops_the_run(configure, entry, words):
    message = configure(overrides=[entry]).run(code=1).stderr
    assert "overrides in .jscpd.json" in message and words in message


def test_a_threshold_that_only_a_flag_exceeds_is_explained(project, block):
    project.write({"a.js": block("a"), "b.js": block("b"), ".jscpd.json": '{"threshold": 1}'})
    assert "twinspot init with the same flags" in project.run("--ignore-identifiers", code=1).stderr
    assert "twinspot init" not in project.run("--ignore-identifiers", "--threshold", "1", code=1).stderr
