"""`init` and `ratchet` change thresholds and nothing else."""

import json
import os

import pytest


@pytest.fixture
def third(project, block):
    """A project with a third of its lines duplicated."""
    return project.write({"src/a.js": block(), "src/b.js": block(), "lib/c.js": block("c")})


def test_init_holds_todays_level(third, block):
    assert "33.33% of the lines are duplicated" in third.run("init").stdout
    assert third.read(".jscpd.json") == '{\n  "threshold": 33.4\n}\n'
    third.run()
    third.write({"src/d.js": block()}).run(code=1)


def test_init_saves_what_it_measured_with(third):
    third.run("init", "src", "-k", "70", "--formats-exts", "go:g", "--no-presets", "--workers", "1")
    assert json.loads(third.read(".jscpd.json")) == {
        "path": ["src"],
        "minTokens": 70,
        "formatsExts": {"go": ["g"]},
        "presets": False,
        "threshold": 50.1,
    }
    assert "10(50.00%)" in third.run("-s").stdout


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (".jscpd.json", "{}", '{"threshold": 33.4}'),
        (".jscpd.json", '{ "minLines": 5 }', '{ "minLines": 5, "threshold": 33.4 }'),
        (".jscpd.json", '{"threshold": 1}', '{"threshold": 33.4}'),
        (
            ".jscpd.json",
            '{\r\n\t"ignore": ["{a}", "//"] // "threshold": 1\r\n}\r\n',
            '{\r\n\t"ignore": ["{a}", "//"], // "threshold": 1\r\n\t"threshold": 33.4\r\n}\r\n',
        ),
        (".jscpd.json", "{\n  minLines: 5,\n}", '{\n  minLines: 5,\n  "threshold": 33.4,\n}'),
        (
            "package.json",
            '{\n  "threshold": 1,\n  "jscpd": {\n    "minLines": 5\n  }\n}\n',
            '{\n  "threshold": 1,\n  "jscpd": {\n    "minLines": 5,\n    "threshold": 33.4\n  }\n}\n',
        ),
        ("package.json", '{\n  "name": "é"\n}\n', '{\n  "name": "é",\n  "jscpd": {"threshold": 33.4}\n}\n'),
        (
            "pyproject.toml",
            "[tool.twinspot] # ours\r\nmin_lines = 5\r\n\r\n[x]\r\n",
            "[tool.twinspot] # ours\r\nmin_lines = 5\r\nthreshold = 33.4\r\n\r\n[x]\r\n",
        ),
        (
            "pyproject.toml",
            "[project]\nname = 'x'\n",
            "[project]\nname = 'x'\n\n[tool.twinspot]\nthreshold = 33.4\n",
        ),
    ],
)
def test_init_keeps_the_rest_of_a_file(third, name, before, after):
    third.write({name: before}).run("init", "-c", name)
    assert third.read(name) == after


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".jscpd.json", '{\r\n  /* "threshold": 1 é */ "threshold" : 90 , // agreed\r\n}'),
        ("pyproject.toml", "# é\r\n[x]\nthreshold = 1\r\n[tool.twinspot]\r\nthreshold = 90  # agreed"),
    ],
)
def test_ratchet_changes_only_the_number(third, name, text, mark, encoding):
    third.write({name: (mark + text).encode(encoding)}).run("ratchet")
    assert (third.root / name).read_bytes() == (mark + text.replace("90", "33.4")).encode(encoding)


@pytest.mark.parametrize(("threshold", "code"), [(33.35, 0), (10, 1)])
def test_ratchet_never_raises(third, threshold, code):
    text = json.dumps({"threshold": threshold})
    assert "stays at" in third.write({".jscpd.json": text}).run("ratchet", code=code).stdout
    assert third.read(".jscpd.json") == text


def test_ratchet_lowers_each_part_that_it_measured(third):
    def config(top, src):
        parts = [{"paths": ["x"], "minLines": 9}, {"paths": ["src"], "threshold": src}]
        return json.dumps({"overrides": [*parts, {"paths": ["gone"], "threshold": 9}], "threshold": top})

    third.write({".jscpd.json": config(20, 80)}).run("ratchet")
    assert third.read(".jscpd.json") == config(0.1, 50.1)


def test_ratchet_keeps_a_link_and_permissions(third):
    third.write({"shared.json": '{"threshold": 90}'})
    os.chmod("shared.json", 0o600)
    os.symlink("shared.json", ".jscpd.json")
    third.run("ratchet")
    assert third.read("shared.json") == '{"threshold": 33.4}'
    assert os.path.islink(".jscpd.json") and os.stat("shared.json").st_mode & 0o777 == 0o600


def test_nothing_is_written_without_a_basis(third):
    assert "twinspot init writes one" in third.run("ratchet", code=1).stderr
    assert "no files were analysed" in third.run("init", "-f", "go", code=1).stderr
    assert "outside this project" in third.run("init", "../lib", cwd="src", code=1).stderr
    assert not list(third.root.rglob("*.json"))


def test_ratchet_in_a_subfolder_measures_the_whole_project(third):
    third.write({".jscpd.json": '{"threshold": 90}', ".git/HEAD": ""}).run("ratchet", cwd="lib")
    assert third.read(".jscpd.json") == '{"threshold": 33.4}'
