"""`--blame`: who wrote each copy."""

import os
import sys

import pytest

UNCOMMITTED = {"author": "Not Committed Yet", "commitSha": "0" * 40}


@pytest.fixture
def commit_as(project, monkeypatch):
    def commit(author, files):
        monkeypatch.setenv("GIT_AUTHOR_NAME", author)
        return {"author": author, "commitSha": project.write(files).commit()}

    return commit


def blames(project, *flags, **run):
    pairs = project.report("--blame", *flags, **run)["duplicates"]
    return {
        pair[side]["name"]: pair[side].get("blame") for pair in pairs for side in ("firstFile", "secondFile")
    }


def authors(project, **run):
    return {name: blame and blame["author"] for name, blame in blames(project, **run).items()}


def indented(text, lines):
    return "".join(" " * (number in lines) + line for number, line in enumerate(text.splitlines(True), 1))


def test_a_copy_belongs_to_the_commit_that_wrote_most_of_it(project, block, commit_as):
    ann = commit_as("Ann", {"a.js": block(), "c.js": block(), "d.js": block("d")})
    bo = commit_as("Bo Ö", {"a.js": indented(block(), [1, 2]), "b.js": block(), "d.js": block("d") + block()})
    project.write({"c.js": indented(block(), range(2, 9)), "staged.js": block(), "untracked.js": block()})
    project.git("add", "staged.js")
    assert blames(project) == {
        "a.js": ann,
        "b.js": bo,
        "c.js": UNCOMMITTED,
        "d.js": bo,
        "staged.js": UNCOMMITTED,
        "untracked.js": None,
    }
    assert "blame" not in project.report()["duplicates"][0]["firstFile"]


def test_the_console_names_the_authors(project, block, commit_as):
    commit_as("Ann", {"a.js": block(), "b.js": block()})
    commit_as("Bo\x1b[2J.x", {"b.js": indented(block(), [2])})
    project.write({"b.js": "// new\n\n" + indented(block(), [2, 4]), "c.js": block()})
    assert "a.js:1-10  by Ann\n" in project.run("-b").stdout
    text = project.run("-b", "-r", "console-full").stdout
    assert r"b.js [3:1 - 12:23] by Ann, Bo\x1b[2J.x, Not Committed Yet" in text
    for number, author in enumerate(["Ann", r"Bo\x1b[2J.x", "Ann", "Not Committed Yet", "Ann"], 3):
        assert f"{number:4} │ {author:20} │ " in text
    assert "c.js [1:1 - 10:23]\n" in text


def test_line_ends_and_encodings_do_not_shift_the_lines(project, block, commit_as):
    saved = {
        "crlf.js": lambda text: text.replace("\n", "\r\n"),
        "wide.js": lambda text: text.encode("utf-16"),
        "unended.js": lambda text: "\ufeff" + text.rstrip(),
        "stray.js": lambda text: "\r" * 30 + text,
    }
    own = {name: block(name[:4], 30) for name in saved}
    commit_as("Ann", {name: save(own[name]) for name, save in saved.items()} | {"a.js": block()})
    commit_as("Bo", {name: save(own[name] + block()) for name, save in saved.items()})
    project.write({"a.js": block().replace("\n", "\r\n")})  # as a checkout on Windows leaves it
    assert authors(project) == {"a.js": "Ann"} | dict.fromkeys(saved, "Bo")


@pytest.mark.skipif(sys.platform != "linux", reason="needs file names that are not Unicode")
def test_odd_names_from_a_subfolder(project, block, commit_as):
    names = ["-L1.js", ":(top)*.js", 'quo"te\n.js', "é ü.js", os.fsdecode(b"caf\xe9.js"), "HEAD..js"]
    commit_as("Ann", {f"src/{name}": block() for name in names})
    assert list(authors(project, cwd="src").values()) == ["Ann"] * len(names)


def test_renames_nested_repositories_and_the_usual_files(project, block, commit_as):
    commit_as("Ann", {"old.js": block(), "b.js": block()})
    project.git("mv", "old.js", "a.js")
    formatting = commit_as("Formatter", {"b.js": indented(block(), range(99))})
    project.write({"inner/c.js": block(), ".git-blame-ignore-revs": f"# format\n{formatting['commitSha']}\n"})
    for command in (["init"], ["add", "."], ["commit", "-m", "x", "--author", "Cy <cy@example.invalid>"]):
        project.git("-C", "inner", *command)
    project.write({"inner/.mailmap": "Cyril <cy@example.invalid>\n"})
    assert authors(project) == {"a.js": "Ann", "b.js": "Ann", "inner/c.js": "Cyril"}


def test_missing_history_is_a_warning(project, block, commit_as):
    project.write({"a.js": block(), "b.js": block()})
    assert "not in a git repository" in project.run("-b").stderr
    project.git("init", "-q")
    project.git("add", "a.js")
    assert blames(project) == {"a.js": UNCOMMITTED, "b.js": None}
    commit_as("Ann", {})
    commit_as("Bo", {})
    assert "git is not installed" in project.run("-b", env={"PATH": ""}).stderr
    project.git("clone", "-q", "--depth", "1", project.root.as_uri(), "../shallow")
    assert "this clone is shallow" in project.run("-b", cwd="../shallow").stderr


@pytest.mark.skipif(os.name != "posix", reason="needs a shell")
def test_a_repositorys_settings_run_nothing(project, block, commit_as, tmp_path):
    commit_as("Ann", {"a.js": block(), "b.js": block(), ".gitattributes": "* filter=x diff=x\n"})
    commit_as("Bo", {"c.js": block()})
    trap, sprung, mailmap = tmp_path / "trap", tmp_path / "sprung", tmp_path / "mailmap"
    trap.write_text(f"#!/bin/sh\ntouch '{sprung}'\n")
    trap.chmod(0o755)
    mailmap.write_text("Outside <test@example.invalid>\n")
    commands = "filter.x.clean filter.x.smudge diff.x.textconv diff.x.command diff.external core.fsmonitor"
    for key in (*commands.split(), "core.pager", "pager.blame", "gpg.program", "core.alternateRefsCommand"):
        project.git("config", key, trap)
    for key in ("mailmap.file", "blame.ignoreRevsFile"):
        project.git("config", key, mailmap)
    project.git("config", "log.showSignature", "true")
    project.write({"b.js": indented(block(), [1]), "new.js": block()})

    assert authors(project) == {"a.js": "Ann", "b.js": "Ann", "c.js": "Bo", "new.js": None}
    assert len(project.report("--history")["history"]["points"]) == 3
    assert not sprung.exists()
    project.git("blame", "--no-ignore-revs-file", "--no-textconv", "b.js")
    assert sprung.exists()


def test_git_is_asked_only_about_the_files_that_are_shown(project, block, commit_as, tmp_path):
    commit_as("Ann", {f"{name}{copy}.js": block(name) for name in "abcd" for copy in range(7)})

    def count_calls(*flags):
        trace = tmp_path / "trace"
        trace.write_text("")
        printed = project.run("--blame", *flags, env={"GIT_TRACE": str(trace)}).stdout
        return trace.read_text().count("git blame "), printed.count(" by Ann")

    assert count_calls("--top=2") == (10, 10)
    assert count_calls("--top=0") == (28, 28)
    assert count_calls("--top=2", "-r", "console,sarif", "-o", project.output) == (28, 10)
    assert count_calls("--silent") == (0, 0)
