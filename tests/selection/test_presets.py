"""Presets whose proof lies in git or in other files, through the command and the live index."""

import subprocess

import twinspot


def git(folder, *arguments):
    subprocess.run(["git", "-C", folder, *arguments], check=True, capture_output=True)


def set_aside(project, *arguments):
    return [(entry["name"], entry["preset"]) for entry in project.report(*arguments)["setAside"]]


def test_a_worktree_inside_the_project_is_set_aside(project, block):
    project.write({"a.js": block()}).commit()
    git(project.root, "worktree", "add", "--detach", "trees/next")
    assert set_aside(project) == [("trees/next", "worktrees")]
    assert project.report("--baseline-from-ref", "HEAD", "--fail-on-new-clones")["duplicates"] == []
    assert len(project.report("--no-preset", "worktrees")["duplicates"]) == 1
    assert project.report("trees/next")["statistics"]["total"]["sources"] == 1


def test_checkouts_of_another_repository_stay(project, block):
    project.write({"a.js": block()}).commit()
    git(project.root, "clone", ".", "other")
    git(project.root / "other", "worktree", "add", "--detach", "../next")
    assert set_aside(project) == []


def test_the_worktrees_of_a_bare_repository_stay(project, block):
    project.write({"a.js": block()}).commit()
    git(project.root, "clone", "--bare", ".", "all/.git")
    git(project.root / "all", "worktree", "add", "--detach", "first")
    assert set_aside(project, "all") == []


def test_the_index_follows_the_files_that_prove_a_preset(project, block):
    project.write({"i18n/id.js": block()})
    index = twinspot.Index(project.root)
    assert "i18n/id.js" in index
    project.write({"i18n/en.js": "run();\n"})
    index.update("i18n/en.js")
    assert "i18n/id.js" not in index
    (project.root / "i18n/en.js").unlink()
    index.update("i18n/en.js")
    assert "i18n/id.js" in index


def test_matlab_can_be_chosen_for_its_extension(project):
    code = [f"total{n} = sum(rows(:, {n})) * {n} + limit;" for n in range(8)]
    project.write({name: "".join(f"{line} % {name}\n" for line in code) for name in ["one.m", "two.m"]})
    assert project.report()["duplicates"] == []
    assert len(project.report("--formats-exts", "matlab:m")["duplicates"]) == 1
