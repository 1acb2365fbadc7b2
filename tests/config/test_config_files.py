"""Where config files are found, how they may be saved, and what they may not do."""

import json
import os

import pytest

PLACES = {
    ".jscpd.json": '{"minTokens": 1}',
    ".config/jscpd.json": '{"minTokens": 2}',
    ".config/.jscpd.json": '{"min-tokens": 3}',
    "package.json": '{"name": "x", "jscpd": {"minTokens": 4}}',
    "pyproject.toml": "[tool.twinspot]\nmin_tokens = 5\n",
}


def merged(project, *arguments, **run):
    return json.loads(project.run("--debug", *arguments, **run).stdout)


def test_the_first_place_wins(project):
    project.write(PLACES)
    for expected, name in enumerate(PLACES, 1):
        assert merged(project)["min_tokens"] == expected
        os.remove(name)


@pytest.mark.parametrize(("name", "expected"), [("package.json", 4), ("pyproject.toml", 5)])
def test_a_named_file_beats_discovery(project, name, expected):
    assert merged(project.write(PLACES), "-c", name)["min_tokens"] == expected


def test_no_config(project):
    assert merged(project.write(PLACES), "--no-config")["min_tokens"] == 50


def test_other_tools_files_are_passed_over(project):
    project.write({"package.json": '{"devDependencies": {"jscpd": "5"}}', "pyproject.toml": "broken ["})
    assert merged(project)["config"] is None


def test_parents_are_searched_up_to_the_repository_root(project):
    project.write({".jscpd.json": '{"minTokens": 9, "output": "out"}', "a/b/x.js": ""})
    assert merged(project, cwd="a/b")["config"] is None
    os.mkdir(".git")
    options = merged(project, cwd="a/b")
    assert (options["min_tokens"], options["output"]) == (9, str(project.root / "out"))
    assert options["paths"] == [str(project.root / "a/b")]
    os.mkdir("a/.git")
    assert merged(project, cwd="a/b")["config"] is None


def test_flags_beat_the_config(project):
    config = {"minTokens": 9, "minLines": 2, "ignore": ["a"], "absolute": True, "similarity": 0.9}
    project.write({".jscpd.json": json.dumps(config)})
    options = merged(project, "-k", "50", "-i", "b", "--no-absolute", "--no-similarity")
    names = ("min_tokens", "min_lines", "ignore", "absolute", "similarity")
    assert [options[name] for name in names] == [50, 2, ["b"], False, None]


@pytest.mark.parametrize(
    ("config", "name", "value"),
    [
        ({"threshold": "2.5"}, "threshold", 2.5),
        ({"formats": "go,c"}, "format", ["go", "c"]),
        ({"gitignore": False}, "gitignore", False),
        ({"noGitignore": True, "gitignore": True}, "gitignore", False),
        ({"noSymlinks": False}, "follow_symlinks", True),
        ({"ignoreIdentifiers": True}, "ignore_identifiers", "consistent"),
        ({"ignorePattern": "a,b"}, "ignore_pattern", ["a,b"]),
        ({"formatsExts": {"go": ["g"], "c": "x,y"}}, "formats_exts", [["go", ["g"]], ["c", ["x", "y"]]]),
        ({"maxLines": None, "$schema": "s", "version": 1, "//": "note"}, "max_lines", None),
    ],
)
def test_jscpd_keys(project, config, name, value):
    result = project.write({".jscpd.json": json.dumps(config)}).run("--debug")
    assert json.loads(result.stdout)[name] == value
    assert result.stderr == "Using config from .jscpd.json\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".jscpd.json", '{\r\n  // why\r\n  "ignore": ["é//*", /* old */],\r\n}'),
        ("package.json", '{"jscpd": {"ignore": ["é//*"]}}\r\n'),
        ("pyproject.toml", '[tool.twinspot]\r\nignore = ["é//*"] # why'),
    ],
)
def test_files_as_people_save_them(project, name, text, encoding):
    assert merged(project.write({name: text.encode(encoding)}))["ignore"] == ["é//*"]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        (".jscpd.json", '{\n"ignore": ["a" }', ".jscpd.json is not valid JSON: line 2"),
        (".jscpd.json", "", "it is empty"),
        (".jscpd.json", "[]", "must hold an object"),
        (".jscpd.json", "[" * 100_000, "is not valid JSON"),
        (".jscpd.json", b'{"ignore": ["\xe9"]}', "save it as UTF-8"),
        (
            ".jscpd.json",
            '{"minTokens": true}',
            "minTokens in .jscpd.json must be a positive integer, got true",
        ),
        (".jscpd.json", '{"ignore": ["a", 1]}', "ignore in .jscpd.json has an item that must be"),
        (".jscpd.json", '{"ignore": ["["]}', "ignore in .jscpd.json: invalid glob"),
        (".jscpd.json", '{"minLines": 1, "min-lines": 2}', "contradicts minLines"),
        (".jscpd.json", '{"version": 2}', "reads only version 1"),
        ("package.json", '{"jscpd": 3}', "jscpd in package.json must be a table"),
        ("pyproject.toml", "[tool.twinspot]\nthreshold =", "pyproject.toml is not valid TOML"),
        (
            "pyproject.toml",
            '[tool.twinspot]\nmin_tokens = "fifty"',
            'min_tokens in pyproject.toml must be a positive integer, got "fifty"',
        ),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_broken_config_stops_the_run(project, name, content, words):
    assert words in project.write({name: content}).run(code=1).stderr


