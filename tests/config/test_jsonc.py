"""Editing JSON text changes one value, whatever lies around it."""

import json

import json5
from hypothesis import given, settings
from hypothesis import strategies as st
from twinspot.config import jsonc

awkward = st.text('{}[]:,/*"\\ a', max_size=4)
values = st.recursive(
    st.none() | st.integers(-9, 9) | awkward,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(awkward, inner, max_size=2),
    max_leaves=5,
)
gaps = st.sampled_from(["", " ", "\r\n\t", '/* "threshold": 1, } */', ' // "x" {\n'])


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(awkward | st.just("threshold"), values, max_size=3), gaps, st.booleans())
def test_only_the_value_changes(document, gap, trailing_comma):
    members = [
        f"{gap}{json.dumps(key)}{gap}:{gap}{json.dumps(value)}{gap}" for key, value in document.items()
    ]
    text = f"{gap}{{{','.join(members)}{',' if trailing_comma and members else ''}{gap}}}{gap}"
    edited = jsonc.set_value(text, ["threshold"], 2.5)
    assert list(json5.loads(edited).items()) == list((document | {"threshold": 2.5}).items())
    assert edited.count(gap.strip() or "\t") >= text.count(gap.strip() or "\t")
