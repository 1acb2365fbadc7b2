import json
import os
import sys

import pytest
import xxhash

USE = ("--baseline", "baseline.json")
UPDATE = (*USE, "--update-baseline")


def test_an_update_marks_what_is_new_but_passes(pair, function, new_copies):
    assert "create it with --update-baseline" in pair.run(*USE, code=1).stderr
    assert "2 added, 0 removed, 2 total" in pair.run(*UPDATE).stderr
    pair.write({"z.js": function("total")})
    assert new_copies(*UPDATE, "--fail-on-new-clones") == [("z.js", "b.js")]
    assert new_copies(*USE) == []
    (pair.root / "z.js").unlink()
    assert "0 added, 1 removed, 2 total" in pair.run(*UPDATE).stderr


def test_shifted_and_reformatted_code_leaves_the_file_as_it_is(pair, function):
    pair.run(*UPDATE)
    before = pair.read("baseline.json")
    pair.write(
        {"b.js": "// new\n" + function("other") + function("total").replace("'", '"').replace(";", "")}
    )
    pair.run(*UPDATE, "--workers", "1")
    assert pair.read("baseline.json") == before


def test_the_updates_of_two_branches_merge(pair, function, new_copies):
    pair.run(*UPDATE)
    pair.commit()
    for branch, prefix in (("one", "a"), ("two", "z")):
        pair.git("checkout", "-q", "-b", branch, "main")
        pair.write({f"{prefix}{n}.js": function(branch) for n in (1, 2)}).run(*UPDATE)
        pair.commit()
    pair.git("merge", "-q", "--no-edit", "one")
    assert new_copies(*USE) == []


def test_it_holds_from_any_folder_and_for_any_part(project, function, new_copies):
    project.write(
        {"app/b.js": function("total"), "app/c.js": function("total"), "lib/d.js": function("total")}
    )
    project.run(*UPDATE)
    project.commit()
    assert new_copies("--baseline", "../baseline.json", cwd="app") == []
    project.write({"app/a.js": function("total")})
    assert new_copies("--baseline", "../baseline.json", cwd="app") == [("a.js", "b.js")]


def test_outside_git_the_newer_file_is_the_added_one(project, function, new_copies):
    project.write({"m.js": function("unique")}).run(*UPDATE)
    os.utime(project.root / "m.js", (1, 1))
    project.write({"a.js": function("unique")})
    assert new_copies(*USE) == [("a.js", "m.js")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_is_read_as_editors_save_it(pair, new_copies, encoding):
    pair.run(*UPDATE)
    pair.write({"baseline.json": pair.read("baseline.json").replace("\n", "\r\n").encode(encoding)})
    assert new_copies(*USE) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"version": 3, "files": 1}', "has version 3, and this twinspot reads up to 2; upgrade"),
        ('{"version": 2, "files": {"a.js": ["AAAA"', "is damaged: EOF while parsing a list at line 1"),
        ('{"version": 2, "files": {"a.js": ["AAA"]}}', "is damaged: the entry of a.js"),
        ('{"version": 1, "fingerprints": {"xyz": 1}}', "is damaged: xyz is not a fingerprint"),
        ('{"version": "2"}', "is damaged: its version"),
        ('{\n<<<<<<< HEAD\n"version": 2\n=======\n>>>>>>> x\n}', "has merge conflict markers (line 2)"),
        ('{"name": "app"}', "has no version, so it is not a baseline"),
        ("print(1)", "is not a JSON object"),
        ("\n", "is empty"),
        ('{"version": 2}'.encode("utf-16-le"), "is damaged: it is binary, or UTF-16 without"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(project, content, cause):
    saved = project.write({"baseline.json": content}).read("baseline.json")
    assert f"the baseline baseline.json {cause}" in project.run(*UPDATE, code=1).stderr
    assert project.read("baseline.json") == saved


def test_jscpd_s_file_is_read_and_converted(pair, function, new_copies):
    lines = function("total").rstrip("\n").encode()
    fingerprints = {xxhash.xxh3_64_hexdigest(lines + b"\0" + lines): 1}
    pair.write({"baseline.json": json.dumps({"version": 1, "fingerprints": fingerprints, "head": "0" * 40})})
    assert "convert it by running with --update-baseline" in pair.run(*USE, "--fail-on-new-clones").stderr
    pair.write({"z.js": function("total")})
    assert new_copies(*USE) == [("z.js", "b.js")]
    assert "converted from jscpd's format" in pair.run(*UPDATE).stderr
    assert json.loads(pair.read("baseline.json"))["version"] == 2
    assert new_copies(*USE) == []


def test_jscpd_s_file_blames_the_added_copy(pair, function, new_copies):
    lines = function("total").rstrip("\n").encode()
    fingerprints = {xxhash.xxh3_64_hexdigest(lines + b"\0" + lines): 1}
    pair.write({"baseline.json": json.dumps({"version": 1, "fingerprints": fingerprints})}).commit()
    pair.write({"a.js": function("total")})
    assert [added for added, _ in new_copies(*USE)] == ["a.js"]


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
@pytest.mark.parametrize("target", ["../outside/made.json", ".git/made.json"])
def test_an_update_does_not_follow_a_link_out_of_the_project(pair, target):
    (pair.root / "b.json").symlink_to(target)
    assert "link" in pair.run("--baseline", "b.json", "--update-baseline", code=1).stderr
    assert not (pair.root / target).exists()


def test_a_copy_that_was_committed_with_a_stale_baseline_stays_new(pair, function, new_copies):
    pair.run("--baseline", "b.json", "--update-baseline")
    pair.write({"v.js": function("unique")}).commit()
    assert new_copies("--baseline", "b.json") == [("v.js", "u.js")]


def test_a_fresh_baseline_holds_a_clone_that_also_lies_in_a_table(project, new_copies):
    """The copy of the whole table is noise and is not recorded, but it has the clone's statements."""
    rows = [f"  ['name{n}', {n}, {n * n}],\n" for n in range(40)]
    code = "".join(f"  load(a{n}, b),\n" for n in range(5)) + "".join(rows[:4])
    table = "".join(rows[20:]) + code + "".join(rows[4:20])
    project.write({"a.js": f"x = [\n{table}];\ny = {{ a: [\n{table}] }};\nz = [\n{code}  last];\n"})
    project.run("--baseline", "b.json", "--update-baseline")
    assert len(project.report("--ignore", "b.json")["duplicates"]) == 1
    assert new_copies("--baseline", "b.json") == []
