import codecs
import json
import re
import shlex
from pathlib import Path

import pytest
from twinspot.serving.mcp.tools import TOOLS

SKILLS = Path(__file__).parents[2] / "skills"
SERVER = {"type": "stdio", "command": "twinspot", "args": ["--mcp"]}


def contents(project):
    files = [path for path in project.root.rglob("*") if path.is_file()]
    return {path.relative_to(project.root).as_posix(): path.read_bytes() for path in files}


def test_an_empty_project_gets_everything_once(project):
    project.run("setup")
    first = contents(project)
    skills = {f".claude/skills/{name}/SKILL.md" for name in ("twinspot", "dry-refactoring")}
    assert set(first) == {".mcp.json", "CLAUDE.md", *skills}
    assert json.loads(first[".mcp.json"]) == {"mcpServers": {"twinspot": SERVER}}
    assert b"check_duplication" in first["CLAUDE.md"]
    assert "added" not in project.run("setup").stdout
    assert contents(project) == first


def test_what_the_files_hold_is_kept(project):
    servers = '{\r\n  // ours\r\n  "servers": {\r\n    "db": {"command": "é"}, // last\r\n  },\r\n}\r\n'
    project.write(
        {
            ".vscode/mcp.json": codecs.BOM_UTF8 + servers.encode(),
            ".cursor/mcp.json": '{"other": 1}',
            ".mcp.json": '{"mcpServers": {"twinspot": {"command": "uvx"}}}',
            "AGENTS.md": codecs.BOM_UTF8 + b"# Rules\r\nBe kind.",
            "CLAUDE.md": "See @AGENTS.md\n",
            ".claude/skills/twinspot/SKILL.md": "mine",
        }
    )
    before = contents(project)
    assert "is kept" in project.run("setup").stdout
    after = contents(project)
    for name in (".mcp.json", "CLAUDE.md", ".claude/skills/twinspot/SKILL.md"):
        assert after[name] == before[name]
    server = SERVER | {"args": ["--mcp", "${workspaceFolder}"]}
    added = f'// last\r\n    "twinspot": {json.dumps(server)},'
    assert after[".vscode/mcp.json"] == codecs.BOM_UTF8 + servers.replace("// last", added).encode()
    assert json.loads(after[".cursor/mcp.json"]) == {"other": 1, "mcpServers": {"twinspot": server}}
    assert after["AGENTS.md"].startswith(before["AGENTS.md"] + b"\r\n\r\n<!-- twinspot -->\r\n")
    assert after["AGENTS.md"].count(b"\n") == after["AGENTS.md"].count(b"\r\n")
    assert {".cursor/skills/twinspot/SKILL.md", ".github/skills/dry-refactoring/SKILL.md"} < set(after)
    project.run("setup")
    assert contents(project) == after


def test_a_named_assistant_and_linked_rule_files(project):
    project.write({"AGENTS.md": "# Rules\n"})
    (project.root / "CLAUDE.md").symlink_to("AGENTS.md")
    project.run("setup", "cursor")
    assert (project.root / "CLAUDE.md").is_symlink() and not (project.root / ".mcp.json").exists()
    assert project.read("CLAUDE.md").count("## Check before you write") == 1


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({".mcp.json": "{"}, ".mcp.json is not valid JSON"),
        ({".mcp.json": '{"mcpServers": []}'}, "mcpServers in .mcp.json must be an object"),
        ({"CLAUDE.md": b"caf\xe9 au lait"}, "CLAUDE.md is not valid UTF-8"),
        ({"CLAUDE.md/inner": ""}, "CLAUDE.md is not a file"),
    ],
)
def test_a_bad_file_stops_it_before_anything_is_written(project, files, message):
    before = contents(project.write(files))
    assert message in project.run("setup", code=1).stderr
    assert contents(project) == before


def test_it_writes_nothing_through_a_link_that_leaves_the_project(project):
    outside = project.root.parent / "outside"
    outside.mkdir()
    (project.root / ".claude").symlink_to(outside)
    assert "out of the project" in project.run("setup", code=1).stderr
    assert not list(outside.iterdir())


@pytest.mark.parametrize("name", ["twinspot", "dry-refactoring"])
def test_a_skill_names_only_tools_and_commands_that_exist(project, block, name):
    text = (SKILLS / name / "SKILL.md").read_text()
    assert re.match(rf"---\nname: {name}\ndescription: [^:\n]{{50,1024}}\n---\n", text)
    assert set(re.findall(r"`([a-z]+_[a-z_]+)`", text)) <= {tool.__name__ for tool in TOOLS}
    project.write({"FILE": "", "a.js": block(), "b.js": block()}).commit()
    [family] = project.report()["families"]
    for command in set(re.findall(r"`twinspot ([^`]+)`", text)):
        project.write({".jscpd.json": '{"threshold": 90}'})
        project.run(*shlex.split(command.replace(" ID", f" {family['id']}")))


def test_a_file_in_a_folder_s_place_stops_it_before_any_write(project):
    project.write({".claude/skills": "../skills"})
    assert ".claude/skills is not a folder" in project.run("setup", code=1).stderr
    assert not (project.root / ".mcp.json").exists()


def test_a_file_of_comments_keeps_them(project):
    project.write({".vscode/mcp.json": "// nothing yet"}).run("setup")
    comment, document = project.read(".vscode/mcp.json").split("\n", 1)
    assert (comment, list(json.loads(document)["servers"])) == ("// nothing yet", ["twinspot"])


def test_the_server_under_another_name_is_not_added_again(project):
    text = '{"mcpServers": {"dupes": {"command": "uvx", "args": ["twinspot", "--mcp"]}}}'
    project.write({".mcp.json": text}).run("setup")
    assert project.read(".mcp.json") == text


def test_its_skills_are_not_reported_as_copies(project):
    project.run("setup", "claude", "cursor", "vscode")
    names = [copy["name"] for family in project.report()["families"] for copy in family["copies"]]
    assert [name for name in names if "SKILL" in name] == []
