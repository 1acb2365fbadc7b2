"""Keeps a report from taking the place of a file that is not one, such as `package.json`."""

import os

from twinspot.errors import Error
from twinspot.project import Project
from twinspot.report_files import is_report
from twinspot.text import shown_path


def refuse_to_replace_other_files(project: Project) -> None:
    for reporter in project.options.reporters:
        for path in project.report_paths(reporter):
            if os.path.exists(path) and not is_report(path, reporter):
                causes = [
                    project.origins[name] for name in ("output", "report_name") if name in project.origins
                ]
                advice = f"change {' or '.join(causes)}" if causes else "pass --output DIR"
                raise Error(
                    f"the {reporter} report would replace {shown_path(path)}, which is not such a report; "
                    f"{advice}, or remove the file"
                )
