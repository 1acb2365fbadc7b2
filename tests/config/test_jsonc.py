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


def test_several_values_are_set_together():
    changes = [(["b", 1, "t"], 20), (["a"], 10), (["c"], {"d": 1}), (["c", "e"], 2), (["b", 0, "t"], 30)]
    edited = jsonc.set_values('{"a": 1, /* kept */ "b": [{"t": 3}, {"t": 2}]}', changes)
    assert edited == '{"a": 10, /* kept */ "b": [{"t": 30}, {"t": 20}], "c": {"d": 1, "e": 2}}'
