"""Changes on disk reach the answers with no request to rescan."""

import os
import shutil
import sys

import pytest

pytestmark = pytest.mark.anyio


async def test_files_folders_branches_and_ignore_files(project, assistant, until, block):
    root = project.write({"a.js": block(), "b.js": block("b")}).root
    project.commit()
    project.git("checkout", "-q", "-b", "other")
    project.write({f"pkg/{n}/copy.js": block() for n in range(3)} | {f"pkg/{n}.js": "x" for n in range(70)})
    project.commit()
    project.git("checkout", "-q", "main")
    async with assistant() as server:

        async def becomes(*names):
            await until(lambda: server.files_with(block()), list(names))

        await becomes("a.js")
        project.write({"b.js": block()})
        await becomes("a.js", "b.js")
        (root / "b.js").rename(root / "c.js")
        await becomes("a.js", "c.js")
        (root / "c.js").unlink()
        await becomes("a.js")

        project.write({"new/deep/d.js": block()})
        await becomes("a.js", "new/deep/d.js")
        (root / "new").rename(root / "moved")
        await becomes("a.js", "moved/deep/d.js")
        shutil.rmtree(root / "moved")
        project.write({"moved/deep/e.js": block()})
        await becomes("a.js", "moved/deep/e.js")
        project.write({"moved/deep/f.js": block()})
        await becomes("a.js", "moved/deep/e.js", "moved/deep/f.js")

        project.write({".gitignore": "moved\n"})
        await becomes("a.js")
        project.write({".gitignore": "e.js\n"})
        await becomes("a.js", "moved/deep/f.js")
        project.write({"moved/deep/f.js": "changed in a folder that was ignored"})
        await becomes("a.js")

        project.git("checkout", "-q", "-f", "other")
        await becomes("a.js", "pkg/0/copy.js", "pkg/1/copy.js", "pkg/2/copy.js")
        project.write({".git/info/exclude": "pkg/1\n"})
        await becomes("a.js", "pkg/0/copy.js", "pkg/2/copy.js")
        project.git("checkout", "-q", "-f", "main")
        await becomes("a.js")

        if sys.platform == "linux":
            project.write(
                {os.fsdecode(b"\xff.txt"): "a name that the watcher cannot decode", "g.js": block()}
            )
            await becomes("a.js", "g.js")


async def test_a_config_that_is_broken_and_then_mended(project, assistant, until, block):
    project.write({"a.js": block(), "b.js": block(), ".jscpd.json": "{"})
    async with assistant() as server:

        async def note():
            return "minTokens in .jscpd.json" in (await server.ask("get_statistics")).get("note", "")

        async def fails():
            return (await server.client.call_tool("get_statistics", {})).is_error

        assert ".jscpd.json is not valid JSON" in await server.refusal("get_statistics")
        project.write({".jscpd.json": '{"ignore": ["b.js"]}'})
        await until(fails, False)
        assert await server.files_with(block()) == ["a.js"]

        project.write({".jscpd.json": '{"minTokens": "many"}'})
        await until(note, True)
        assert await server.files_with(block()) == ["a.js"]
        (project.root / ".jscpd.json").unlink()
        await until(lambda: server.files_with(block()), ["a.js", "b.js"])
        project.write({".config/jscpd.json": '{"ignore": ["a.js"]}'})
        await until(lambda: server.files_with(block()), ["b.js"])


async def test_a_project_behind_a_link_with_links_inside(project, assistant, until, block):
    root = project.write({"packages/ui/a.js": block(), "node_modules/.keep": ""}).root
    (root / "node_modules/ui").symlink_to("../packages/ui")
    (root.parent / "link").symlink_to(root)
    async with assistant(root.parent / "link", cwd=root.parent) as server:
        await until(lambda: server.files_with(block()), ["packages/ui/a.js"])
        (root / "packages/ui/a.js").rename(root / "packages/ui/b.js")
        await until(lambda: server.files_with(block()), ["packages/ui/b.js"])

        shutil.rmtree(root)
        await until(lambda: server.files_with(block()), [])
        project.write({"again.js": block()})
        await until(lambda: server.files_with(block()), ["again.js"])


@pytest.mark.skipif(sys.platform == "win32", reason="a working directory cannot be removed there")
async def test_the_config_is_still_followed_after_the_folder_is_made_anew(project, assistant, until, block):
    files = {"app/a.js": block(), "app/old/b.js": block(), "app/.jscpd.json": "{}"}
    project.write(files)
    async with assistant(cwd=project.root / "app") as client:
        assert await client.files_with(block()) == ["a.js", "old/b.js"]
        shutil.rmtree("app")
        project.write(files | {"app/.jscpd.json": '{"ignore": ["old"]}'})
        await until(lambda: client.files_with(block()), ["a.js"])
        assert (await client.ask("check_current_directory"))["files"] == 1
