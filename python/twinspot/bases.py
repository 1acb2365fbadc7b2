"""Where a change starts: the refs to try, from what a CI service says about its job.

Each function returns groups of refs, in order of trust. The engine takes the first group in which a ref
exists, and of that group the ref that HEAD left last.
"""

import json
from collections.abc import Mapping
from typing import Any

Groups = list[list[str]]

_USUAL_NAMES = ("main", "master", "trunk")
# In a fork, `upstream` is often ahead of `origin`.
_REMOTES = ("origin", "upstream")


def of_change(environment: Mapping[str, str], configured: str | None) -> Groups:
    """A pull request's target is never replaced by a guess, which would blame it for that branch's copies."""
    default_branch = None
    groups: Groups = []
    if environment.get("GITHUB_ACTIONS") or environment.get("GITHUB_BASE_REF"):
        event = _github_event(environment)
        default_branch = _text(event, "repository", "default_branch")
        groups = _github(environment, event, default_branch)
    elif environment.get("GITLAB_CI") or any(name.startswith("CI_MERGE_REQUEST_") for name in environment):
        default_branch = environment.get("CI_DEFAULT_BRANCH")
        groups = _gitlab(environment, default_branch)
    return groups or ([[configured]] if configured else _default_branch(default_branch))


def _github(environment: Mapping[str, str], event: Any, default_branch: str | None) -> Groups:
    target = environment.get("GITHUB_BASE_REF") or _text(event, "pull_request", "base", "ref")
    if target:
        # The job has a merge of the branch into its target, so a clone of depth 2 is enough.
        merge = (
            environment.get("GITHUB_SHA") if environment.get("GITHUB_REF", "").endswith("/merge") else None
        )
        return _commit(merge, "^1") + _branch(target) + _commit(_text(event, "pull_request", "base", "sha"))
    if queued_on := _text(event, "merge_group", "base_sha"):
        return _commit(queued_on)
    is_on_default = environment.get("GITHUB_REF") == f"refs/heads/{default_branch}"
    return _push(_text(event, "before")) if is_on_default else []


def _gitlab(environment: Mapping[str, str], default_branch: str | None) -> Groups:
    # The first is set only where the job has the result of the merge.
    commits = _commit(environment.get("CI_MERGE_REQUEST_TARGET_BRANCH_SHA"))
    commits += _commit(environment.get("CI_MERGE_REQUEST_DIFF_BASE_SHA"))
    target = environment.get("CI_MERGE_REQUEST_TARGET_BRANCH_NAME")
    if commits or target:
        return commits + (_branch(target) if target else [])
    is_on_default = default_branch and environment.get("CI_COMMIT_BRANCH") == default_branch
    return _push(environment.get("CI_COMMIT_BEFORE_SHA")) if is_on_default else []


def _push(before: str | None) -> Groups:
    """On the default branch the change is what was pushed. After a forced push, `before` is gone."""
    return [*commit, ["HEAD^"]] if (commit := _commit(before)) else []


def _default_branch(name: str | None) -> Groups:
    usual = [
        [f"refs/remotes/{remote}/HEAD" for remote in _REMOTES],
        [f"refs/remotes/{remote}/{usual}" for remote in _REMOTES for usual in _USUAL_NAMES],
        [f"refs/heads/{usual}" for usual in _USUAL_NAMES],
    ]
    return _branch(name) if name else usual


def _branch(name: str) -> Groups:
    return [[f"refs/remotes/origin/{name}"], [f"refs/heads/{name}"]]


def _commit(name: str | None, suffix: str = "") -> Groups:
    """Both services write zeros for no commit."""
    return [[name + suffix]] if name and name.strip("0") else []


def _github_event(environment: Mapping[str, str]) -> Any:
    """A job in a container may not have the file. The variables alone then serve a pull request."""
    try:
        with open(environment.get("GITHUB_EVENT_PATH", ""), "rb") as file:
            return json.load(file)
    except (OSError, ValueError):
        return None


def _text(value: Any, *keys: str) -> str | None:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, str) else None
