"""Whoever finishes a merge, cherry-pick, revert or rebase is not blamed for the code that it brings in."""

import shlex
import subprocess

import pytest

FROM_HEAD = ("--baseline-from-ref", "HEAD")
NOTHING = {"new": [], "removed": [], "drift": []}


def findings(project, *flags, **run):
    changes = project.report(*flags, **run)["changes"]
    return {key: changes[key] for key in NOTHING}


def stop_at_conflict(project, *command):
    with pytest.raises(subprocess.CalledProcessError):
        project.git(*command)
    assert "notes.txt" in project.git("ls-files", "--unmerged")


@pytest.fixture
def branches(pair, function):
    """`topic` adds two copies and edits one. Both branches edit u.js, and they conflict in notes.txt."""
    pair.write({"notes.txt": "first\n", "w.js": function("weight")}).commit()
    pair.git("checkout", "-q", "-b", "topic")
    edited = function("total").replace("4, ", "40, ")
    theirs = {"v.js": function("weight"), "u.js": function("unique") + function("weight"), "c.js": edited}
    pair.write(theirs | {"notes.txt": "theirs\n"}).commit()
    pair.git("checkout", "-q", "main")
    pair.write({"u.js": function("ours") + function("unique"), "notes.txt": "ours\n"}).commit()
    return pair


@pytest.mark.parametrize(
    "command", ["merge topic", "cherry-pick topic", "rebase main topic", "rebase --apply main topic"]
)
def test_only_what_is_added_on_top_is_new(branches, function, new_copies, command):
    stop_at_conflict(branches, *command.split())
    for flags in (
        FROM_HEAD,
        ("--changed",),
        ("--changed-only",),
        ("--against-project", "u.js", "v.js", "c.js"),
    ):
        assert findings(branches, *flags) == NOTHING, flags
    branches.write({"u.js": branches.read("u.js") + function("total")})
    assert new_copies(*FROM_HEAD) == [("u.js", "b.js")]


def test_a_revert_that_brings_a_copy_back(pair, new_copies):
    (pair.root / "c.js").unlink()
    removal = pair.write({"notes.txt": "one\n"}).commit()
    pair.write({"notes.txt": "two\n"}).commit()
    stop_at_conflict(pair, "revert", removal)
    assert (pair.root / "c.js").exists() and new_copies(*FROM_HEAD) == []


def test_a_branch_that_merges_its_target_is_compared_with_the_target_s_tip(branches, function, new_copies):
    branches.write({"z.js": function("ours")}).commit()
    stop_at_conflict(branches, "merge", "topic")
    assert new_copies("--baseline-from-ref", "topic") == [("z.js", "u.js")]


def test_a_conflict_between_two_pastes(pair, function):
    pair.git("branch", "topic")
    pair.write({"u.js": function("unique") + function("total"), "notes.txt": "ours\n"}).commit()
    pair.git("checkout", "-q", "topic")
    pair.write({"u.js": function("unique") * 2, "notes.txt": "theirs\n"}).commit()
    stop_at_conflict(pair, "merge", "main")
    for kept in (function("total"), function("unique"), function("total") + function("unique")):
        assert findings(pair.write({"u.js": function("unique") + kept}), *FROM_HEAD)["new"] == []


def test_an_octopus_merge_in_a_linked_work_tree(pair, function):
    for name in "xy":
        pair.git("checkout", "-q", "-b", name, "main")
        pair.write({f"{name}.js": function("total")}).commit()
    pair.git("worktree", "add", "-q", "../tree", "main")
    pair.git("-C", "../tree", "merge", "--no-commit", "--no-ff", "x", "y")
    assert findings(pair, *FROM_HEAD, cwd="../tree") == NOTHING


def test_a_hook_that_runs_before_git_has_noted_the_merge(pair, function):
    pair.git("checkout", "-q", "-b", "topic")
    pair.write({"v.js": function("unique")}).commit()
    pair.git("checkout", "-q", "main")
    command = shlex.join(
        [*pair.command, "--changed", "--fail-on-new-clones", "-r", "json", "-o", str(pair.output)]
    )
    hook = ".git/hooks/pre-merge-commit"
    (pair.write({hook: f"#!/bin/sh\n{command}\n"}).root / hook).chmod(0o755)
    pair.git("merge", "--no-ff", "--no-edit", "topic")
    assert (pair.output / "jscpd-report.json").exists()


def test_a_rebase_that_is_over_excuses_nothing(pair, function, new_copies):
    dropped = pair.write({"v.js": function("unique")}).commit()
    pair.git("reset", "-q", "HEAD~1")
    pair.git("update-ref", "REBASE_HEAD", dropped)
    assert new_copies(*FROM_HEAD) == [("v.js", "u.js")]
