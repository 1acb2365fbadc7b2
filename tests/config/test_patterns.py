"""`ignorePattern` takes what JavaScript takes, as far as the engine can."""

import json

import pytest
import twinspot


@pytest.mark.parametrize(
    ("pattern", "hidden"),
    [
        (r"use\s*{[^}]*}", "use { p, q }"),
        (r"{{.*}}", "{{ p }}"),
        (r"p{2}{,3}", "pp{,3}"),
        (r"begin[^]*?end", "begin\np end"),
        (r"at[[]\d+]", "at[12]"),
        (r"@[\w-.]+", "@p-q.r"),
        (r"\<p\>{", "<p>{"),
        (r"p\cIq|[]|\0", "p\tq"),
        # The engine's own syntax keeps its meaning, which in JavaScript would be another.
        (r"[[:upper:]]+", "PQ"),
        (r"\p{Greek}{2}", "λλ"),
    ],
)
def test_it_hides_what_it_matches(project, block, pattern, hidden):
    interrupted = block().replace("const a5", f"{hidden}\nconst a5")
    project.write({"a.js": block(), "b.js": interrupted})
    assert not twinspot.scan(min_tokens=100).clones
    project.write({".jscpd.json": json.dumps({"ignorePattern": [pattern]})})
    assert len(twinspot.scan(min_tokens=100).clones) == 1


@pytest.mark.parametrize(
    ("pattern", "cause"), [("{(?=p)", "look-around, including"), ("**/*.{p,q}", "not a glob")]
)
def test_what_cannot_be_respelled_is_refused(project, pattern, cause):
    with pytest.raises(twinspot.Error, match=cause):
        twinspot.scan(ignore_pattern=[pattern])
