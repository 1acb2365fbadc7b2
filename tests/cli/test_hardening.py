"""Other people's projects, and runs that are disturbed."""

import json
import os
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux links, signals and file names")

# Runs the command with some code in between the scan and the moment that the JSON report is complete.
DISTURBED = """
import os, signal, subprocess, sys
from twinspot.cli import main
from twinspot.reporters.run import Run
from contextlib import contextmanager

create = Run.create

@contextmanager
def disturbed(*arguments):
    with create(*arguments) as file:
        {}
        yield file

Run.create = disturbed
main()
"""


@pytest.fixture
def twins(project, block):
    return project.write({"a.js": block(), "b.js": block()})


def run_disturbed(code):
    def default_signals():
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    command = [sys.executable, "-c", DISTURBED.format(code), "-r", "json"]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=default_signals, timeout=60)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_during_a_write_keeps_the_old_report(twins, name):
    twins.write({"report/jscpd-report.json": "old"})
    result = run_disturbed(f"os.kill(os.getpid(), signal.{name})")
    assert (result.returncode, result.stderr.strip()) == (128 + getattr(signal, name), "")
    assert (os.listdir("report"), twins.read("report/jscpd-report.json")) == (["jscpd-report.json"], "old")


@pytest.mark.parametrize(
    "change", ["os.remove('b.js')", "os.truncate('b.js', 9)", "os.remove('b.js'); os.mkdir('b.js')"]
)
def test_a_file_that_changes_after_it_was_read_keeps_its_clone(twins, change):
    result = run_disturbed(change)
    assert result.returncode == 0 and "b.js changed during the scan" in result.stderr
    [pair] = json.loads(twins.read("report/jscpd-report.json"))["duplicates"]
    assert [pair["secondFile"][key] for key in ("name", "start", "end")] == ["b.js", 1, 10]


def test_the_next_run_removes_what_a_killed_one_left(twins):
    twins.write({"report/.twinspot-notes.tmp": "mine"})
    assert run_disturbed("os.kill(os.getpid(), signal.SIGKILL)").returncode == -signal.SIGKILL
    assert len(os.listdir("report")) == 2
    twins.run("-r", "json")
    assert sorted(os.listdir("report")) == [".twinspot-notes.tmp", "jscpd-report.json"]


def test_a_second_run_during_a_write(twins):
    result = run_disturbed("subprocess.run([sys.executable, '-m', 'twinspot', '-r', 'json'], check=True)")
    assert (result.returncode, result.stderr, result.stdout.count("saved")) == (0, "", 2)
    assert os.listdir("report") == ["jscpd-report.json"]
    assert json.loads(twins.read("report/jscpd-report.json"))["statistics"]["total"]["sources"] == 2


def test_a_projects_modules_are_never_imported(twins):
    twins.write({f"{name}.py": "open('ran', 'w')" for name in ("click", "json", "dataclasses")}).run()
    assert not os.path.exists("ran")


def test_links_too_deep_to_resolve_do_not_lead_outside(twins, tmp_path):
    """Each link is short, and the real path is longer than the system resolves in one call."""
    (tmp_path / "outside").mkdir()
    steps, folder = "", "d" * 240
    for _ in range(18):
        os.mkdir(steps + folder)
        os.symlink(folder, steps + "s")
        steps += "s/"
    os.symlink("../" * 19 + "outside", steps + "out")
    twins.write({".jscpd.json": json.dumps({"output": steps + "out", "reporters": ["json"]})})
    assert "leads outside the project" in twins.run("a.js", code=1).stderr
    assert os.listdir(tmp_path / "outside") == []


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ({"output": "lib/.git/hooks"}, "output in .jscpd.json leads outside"),
        ({"output": ".GIT"}, "output in .jscpd.json leads outside"),
        ({"output": "a/" * 2000}, "over 256 folders deep"),
        ({"cacheDir": "\ud800"}, "cacheDir in .jscpd.json must be a path"),
        ({"skipIsolated": [["\udc80", "b"]]}, "skipIsolated in .jscpd.json has an item"),
        ({"formatsExts": {"\ud800": "x"}}, "formatsExts in .jscpd.json must be"),
    ],
)
def test_a_crafted_config_gets_a_message(twins, config, words):
    assert words in twins.write({".jscpd.json": json.dumps(config)}).run("-r", "json", code=1).stderr


def test_a_huge_config_with_comments_is_refused(twins):
    twins.write({".jscpd.json": '{ // all\n"ignore": [' + '"a",' * 99_000 + "]}"})
    assert "over 256 KB" in twins.run(code=1).stderr


def test_init_does_not_write_through_a_link(twins, tmp_path):
    (tmp_path / "other.json").write_text("{}")
    os.symlink(tmp_path / "other.json", ".jscpd.json")
    assert "leads outside the project" in twins.run("init", "--no-config", code=1).stderr
    assert (tmp_path / "other.json").read_text() == "{}"


def test_a_config_follows_links_in_a_folder_that_is_not_unicode(project, block):
    folder = os.fsdecode(b"caf\xe9")
    config = '{"followSymlinks": true, "path": "src"}'
    project.write({f"{folder}/.jscpd.json": config, f"{folder}/a.js": block(), f"{folder}/src/b.js": block()})
    os.symlink("../a.js", f"{folder}/src/a.js")
    assert len(project.report(cwd=folder)["duplicates"]) == 1


def test_an_empty_scan_names_the_file_that_was_skipped(project):
    stderr = project.write({"a.ipynb": '{"cells": [],}'}).run("-s").stderr
    assert "a.ipynb was skipped (not a notebook: trailing comma" in stderr
