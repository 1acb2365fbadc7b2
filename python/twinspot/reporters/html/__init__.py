"""One self-contained page. The template gives the overview, and the engine streams the families into it."""

import os
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from hashlib import sha256
from typing import TYPE_CHECKING

from twinspot import _core
from twinspot.reporters import judgement
from twinspot.reporters.console_parts import unscanned
from twinspot.reporters.run import Run
from twinspot.text import printable

if TYPE_CHECKING:
    import jinja2

# They share one scope, and each uses only those before it.
_SCRIPTS = ("data.js", "lines.js", "compare.js", "list.js", "map.js", "family.js", "main.js")
_DATA = "<!--data-->"


def write(run: Run) -> None:
    # Loading the template takes a tenth of a second on one core, while the engine can use the others.
    with ThreadPoolExecutor(1) as pool:
        template = pool.submit(_template)
        tokens = _core.read_excerpt_tokens(run.engine)
    before, _, after = _page(run, template.result()).encode().partition(_DATA.encode())
    with run.create() as file:
        file.write(before)
        _core.write_html_data(run.engine, file, tokens, run.options.min_copies)
        file.write(after)


def _template() -> "jinja2.Template":
    import jinja2

    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters |= {"number": "{:,}".format, "percent": "{:.1f}%".format, "printable": printable}
    return environment.from_string(_asset("page.html"))


def _page(run: Run, template: "jinja2.Template") -> str:
    script = "".join(map(_asset, _SCRIPTS))
    return template.render(
        project=os.path.basename(run.project.directory),
        date=f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC",
        version=_core.__version__,
        report=run.report,
        threshold=run.options.threshold,
        is_over_threshold=run.is_over_threshold(),
        min_copies=run.options.min_copies,
        verdict=run.judgement and judgement.verdict(run.judgement),
        notice=run.notice,
        unscanned=list(unscanned(run)),
        history=run.extras.get("history"),
        summary=run.extras.get("summary"),
        style=_asset("page.css") + _asset("family.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), name), encoding="utf-8") as file:
        return file.read()
