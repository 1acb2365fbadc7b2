"""What is saved holds for the whole project, and a scan that could not read everything says so."""

import json
import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import edn_format
import pytest
from twinspot.options.reporters import REPORTERS

UPDATE = ("-s", "--update-baseline")


@pytest.fixture
def shop(project, block):
    """Clones within `core`, between `core` and `ui`, and in another language, all in a baseline."""
    query = "".join(f"select a{n}, b, c from t{n} where d = {n};\n" for n in range(9))
    project.write(
        {"core/a.js": block(), "core/b.js": block(), "core/s.js": block("s"), "ui/s.js": block("s")}
    )
    project.write({"db/one.sql": query, "db/two.sql": query, "ui/own.js": block("own")})
    project.write({".jscpd.json": '{"baseline": "known.json", "threshold": 90}'}).commit()
    project.run(*UPDATE)
    return project


@pytest.mark.parametrize(
    ("folder", "flags"),
    [
        ("ui", ""),
        ("ui", "."),
        ("ui", "--no-config --baseline ../known.json"),
        ("ui", "--config ../.jscpd.json"),
        (".", "ui"),
        (".", "core/a.js"),
        (".", "--format sql"),
        (".", "--pattern **/s.js"),
        (".", "--ignore core"),
        (".", "--ignore-pattern .+"),
        (".", "--kind renamed"),
        (".", "--min-tokens 500"),
        (".", "--max-lines 9"),
        (".", "core ui --skip-local"),
    ],
)
def test_an_update_keeps_what_its_run_did_not_see(shop, folder, flags):
    before = shop.read("known.json")
    assert "0 added, 0 removed, 6 total" in shop.run(*UPDATE, *flags.split(), cwd=folder).stderr
    assert shop.read("known.json") == before


def test_an_update_of_a_part_still_adds_and_removes_there(shop, block):
    shop.write({"core/b.js": "", "core/n.js": block("n"), "core/né.js": block("n")})
    assert "2 added, 2 removed, 6 total (4 kept" in shop.run(*UPDATE, "core").stderr
    partial = shop.read("known.json")
    shop.run(*UPDATE)
    assert shop.read("known.json") == partial


def test_an_update_of_a_part_accepts_nothing_elsewhere(shop, block):
    shop.write({"db/x.js": block("x"), "db/y.js": block("x")}).run(*UPDATE, "ui")
    assert "1 new clones" in shop.run("--fail-on-new-clones", code=1).stderr


def test_a_first_baseline_made_in_a_subfolder_is_whole(shop):
    whole = shop.read("known.json")
    os.remove("known.json")
    shop.run(*UPDATE, cwd="ui")
    assert shop.read("known.json") == whole


@pytest.mark.parametrize(
    ("folder", "flags"),
    [
        (".", "ui"),
        (".", "-i core"),
        (".", "--skip-isolated core|ui"),
        (".", "--kind renamed"),
        ("ui", "-c ../.jscpd.json"),
    ],
)
def test_ratchet_goes_no_lower_than_the_whole_project(shop, folder, flags):
    level = shop.report()["statistics"]["total"]["percentage"]
    assert "by the config alone" in shop.run("ratchet", *flags.split(), cwd=folder).stdout
    assert level < json.loads(shop.read(".jscpd.json"))["threshold"] <= level + 0.1


def test_init_refuses_to_measure_something_other_than_its_config(shop):
    before = shop.read(".jscpd.json")
    assert "leave out --no-config" in shop.run("init", "--no-config", code=1).stderr
    assert "run twinspot init in .." in shop.run("init", "-c", "../.jscpd.json", cwd="ui", code=1).stderr
    assert shop.read(".jscpd.json") == before


