"""`--baseline-from-ref`, `--changed` and `--against-project` in repositories of every shape."""

import os
import sys

import pytest

FROM_HEAD = ("--baseline-from-ref", "HEAD")
EVERY_MODE = [FROM_HEAD, ("--changed",), ("--changed-only",), ("--against-project", "z.js")]


def pairs(report):
    return [(c["firstFile"]["name"], c["secondFile"]["name"], c["isNew"]) for c in report["duplicates"]]


def test_changed_reports_the_clones_of_staged_unstaged_and_untracked_files(pair, function):
    assert pairs(pair.report("--changed")) == []
    pair.write({"c.js": "// edited\n" + function("total"), "v.js": function("unique")})
    pair.git("add", "v.js")
    pair.write({"w.js": function("unique")})
    report = pair.report("--changed")
    assert pairs(report) == [("b.js", "c.js", False), ("u.js", "v.js", True), ("u.js", "w.js", True)]
    assert report["statistics"]["total"]["sources"] == 5
    assert pairs(pair.report("--changed-only")) == [("v.js", "w.js", True)]


def test_a_clean_tree_is_not_an_empty_scan(pair):
    assert not pair.run("--changed-only", "--fail-on-empty", "--fail-on-new-clones").stderr


def test_a_branch_is_compared_with_where_it_left_its_base(pair, function, new_copies):
    pair.git("branch", "topic")
    (pair.root / "c.js").unlink()
    pair.commit("main removes a copy")
    pair.git("checkout", "-q", "topic")
    pair.write({"v.js": function("unique")}).commit()
    assert pairs(pair.report("--changed=main")) == [("u.js", "v.js", True)]
    assert pairs(pair.report("--changed", "--baseline-from-ref", "main")) == []
    assert new_copies("--baseline-from-ref", "main") == [("v.js", "u.js")]


def test_a_hook_s_files_are_checked_against_the_whole_project(pair, function):
    pair.write({"src/v.js": function("unique"), "src/README.txt": "", "untracked.js": function("total")})
    hook = ("--against-project", "--fail-on-new-clones")
    assert pairs(pair.report(*hook, "v.js", "README.txt", cwd="src", code=1)) == [("../u.js", "v.js", True)]
    assert not any(is_new for *_, is_new in pairs(pair.report(*hook, "b.js")))


def test_before_the_first_commit_everything_is_new(project, function, new_copies):
    project.write({"a.js": function("total"), "z.js": function("total")})
    assert "is not in a git repository" in project.run("--changed", code=1).stderr
    project.git("init", "-q")
    for flags in EVERY_MODE[1:]:
        assert new_copies(*flags) == [("z.js", "a.js")]
    assert "no commits yet" in project.run(*FROM_HEAD, code=1).stderr


def test_a_shallow_clone_works_or_says_what_to_fetch(pair, function, new_copies):
    pair.git("checkout", "-q", "-b", "topic")
    pair.write({"z.js": function("total")}).commit()
    pair.git("clone", "-q", "--depth=1", pair.root.as_uri(), "../shallow")
    for flags in (("--baseline-from-ref", "origin/main"), ("--changed=HEAD~1",)):
        assert "this clone is shallow" in pair.run(*flags, cwd="../shallow", code=1).stderr
    pair.git("-C", "../shallow", "fetch", "-q", "--depth=1", "origin", "main:refs/remotes/origin/main")
    assert new_copies("--baseline-from-ref", "origin/main", cwd="../shallow") == [("z.js", "b.js")]
    assert "git fetch --unshallow" in pair.run("--changed=origin/main", cwd="../shallow", code=1).stderr
    assert "did you mean origin/main" in pair.run("--changed=main", cwd="../shallow", code=1).stderr


def test_a_worktree_and_a_subfolder(pair, function, new_copies):
    pair.write({"app/d.js": function("total"), "app/e.js": function("total")}).commit()
    pair.git("worktree", "add", "-q", "../tree")
    pair.write({"../tree/app/a.js": function("total")})
    assert new_copies(*FROM_HEAD, "app", cwd="../tree") == [("app/a.js", "app/d.js")]
    assert new_copies("--changed", cwd="../tree/app") == [("a.js", "d.js")]


def test_a_project_that_is_reached_through_a_link(pair, function, new_copies):
    (pair.root.parent / "link").symlink_to(pair.root)
    pair.write({"z.js": function("total")})
    assert new_copies("--changed", "link", cwd="..") == [("link/z.js", "link/b.js")]


