"""A Python file is read as its coding cookie says, and no encoding is guessed."""

import json

import pytest
import twinspot

# What release 490dc01 wrote for two copies of `code("café")` in Latin-1.
RELEASED_PASSAGE = "OvQOOSkGFO4NViiMFHR7VhIDFKAiVhnbFKGoVqJnFKwqVhZgFCLpVqKtFBwFVnLtFCGmViP7FO2gVhIW"
RELEASED_BASELINE = {"version": 2, "files": {"a.py": [RELEASED_PASSAGE], "b.py": [RELEASED_PASSAGE]}}
RELEASED_ID = "1c6d498d97a1"


def code(word):
    return "def f(a, b):\n" + "".join(f"    a = g{n}(a, b, '{word} {n}')\n" for n in range(9))


@pytest.mark.parametrize(
    ("head", "encoding", "word"),
    [
        ("# -*- coding: latin-1 -*-\n", "latin-1", "café"),
        ("#!/usr/bin/env python\r\n# vim: set fileencoding=ISO_8859_15 :\r\n", "iso8859-15", "5 €"),
        ("\n# coding=cp1251\n", "cp1251", "привет"),
        ("# coding: koi8_r\n", "koi8-r", "привет"),
        ("# coding: euc_jp\n", "euc-jp", "日本"),
        # The second byte of this character is a backslash.
        ("# coding: shift_jis\n", "shift-jis", "表"),
        ("# coding: cp932\n", "cp932", "表"),
        ("# coding: latin-1-unix\n", "latin-1", "café"),
    ],
)
def test_a_file_matches_its_utf8_copy(project, head, encoding, word):
    project.write({"a.py": (head + code(word)).encode(encoding), "b.py": code(word)})
    [clone] = project.report()["duplicates"]
    assert clone["lines"] == 10 and word in clone["fragment"]


@pytest.mark.parametrize(
    ("name", "head"),
    [
        ("a.py", ""),
        ("a.py", "\n\n# coding: latin-1\n"),
        ("a.py", "x = 1\n# coding: latin-1\n"),
        ("a.py", "# coding: klingon\n"),
        ("a.nim", "# coding: latin-1\n"),
    ],
)
def test_without_a_cookie_that_counts_nothing_is_guessed(project, name, head):
    project.write({name: (head + code("café")).encode("latin-1"), f"b{name}": code("café")})
    report = twinspot.scan(["."])
    assert report.total.sources == 2 and not report.clones


def test_an_editor_s_buffer_is_text_already(project):
    text = "# coding: latin-1\n" + code("café")
    project.write({"a.py": text.encode("latin-1")})
    assert twinspot.Index().check_snippet(text, "python").total.clones == 1


def test_what_a_release_without_cookies_stored_still_matches(project):
    stored = ("# coding: latin-1\n" + code("café")).encode("latin-1")
    project.write({"a.py": stored, "b.py": stored, "baseline.json": json.dumps(RELEASED_BASELINE)})
    assert project.report("--baseline", "baseline.json", "--fail-on-new-clones")["duplicates"]
    project.write({".jscpd.json": json.dumps({"accept": [{"id": RELEASED_ID, "reason": "kept"}]})})
    assert project.report()["duplicates"] == []