@pytest.fixture(params=["core", "core/s.js"])
def locked(request, shop):
    """Runs Python in the project, part of which it may not read."""
    prefix = []
    if sys.platform == "win32" or (os.geteuid() == 0 and not shutil.which("setpriv")):
        pytest.skip("needs a user whom permissions bind")
    if os.geteuid() == 0:
        prefix = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]

    def run(*arguments):
        return subprocess.run([*prefix, sys.executable, *arguments], capture_output=True, text=True)

    os.chmod(request.param, 0)
    yield run
    os.chmod(request.param, 0o755)


@pytest.mark.parametrize("command", ["init", "ratchet", "--update-baseline", "--update-baseline ui"])
def test_nothing_is_saved_when_something_cannot_be_read(shop, locked, command):
    before = shop.read(".jscpd.json"), shop.read("known.json")
    done = locked("-m", "twinspot", *command.split())
    assert done.returncode == 1 and "is left as it is, because core" in done.stderr
    assert (shop.read(".jscpd.json"), shop.read("known.json")) == before


@pytest.mark.parametrize("command", ["init", "ratchet", "--update-baseline", "--update-baseline ui"])
def test_nothing_is_saved_from_a_sparse_checkout(shop, command):
    shop.commit()
    shop.git("sparse-checkout", "set", "--cone", "ui", "db")
    assert "this sparse checkout lacks core/a.js" in shop.run(*command.split(), code=1).stderr
    assert shop.git("status", "--porcelain") == ""


def test_a_sparse_checkout_that_has_all_the_code_is_whole(shop):
    shop.write({"art/logo.png": b"\0", "node_modules/x/index.js": "x"}).commit()
    shop.git("sparse-checkout", "set", "--cone", "ui", "db", "core")
    assert "0 added, 0 removed" in shop.run(*UPDATE).stderr


def test_a_copy_outside_a_sparse_checkout_has_not_moved_into_a_paste(shop, block):
    shop.commit()
    shop.git("sparse-checkout", "set", "--cone", "ui", "db")
    shop.write({"ui/paste.js": block("s")})
    assert "1 new clones" in shop.run("--fail-on-new-clones", code=1).stderr


@pytest.mark.parametrize(("folder", "code"), [("core", 1), ("theme", 0)])
def test_an_update_needs_the_submodules_that_the_baseline_covers(shop, folder, code):
    commit = shop.commit()
    shop.git("rm", "-rq", "core")
    shop.git("update-index", "--add", "--cacheinfo", f"160000,{commit},{folder}")
    os.mkdir(folder)
    assert ("the submodule core is not checked out" in shop.run(*UPDATE, code=code).stderr) == bool(code)


def test_every_reporter_and_the_library_say_that_the_scan_is_incomplete(shop, locked):
    writers = [name for name, files in REPORTERS.items() if files]
    assert "warning: the scan is incomplete: core" in locked("-m", "twinspot", "-r", ",".join(writers)).stderr
    texts = {path.name: path.read_text("utf-8") for path in (shop.root / "report").iterdir()}
    assert len(texts) == sum(map(len, REPORTERS.values()))
    assert json.loads(texts.pop("jscpd-report.json"))["isComplete"] is False
    assert [name for name, text in texts.items() if "incomplete" not in text] == []
    assert len(ElementTree.fromstring(texts["jscpd-report.xml"])) > 0
    assert edn_format.loads(texts["jscpd-report.edn"])[edn_format.Keyword("clones")]
    assert json.loads(texts["gl-code-quality-report.json"])[0]["location"]["path"].startswith("core")

    for name in set(REPORTERS) - {*writers, "threshold", "time"}:
        assert "The scan is incomplete: core" in locked("-m", "twinspot", "-r", name).stdout, name
    ask = "from twinspot import *\nfor r in scan(), Index().report(): print(r.is_complete, r.warnings)"
    assert locked("-c", ask).stdout.count("False ('the scan is incomplete: core") == 2


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_files_that_no_run_could_scan_leave_it_complete(shop):
    os.symlink("nowhere.js", "ui/link.js")
    report = shop.write({"ui/blob.js": b"\0"}).report("--follow-symlinks")
    assert (report["isComplete"], len(report["skipped"])) == (True, 2)
