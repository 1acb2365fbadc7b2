"""Checkouts whose files are not their blobs, or that lack some of their objects."""

import hashlib
import os
import re
import shlex
import subprocess
import sys

import pytest

FROM_HEAD = ("--baseline-from-ref", "HEAD")
MODES = [FROM_HEAD, ("--changed",), ("--changed-only",)]


def assert_unchanged(project, new_copies):
    assert len(project.report()["duplicates"]) == 1
    assert new_copies(*FROM_HEAD) == []
    assert project.report("--changed")["duplicates"] == project.report("--changed-only")["duplicates"] == []
    [pair] = project.report("--blame")["duplicates"]
    assert pair["secondFile"]["blame"] == {"author": "Test", "commitSha": project.git("rev-parse", "HEAD")}


def touch(project):
    for name in ("a.js", "b.js"):
        os.utime(project.root / name, (1, 1))


def follow_advice(project, *flags, cwd):
    [command] = re.findall(r"`(git .*?)`", project.run(*flags, cwd=cwd, code=1).stderr)
    environment = os.environ | {"GIT_ALLOW_PROTOCOL": "file"}
    subprocess.run(shlex.split(command), check=True, capture_output=True, env=environment)


@pytest.mark.parametrize("clean", ["tr a-y b-z", "gzip -n"])
def test_files_under_a_filter_are_unchanged_and_it_is_not_run(project, function, new_copies, clean):
    project.git("init", "-q")
    project.git("config", "filter.secret.clean", clean)
    project.write({".gitattributes": "*.js filter=secret\n", "a.js": function("x"), "b.js": function("x")})
    project.commit()
    for step in ("clean", "smudge", "process"):
        project.git("config", f"filter.secret.{step}", "touch ran")
    assert_unchanged(project, new_copies)
    assert [copy for copy, _ in new_copies("--changed")] == [] and not (project.root / "ran").exists()
    project.write({"b.js": function("x").replace("rate)", "RATE)"), "c.js": function("x")})
    assert {clone["secondFile"]["name"] for clone in project.report("--changed")["duplicates"]} == {
        "b.js",
        "c.js",
    }


def test_an_lfs_file_is_compared_with_its_stored_content(project, function, new_copies):
    code = function("total")
    digest = hashlib.sha256(code.encode()).hexdigest()
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize {len(code)}\n"
    project.write({"a.js": pointer, "b.js": pointer}).commit()
    project.write({f".git/lfs/objects/{digest[:2]}/{digest[2:4]}/{digest}": code, "a.js": code, "b.js": code})
    assert new_copies(*FROM_HEAD) == [] and project.report("--changed-only")["duplicates"] == []
    changes = project.write({"b.js": code.replace("7, ", "70, ")}).report(*FROM_HEAD)["changes"]
    assert (len(changes["new"]), len(changes["drift"])) == (0, 1)


@pytest.mark.parametrize(
    ("attributes", "encoding"),
    [("ident", "utf-8"), ("working-tree-encoding=UTF-16", "utf-16"), ("text=auto", "utf-8")],
)
def test_what_git_converts_is_no_change(project, function, new_copies, attributes, encoding):
    text = ("// $Id$\n" + function("total").replace("\n", "\r\n", 3)).encode(encoding)
    project.write({".gitattributes": f"*.js {attributes}\n", "a.js": text, "b.js": text}).commit()
    (project.root / "a.js").unlink()
    project.git("checkout", "a.js")
    assert_unchanged(project, new_copies)
    touch(project)
    assert_unchanged(project, new_copies)


def test_a_legacy_working_tree_encoding_is_no_change(project, function, new_copies):
    text = function("total").replace("'total'", "'totál'").encode("latin-1")
    attributes = "*.js working-tree-encoding=ISO-8859-1\n"
    project.write({".gitattributes": attributes, "a.js": text, "b.js": text}).commit()
    assert_unchanged(project, new_copies)


def test_a_staged_edit_is_a_change(pair, function):
    pair.write({"c.js": "// edited\n" + function("total")}).git("add", "c.js")
    assert len(pair.report("--changed")["duplicates"]) == 1


def clone(project, *options):
    project.git("config", "uploadpack.allowFilter", "true")
    project.git("clone", "-q", *options, project.root.as_uri(), "../it's a clone")
    return "../it's a clone"


@pytest.mark.parametrize("omitted", ["blob:none", "tree:0"])
def test_the_advice_for_a_partial_clone_works(pair, function, new_copies, omitted):
    pair.git("branch", "topic")
    pair.write({"u.js": "// main\n" + function("unique")}).commit()
    pair.git("checkout", "-q", "topic")
    pair.write({"u.js": function("unique") + function("total")}).commit()
    folder = clone(pair, f"--filter={omitted}")
    assert "twinspot never fetches" in pair.run("--blame", cwd=folder).stderr
    follow_advice(pair, "--baseline-from-ref", "origin/main", cwd=folder)
    assert new_copies("--baseline-from-ref", "origin/main", cwd=folder) == [("u.js", "b.js")]


def test_the_advice_for_the_history_of_a_partial_clone_works(pair, function):
    for number in range(3):
        pair.write({"u.js": f"// {number}\n" + function("unique")}).commit()
    folder = clone(pair, "--filter=blob:none")
    follow_advice(pair, "--history", cwd=folder)
    assert len(pair.report("--history", cwd=folder)["history"]["points"]) == 5


@pytest.mark.parametrize(
    ("omitted", "names"), [("blob:none", ["intro.mov"]), ("blob:limit=8k", ["intro.mov", "dump.json"])]
)
def test_a_partial_clone_may_lack_what_would_not_be_scanned(pair, new_copies, omitted, names):
    pair.write({name: name * 2000 for name in names}).commit()
    pair.git("rm", "-q", *names)
    pair.commit()
    folder = clone(pair, f"--filter={omitted}")
    for flags in (("--baseline-from-ref", "HEAD~1"), ("--changed-only=HEAD~1",), ("--changed", "--history")):
        assert new_copies(*flags, "--max-size=8kb", cwd=folder) == []


def test_the_advice_for_a_shallow_submodule_works(pair, function, new_copies, monkeypatch):
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    pair.git("clone", "-q", ".", "../library")
    pair.git("submodule", "add", "-q", (pair.root.parent / "library").as_uri(), "library")
    pair.commit()
    pair.write({"../library/v.js": function("unique")}).git("-C", "../library", "add", ".")
    pair.git("-C", "../library", "commit", "-qm", "copy")
    pair.git("-C", "library", "pull", "-q")
    pair.commit("bump")
    folder = clone(pair, "--recurse-submodules", "--shallow-submodules")
    follow_advice(pair, "--baseline-from-ref", "HEAD~1", cwd=folder)
    assert [copy for copy, _ in new_copies("--baseline-from-ref", "HEAD~1", cwd=folder)] == ["library/v.js"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no named pipes among files")
@pytest.mark.parametrize(
    "name",
    [".mailmap", ".git-blame-ignore-revs", ".gitattributes", ".gitignore", ".gitmodules", ".git/MERGE_HEAD"],
)
def test_a_named_pipe_stops_nothing(pair, function, name):
    pair.write({"c.js": "// edited\n" + function("total")})
    os.mkfifo(pair.root / name)
    assert "b.js:1-12  total by Test" in pair.run("--blame", "--changed", "--history").stdout
