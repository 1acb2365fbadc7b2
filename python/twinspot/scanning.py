"""The plain scan, which the library and the command share."""

from twinspot import _core
from twinspot.project import Progress, Project
from twinspot.report import Report


def scan_project(project: Project, progress: Progress | None = None) -> Report:
    if project.options.accept:
        from twinspot import gate

        return gate.scan(project, gate.Comparison(), progress)[0]
    with project.engine_errors():
        return Report(_core.scan(project.request(), progress), project.warnings)
