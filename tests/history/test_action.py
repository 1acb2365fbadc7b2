"""The scan step of the GitHub Action, on checkouts like those that GitHub makes."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / ".ci" / "action.py"


def scan(tmp_path, **given):
    """Runs the step in the folder `checkout`."""
    summary = tmp_path / "summary.md"
    summary.write_text("")
    environment = {
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_OUTPUT": str(tmp_path / "outputs"),
        "GITHUB_STEP_SUMMARY": str(summary),
        "GITHUB_REF": "refs/pull/1/merge",
        "INPUT_COMMAND": "scan",
        "INPUT_ARGS": "",
        "INPUT_BASE": "",
        "INPUT_FAIL_ON_NEW_CLONES": "true",
    }
    command, env = [sys.executable, "-I", SCRIPT, "scan"], os.environ | environment | given
    result = subprocess.run(
        command, cwd=tmp_path / "checkout", env=env, capture_output=True, encoding="utf-8"
    )
    result.summary = summary.read_text(encoding="utf-8")
    assert "Traceback" not in result.stderr
    return result


@pytest.fixture
def action(project, block, tmp_path):
    """A pull request that copies a.js. Since it began, main has moved on and gained a clone of its own."""
    began = project.write({"a.js": block(), "m.js": block("m")}).commit()
    project.git("checkout", "-q", "-b", "change")
    project.write({"copy.js": block()}).commit()
    project.git("checkout", "-q", "main")
    project.write({"m2.js": block("m")}).commit()
    project.git("checkout", "-q", "-b", "trial")
    project.git("merge", "-q", "--no-edit", "change")
    checkout = tmp_path / "checkout"
    project.git("clone", "-q", "--depth=1", "--branch=trial", project.root.as_uri(), checkout)

    def run(**given):
        event = {"GITHUB_SHA": project.git("rev-parse", "trial"), "TARGET_SHA": began}
        result = scan(tmp_path, **event | given)
        assert project.git("-C", checkout, "status", "--short") == ""
        return result

    return run


@pytest.mark.parametrize("base", ["", "main"])
def test_only_the_copy_that_the_pull_request_adds_fails_it(action, base):
    result = action(INPUT_BASE=base)
    errors = [line for line in result.stdout.splitlines() if line.startswith("::error")]
    assert result.returncode == 1 and len(errors) == 1 and "file=copy.js" in errors[0]
    assert "copy.js" in result.summary and "m2.js" not in result.summary


def test_what_does_not_fail(action):
    assert action(INPUT_FAIL_ON_NEW_CLONES="false").returncode == 0
    assert action(INPUT_BASE="none").returncode == 0
    assert action(INPUT_ARGS="--ignore 'c*.js'\n--min-lines 6").returncode == 0
    push = {"GITHUB_REF": "refs/heads/main", "TARGET_SHA": ""}
    assert action(**push).returncode == 0
    assert "over threshold" in action(**push, INPUT_ARGS="-t 1").stderr


def test_inputs_stay_text(action):
    assert "path does not exist: $(touch x)" in action(INPUT_ARGS='"$(touch x)"').stderr
    assert "cannot fetch the base" in action(INPUT_BASE="--upload-pack=touch x").stderr
    assert r"path does not exist: src\app#1" in action(INPUT_ARGS=r"src\app#1").stderr
    assert "No closing quotation" in action(INPUT_ARGS="'").stderr
    assert "must be true or false" in action(INPUT_FAIL_ON_NEW_CLONES="no").stderr


def test_what_a_partial_clone_and_a_shallow_submodule_lack_is_fetched(project, block, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    project.write({"a.js": block()}).commit()
    project.git("config", "uploadpack.allowFilter", "true")
    project.git("clone", "-q", ".", "../library")
    project.git("submodule", "add", "-q", (tmp_path / "library").as_uri(), "library")
    base = project.commit()
    project.git("-C", "../library", "commit", "-q", "--allow-empty", "-m", "later")
    project.git("-C", "library", "pull", "-q")
    project.write({"a.js": "// edited\n" + block(), "copy.js": block()}).commit()
    sparing = ("--filter=blob:none", "--depth=1", "--recurse-submodules", "--shallow-submodules")
    project.git("clone", "-q", *sparing, project.root.as_uri(), tmp_path / "checkout")
    result = scan(tmp_path, INPUT_BASE=base)
    assert "::error file=copy.js" in result.stdout, result.stderr


def test_the_check_stops_pasted_logic_even_beside_a_folder_named_check(project, block, tmp_path):
    steps = "".join(f"  if (cart.has({n})) total += price(cart, {n});\n" for n in range(10))
    logic = f"export function sum(cart) {{\n  let total = 0;\n{steps}  return total;\n}}\n"
    base = project.write({"a.js": logic, "a.test.js": block(), "check/notes.txt": "none\n"}).commit()
    project.write({"copy.js": logic, "b.test.js": block()}).commit()
    project.git("clone", "-q", "--depth=1", project.root.as_uri(), tmp_path / "checkout")
    event = {"INPUT_COMMAND": "check", "GITHUB_SHA": "", "TARGET_SHA": base, "INPUT_BASE": base}
    result = scan(tmp_path, **event)
    errors = [line for line in result.stdout.splitlines() if line.startswith("::error")]
    assert result.returncode == 1 and len(errors) == 1 and "file=copy.js" in errors[0], result.stderr
    assert "copy.js" in result.summary
    assert scan(tmp_path, **event, INPUT_FAIL_ON_NEW_CLONES="false").returncode == 0
    assert scan(tmp_path, **event, INPUT_FAIL_ON_NEW_CLONES="false", INPUT_ARGS="--nope").returncode == 2
    assert "needs a base" in scan(tmp_path, **event | {"INPUT_BASE": "none"}).stderr
    assert "must be check or scan" in scan(tmp_path, **event | {"INPUT_COMMAND": "fix"}).stderr
