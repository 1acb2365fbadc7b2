"""The scan with a baseline, a ref or changed files: checks those options, runs it, and says what it found."""

import os
from collections.abc import Sequence

from twinspot import gate
from twinspot.cli import baseline_file
from twinspot.cli.progress import progress_line
from twinspot.config.file import project_boundary
from twinspot.errors import Error, UsageError
from twinspot.files import leads_astray
from twinspot.gate import Comparison
from twinspot.project import Project
from twinspot.reporters.run import Run
from twinspot.terminal import Terminal
from twinspot.text import shown_path

_COMMIT_FLAGS = "--baseline-from-ref REF or --changed"


def scan(project: Project, files: Sequence[str], out: Terminal, errors: Terminal) -> Run:
    """`files` are those of `--against-project`."""
    if files and not project.options.path:
        whole = project.directory if project.config else project_boundary(project.working_directory)
        project = project.with_options(path=(whole,))
    comparison = _choose(project, files, errors)
    if comparison.baseline and comparison.update_baseline:
        project = baseline_file.from_its_root(project, comparison.baseline)
    with progress_line(errors) as progress:
        report, verdict = gate.scan(project, comparison, progress)
    for warning in report.warnings[len(project.warnings) :]:
        errors.warning(warning)
    if verdict["lacks_merge_base"]:
        errors.warning(
            f"found no merge base with {comparison.baseline_from_ref} and compared with that commit, so "
            "a copy that it has since removed looks new; in a shallow clone, run `git fetch --unshallow`"
        )
    run = Run(project, report, out, 0)
    run.changes = verdict["changes"]
    run.extras.update({key: part for key in ("changes", "accepted") if (part := verdict.get(key))})
    if comparison.baseline and comparison.update_baseline:
        baseline_file.save(project, comparison.baseline, report, verdict, errors)
    elif comparison.baseline and verdict["is_jscpd_baseline"]:
        errors.warning(
            f"{shown_path(comparison.baseline)} is jscpd's, so some old clones can look new; "
            "convert it by running with --update-baseline on your main branch"
        )
    return run


def _choose(project: Project, files: Sequence[str], errors: Terminal) -> Comparison:
    options = project.options
    baseline, ref = _baseline_or_ref(project)
    refs = [name for name in (options.changed, options.changed_only) if name]
    if len(set(refs) - {"HEAD"}) > 1:
        raise UsageError("--changed and --changed-only name different refs; give one of them")
    if options.against_project and refs:
        raise UsageError("--against-project takes the changed files as its paths; leave out --changed")
    if options.against_project and not files:
        raise UsageError("--against-project needs the files to check; to have git find them, use --changed")
    if refs and baseline and not options.update_baseline and not os.path.lexists(baseline):
        errors.warning(f"the baseline {shown_path(baseline)} does not exist, so the commit stands in for it")
        baseline = None
    if options.update_baseline:
        _check_update(project, baseline, errors)
    if options.fail_on_drift and options.changed_only:
        errors.warning("--changed-only cannot see the copies that a change left behind; use --changed")
    for path in (*files, *options.path):
        if not os.path.lexists(path):
            name = shown_path(path)
            flag = "--changed-only" if options.changed_only else "--changed"
            hint = f"; to compare with a ref, write {flag}={name}" if "HEAD" in refs else ""
            raise Error(f"path does not exist: {name}{hint}")

    in_git = os.path.exists(os.path.join(project_boundary(project.directory), ".git"))
    from_head = options.against_project and in_git
    has_commit = bool(ref or refs or from_head)
    if options.fail_on_new_clones is not None and not (baseline or has_commit):
        needs = "a git repository or --baseline FILE" if files else f"--baseline FILE, {_COMMIT_FLAGS}"
        raise Error(f"{project.origins['fail_on_new_clones']} needs {needs}")
    if options.fail_on_drift and not has_commit:
        problem = f"{project.origins['fail_on_drift']} needs a commit to compare with: {_COMMIT_FLAGS}"
        if "fail_on_drift" in project.overridden:
            raise Error(problem)
        errors.warning(problem)
    return Comparison(
        baseline=baseline,
        update_baseline=options.update_baseline and bool(baseline),
        baseline_from_ref=ref,
        changed=max(refs, key=lambda name: name != "HEAD", default=None),
        changed_only=bool(options.changed_only),
        from_head=from_head,
        focus=[os.path.abspath(path) for path in files] or None,
    )


def _check_update(project: Project, baseline: str | None, errors: Terminal) -> None:
    options = project.options
    if not baseline and not (options.changed or options.changed_only):
        raise Error("--update-baseline needs --baseline FILE")
    if not baseline:
        errors.warning("--update-baseline is ignored: --changed reads the commit, and keeps no baseline file")
    elif options.changed_only:
        raise UsageError("--update-baseline needs the whole project; leave out --changed-only")
    elif leads_astray(baseline, project_boundary(project.directory)):
        raise Error(f"{shown_path(baseline)} leads through a link out of the project; name the file itself")


def _baseline_or_ref(project: Project) -> tuple[str | None, str | None]:
    """A flag for one of them beats the config's other."""
    baseline, ref = project.options.baseline, project.options.baseline_from_ref
    if not (baseline and ref):
        return baseline, ref
    typed = {"baseline", "baseline_from_ref"} & set(project.overridden)
    if len(typed) != 1:
        origins = project.origins
        raise UsageError(f"{origins['baseline']} and {origins['baseline_from_ref']} cannot be used together")
    return (baseline, None) if "baseline" in typed else (None, ref)