def test_unused_keys_warn_and_the_rest_applies(project):
    config = {"treshold": 1, "store": "redis", "workers": 2, "deadCode": {}, "minLines": 7}
    result = project.write({".jscpd.json": json.dumps(config)}).run("--debug")
    assert json.loads(result.stdout)["min_lines"] == 7
    assert result.stderr.count("warning:") == 4
    assert 'unknown key "treshold" in .jscpd.json; did you mean "threshold"?' in result.stderr


@pytest.mark.parametrize("end", ["}", ",}"])
def test_a_repeated_key_warns(project, end):
    result = project.write({".jscpd.json": '{"threshold": 1, "threshold": 9' + end}).run("--debug")
    assert '"threshold" is given twice' in result.stderr
    assert json.loads(result.stdout)["threshold"] == 9


def test_a_named_file_moves_only_path_and_baseline(project):
    config = {"path": ["src"], "baseline": "b.json", "output": "../out"}
    options = merged(project.write({"ci/c.json": json.dumps(config)}), "-c", "ci/c.json")
    found = [*options["paths"], options["baseline"], options["output"]]
    assert found == [
        str(project.root / "ci/src"),
        str(project.root / "ci/b.json"),
        str(project.root.parent / "out"),
    ]


@pytest.fixture
def outside(project):
    folder = project.root.parent / "outside"
    folder.mkdir()
    (project.root / "link").symlink_to(folder)
    return folder


@pytest.mark.parametrize("key", ["output", "cacheDir", "baseline", "path"])
@pytest.mark.parametrize("path", ["../outside", "link/x", ".git/hooks"])
def test_a_discovered_config_stays_in_the_project(project, outside, key, path):
    project.write({".jscpd.json": json.dumps({key: path, "reporters": ["json"]})})
    has_default = key in ("output", "cacheDir") and path == "../outside"
    assert f"{key} in .jscpd.json leads outside the project" in project.run(code=int(not has_default)).stderr
    assert os.listdir(outside) == []
    assert os.path.exists("report/jscpd-report.json") == has_default


def test_the_gate_runs_when_the_output_folder_is_not_used(project, outside, block):
    config = {"output": str(outside), "reporters": ["time", "json"], "threshold": 1}
    done = project.write({".jscpd.json": json.dumps(config), "a.js": block(), "b.js": block()}).run(code=1)
    assert "the default folder is used" in done.stderr and "over threshold" in done.stderr
    assert done.stdout.startswith("time: ") and os.listdir(outside) == []
    assert project.run("-r", "time,console", code=1).stdout.count("time: ") == 1


def test_the_user_can_lead_outside(project, outside):
    project.write({".jscpd.json": '{"output": "link", "reporters": ["json"]}'})
    project.run("-o", "link", "--report-name", "flag")
    project.run("-c", ".jscpd.json", "--report-name", "named")
    assert sorted(os.listdir(outside)) == ["flag.json", "named.json"]


def test_reports_are_not_written_through_links(project, outside):
    (outside / "kept").write_text("kept")
    os.symlink(outside, "report")
    assert "report is a link that leads outside" in project.run("-r", "json", code=1).stderr
    os.symlink(outside / "kept", "jscpd-report.json")
    project.run("-r", "json", "-o", ".")
    assert (os.listdir(outside), (outside / "kept").read_text()) == (["kept"], "kept")


def test_a_config_is_not_read_through_a_link_to_outside(project, outside):
    (outside / "c.json").write_text("{}")
    os.symlink(outside / "c.json", ".jscpd.json")
    assert "leads outside the project" in project.run(code=1).stderr


def test_a_link_to_a_missing_config_stops_the_run(project):
    os.symlink("shared.json", ".jscpd.json")
    assert "link to nothing" in project.run(code=1).stderr


def test_only_the_user_can_have_links_followed_to_outside(project, outside, block):
    (outside / "a.js").write_text(block())
    project.write({"b.js": block(), ".jscpd.json": '{"followSymlinks": true}'})
    assert project.report()["duplicates"] == []
    assert len(project.report("--follow-symlinks")["duplicates"]) == 1
