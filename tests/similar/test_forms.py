"""Every way to write a function is found, bounded, named and compared."""

import re
import textwrap
import tomllib
from pathlib import Path

import pytest
import twinspot

LANGUAGES = tomllib.loads(Path(__file__).with_name("forms.toml").read_text("utf-8"))
FORMS = [
    pytest.param(extension, language["body"], *form, id=f"{extension}: {about}")
    for extension, language in LANGUAGES.items()
    for about, form in language["forms"].items()
]


@pytest.mark.parametrize(("extension", "body", "name", "form"), FORMS)
def test_a_renamed_copy_is_reported_as_that_function(project, extension, body, name, form):
    marked = re.sub("( *)BODY", lambda place: textwrap.indent(body.strip(), place[1]), form) + "\n"
    lines = tuple(marked[: marked.index(mark)].count("\n") + 1 for mark in "«»")
    original = re.sub("[«»]", "", marked)
    copy = original.replace("tally", "sum").replace("crate", "box")
    project.write({f"a.{extension}": original, f"b.{extension}": copy})

    [clone] = twinspot.scan(["."], similarity=0.9, min_tokens=1000).clones
    for side in (clone.first, clone.second):
        assert (side.function, (side.start, side.end)) == (name, lines)