def test_a_submodule_is_read_at_the_commit_that_the_ref_records(pair, function, new_copies):
    pair.git("clone", "-q", ".", "../library")
    pair.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", "../library", "library")
    pair.commit()
    assert len(pair.report(*FROM_HEAD)["duplicates"]) == 4 and new_copies(*FROM_HEAD) == []
    pair.write({"library/a.js": function("unique")})
    assert [added for added, _ in new_copies("--changed")] == ["library/a.js"]
    assert new_copies("--changed", cwd="library") == [("a.js", "u.js")]


def test_a_sparse_checkout_does_not_make_a_paste_a_move(pair, function, new_copies):
    pair.write({"away/d.js": function("total")}).commit()
    pair.git("sparse-checkout", "set", "--cone", "here")
    pair.write({"z.js": function("total")})
    assert new_copies(*FROM_HEAD) == [("z.js", "b.js")]


def test_a_checkout_with_crlf_is_unchanged(pair, function):
    pair.write({"b.js": function("total").replace("\n", "\r\n")})
    assert pairs(pair.report("--changed")) == []


@pytest.mark.skipif(sys.platform != "linux", reason="other file systems refuse some of these names")
def test_odd_file_names(project, function, new_copies):
    names = ["-x.js", "a b.js", 'q"\\.js', "new\nline.js", "é*.js", ":(top)y.js", os.fsdecode(b"\xff.js")]
    project.write({name: function("total") for name in names})
    project.run("--baseline", "baseline.json", "--update-baseline")
    project.commit()
    project.write({"z\t.js": function("total")})
    for flags in (FROM_HEAD, ("--changed", "--ignore", "*.json"), ("--baseline", "baseline.json")):
        assert new_copies(*flags) == [("z\t.js", "-x.js")]


def test_a_ref_is_never_taken_for_an_option(pair):
    assert "git has no commit" in pair.run("--baseline-from-ref=--output=x", code=1).stderr


def test_nothing_is_written_and_no_setting_of_the_repository_is_run(pair, function):
    pair.write(
        {".gitattributes": "* filter=x diff=x\n", "baseline.json": '{"version": 2, "files": {}}'}
    ).commit()
    marker = pair.root.parent / "ran"
    program = pair.write({"../program": f"#!/bin/sh\ntouch '{marker}'\ncat\n"}).root / "../program"
    program.chmod(0o755)
    keys = (
        "core.fsmonitor core.pager core.sshCommand core.alternateRefsCommand diff.external diff.x.textconv "
        "filter.x.clean filter.x.smudge gpg.program pager.rev-list pager.ls-tree"
    )
    for key in keys.split():
        pair.git("config", key, str(program))
    pair.git("config", "core.sparseCheckout", "true")
    pair.write({"z.js": function("total"), "b.js": "// edited\n" + function("total")})

    def state():
        return {path: path.stat().st_mtime_ns for path in pair.root.rglob("*")}

    before = state()
    for flags in (*EVERY_MODE, ("--changed=main",), ("--baseline", "baseline.json")):
        pair.run(*flags, "--fail-on-new-clones", code=1)
    assert state() == before and not marker.exists()
    pair.git("status")
    assert marker.exists(), "the settings are live"


def test_renaming_the_scanned_folder_adds_no_copy(project, function, new_copies):
    project.write({"src/a.js": function("total"), "src/b.js": function("total")}).commit()
    project.git("mv", "src", "lib")
    assert new_copies("lib", *FROM_HEAD) == []
    project.write({"lib/c.js": function("total")})
    assert [copy for copy, _ in new_copies("lib", *FROM_HEAD)] == ["lib/c.js"]


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
@pytest.mark.parametrize("target", ["../lib", "../../elsewhere"])
def test_what_a_link_brings_in_is_not_new(project, function, new_copies, target):
    project.write({"src/a.js": function("total"), f"src/{target}/b.js": function("total")})
    (project.root / "src/linked").symlink_to(target)
    project.commit()
    flags = ("src", "--follow-symlinks", *FROM_HEAD)
    assert len(project.report(*flags)["duplicates"]) == 1
    assert new_copies(*flags) == []


def test_a_missing_merge_base_is_said(pair):
    pair.git("checkout", "-q", "--orphan", "other")
    pair.commit("unrelated")
    assert "found no merge base with main" in pair.run("--baseline-from-ref", "main").stderr
    assert "merge base" not in pair.run(*FROM_HEAD).stderr


@pytest.mark.parametrize("flags", [("--update-baseline",), ("--baseline", "missing.json")])
def test_changed_needs_no_baseline_file(pair, function, flags):
    pair.write({"v.js": function("unique")})
    assert "warning" in pair.run("--changed", *flags).stderr
    assert pairs(pair.report("--changed", *flags)) == [("u.js", "v.js", True)]
    assert pair.git("status", "--short") == "?? v.js"
