"""Where the change starts, and what belongs to it."""

import json

import pytest

STOPPED = [("shop/quotes.py", "shop/billing.py", None)]


@pytest.fixture
def stacked(shop, invoice):
    """`release` has a copy that `main` lacks, and `topic` grows from it with one more."""
    shop.git("checkout", "-q", "-b", "release")
    shop.write({"shop/refunds.py": invoice}).commit()
    shop.git("checkout", "-q", "-B", "topic")
    shop.write({"shop/quotes.py": invoice}).commit()
    return shop


def copies(findings):
    return [copy for copy, *_ in findings]


def test_committed_and_untracked_work_both_count(shop, judged, invoice):
    shop.write({"shop/quotes.py": invoice}).commit()
    shop.write({"shop/refunds.py": invoice})
    assert copies(judged(code=1)) == ["shop/quotes.py", "shop/refunds.py"]


def test_what_the_default_branch_gained_since_is_not_blamed(shop, judged, invoice):
    shop.git("checkout", "-q", "main")
    shop.write({"shop/quotes.py": invoice}).commit()
    shop.git("checkout", "-q", "topic")
    assert judged(code=0) == []
    shop.git("merge", "-q", "main")
    assert judged(code=0) == []


def test_the_remote_says_which_branch_is_the_default(stacked, judged):
    assert copies(judged()) == ["shop/quotes.py", "shop/refunds.py"]
    stacked.git("update-ref", "refs/remotes/origin/release", "release")
    stacked.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/release")
    assert judged() == STOPPED
    assert "since origin/release" in stacked.run("check", code=1).stdout


@pytest.mark.parametrize(
    "environment",
    [
        {"GITHUB_ACTIONS": "true", "GITHUB_BASE_REF": "release"},
        {"GITLAB_CI": "true", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "release"},
        {"GITLAB_CI": "true", "CI_MERGE_REQUEST_DIFF_BASE_SHA": "{release}"},
        {"GITLAB_CI": "true", "CI_DEFAULT_BRANCH": "release", "CI_COMMIT_BRANCH": "topic"},
    ],
)
def test_ci_names_the_target(stacked, judged, environment):
    release = stacked.git("rev-parse", "release")
    assert judged(env={name: value.format(release=release) for name, value in environment.items()}) == STOPPED


def test_a_push_to_the_default_branch_is_judged_from_the_commit_before(stacked, judged, tmp_path):
    event = {"before": stacked.git("rev-parse", "release"), "repository": {"default_branch": "topic"}}
    (tmp_path / "event.json").write_text(json.dumps(event))
    github = {"GITHUB_REF": "refs/heads/topic", "GITHUB_EVENT_PATH": str(tmp_path / "event.json")}
    assert judged(env={"GITHUB_ACTIONS": "true", **github}) == STOPPED


def test_a_target_that_was_not_fetched_is_not_replaced_by_a_guess(stacked):
    error = stacked.run("check", env={"GITHUB_ACTIONS": "true", "GITHUB_BASE_REF": "next"}, code=2).stderr
    assert "origin/next" in error and "--base" in error


def test_without_a_default_branch_it_says_what_to_pass(shop):
    shop.git("branch", "-m", "main", "stable")
    assert "--base REF" in shop.run("check", code=2).stderr
    shop.run("check", "--base", "stable")


@pytest.mark.parametrize("arguments", [("--base", "nowhere"), ("--base", ""), ("main",), ("--changed",)])
def test_an_error_does_not_exit_like_a_copy(shop, arguments):
    assert shop.run("check", *arguments, code=2).stderr


def test_outside_a_repository_it_says_so(project, invoice):
    assert "git" in project.write({"a.py": invoice}).run("check", code=2).stderr


def test_before_the_first_commit_all_is_new(project, judged, invoice):
    project.write({"a.py": invoice, "b.py": invoice}).git("init", "-q", "-b", "main")
    assert judged(code=1) == [("b.py", "a.py", None)]


def test_staged_judges_the_index_and_not_the_files(shop, judged, invoice):
    shop.write({"shop/quotes.py": invoice})
    assert judged("--staged", code=0) == []
    shop.git("add", "-A")
    shop.write({"shop/quotes.py": "from shop.billing import invoice_total\n"})
    assert judged("--staged", code=1) == STOPPED
    assert judged(code=0) == []
