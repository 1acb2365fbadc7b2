import os
import time

import pytest
import twinspot


def places(report):
    return [(clone.first.name, clone.first.start, clone.second.start) for clone in report.clones]


def test_it_follows_files_and_buffers(project, block):
    project.write({"a.js": block(), "b.js": block("b")})
    index = twinspot.Index()
    assert (len(index), "a.js" in index, index.report().total.clones) == (2, True, 0)

    assert index.overlay("b.js", "go()\n" + block())
    assert places(index.check_file("b.js")) == [("a.js", 1, 2)]
    assert index.check_file("b.js").clones[0].second.text == block().rstrip()
    assert index.overlay("b.js", None)
    assert not index.check_file("b.js").clones

    project.write({"lib/c.js": block()})
    assert index.update("lib")
    assert not index.update("lib/c.js")
    assert index.report().clones == twinspot.scan().clones != []


def test_a_refresh_sees_an_edit_that_keeps_a_files_size_and_time(project, block):
    project.write({"a.js": block("a"), "b.js": block("b"), "c.js": block("c")})
    before = os.stat("b.js")
    time.sleep(2.1)  # only files that have rested this long are trusted not to have changed
    index = twinspot.Index()
    assert not index.refresh()
    project.write({"b.js": block("a")})
    if os.name == "posix":
        os.utime("b.js", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert index.refresh()
    assert (len(index), places(index.report())) == (3, [("a.js", 1, 1)])


def test_a_question_can_loosen_the_matching(project, block):
    index = twinspot.Index(project.write({"a.js": block()}).root)
    assert not index.check_snippet(block("b"), "js").clones
    assert places(index.check_snippet(block("b"), "js", ignore_identifiers=True)) == [("a.js", 1, 1)]
    edited = block().replace("const a5", "go()\nconst a5")
    assert [c.method for c in index.check_snippet(edited, "javascript", max_gap_lines=1).clones] == ["gap"]


def test_a_repetitive_file_gets_a_bounded_answer(project):
    text = "total = add(total, step) + 1;\n" * 20_000
    index = twinspot.Index(project.write({"a.js": text, "b.js": text}).root)
    assert 0 < index.check_file("a.js").total.clones < 5000


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda index: index.check_file("../outside.js"), "not in the index"),
        (lambda index: index.check_snippet("x", "nope"), "unknown format"),
        (lambda index: index.regions("a.js", encoding="latin-1"), "latin-1"),
        (lambda index: index.report().matches(-1), "limit must be"),
        (lambda index: index.report().family(line=3), "line needs name"),
        (lambda index: index.report().json_section("clones"), "unknown section"),
        (lambda index: index.report(min_tokens=3), "cannot change"),
        (lambda index: index.report(max_gap_lines="many"), "max_gap_lines"),
    ],
)
def test_bad_questions_get_a_clear_error(project, block, ask, message):
    project.write({"../outside.js": block()})
    with pytest.raises(twinspot.Error, match=message):
        ask(twinspot.Index())


def test_similar_functions_follow_edits(project):
    function = "def {0}({1}):\n    total = 0\n    for row in {1}:\n        if row.paid:\n"
    function += "            total += row.net\n    return round(total * rate(), 2)\n"
    index = twinspot.Index(project.write({"a.py": function.format("income", "rows")}).root)

    def ask():
        clones = index.check_snippet(function.format("takings", "sales"), "py", similarity=0.8).clones
        return [(clone.first.name, clone.first.function, clone.second.function) for clone in clones]

    assert ask() == [("a.py", "income", "takings")]
    index.overlay("a.py", "")
    index.overlay("b.py", function.format("revenue", "items"))
    assert ask() == [("b.py", "revenue", "takings")]


def test_bounded_answers_agree_with_the_whole_report(project, block):
    small, large = block("s"), block("l", 20)
    project.write({"a.js": small, "b.js": "go()\n" + small, "c.js": large, "d.js": large, "e.js": block("e")})
    report = twinspot.Index().report()
    assert report.files_with_clones == ["a.js", "b.js", "c.js", "d.js"]

    matches = report.matches(1)
    assert [(match.first.name, match.second.end, match.tokens) for match in matches.largest] == [
        ("c.js", 20, 200)
    ]
    assert (matches.kinds, report.matches(9, functions=True).largest) == ({"exact": 2}, ())

    best, other = report.families
    assert (report.top_families(1), report.family(), report.family(other.id)) == ([best], best, other)
    assert (report.family(name="b.js", line=2), report.family(name="b.js", line=1)) == (other, None)
    assert [bool(copy.text) for copy in report.family(detailed=1).copies] == [True, False]
    assert report.json_section("statistics")["total"] == project.report()["statistics"]["total"]


def test_a_family_comes_with_its_alignment(project, block):
    code = "send({});\n".format
    project.write({"a.js": code(f"1, () => {{\n{block()}}}"), "b.js": code(f"2, () => {{\n{block()}}}")})
    report = twinspot.scan()
    alignment = report.family().alignment
    assert alignment.template[:2] == ("send(", 0)
    assert (alignment.values, alignment.replacements[0]) == ((("1",), ("2",)), {})
    project.write({"b.js": "changed"})
    with pytest.warns(RuntimeWarning, match="b.js changed"):
        assert report.family().alignment is None


def test_the_regions_of_a_buffer_and_the_comments_that_ignore_them(project, block):
    index = twinspot.Index(project.write({"a.js": block()}).root)
    index.edit("b.js", "x = `unclosed\n/* 😀 */ " + block())
    regions = index.regions("b.js")
    [region] = regions.largest
    assert (region.span, region.count, "a.js" in regions.partners) == ((1, 8, 10, 22), 1, True)
    assert region.copies == (twinspot.Location("a.js", 1, 10, None, span=(0, 0, 9, 22)),)
    assert index.regions("b.js", encoding="utf-16").largest[0].span == (1, 9, 10, 22)
    [original] = index.regions("a.js").largest
    assert index.ignore_comments("a.js", original) == {
        0: "// twinspot:ignore-start",
        10: "// twinspot:ignore-end",
    }
    assert (index.name_of(project.root / "b.js"), index.format_name("ts")) == ("b.js", "typescript")


@pytest.mark.parametrize("is_saved", [True, False])
@pytest.mark.parametrize(
    ("extension", "top", "row"),
    [
        ("xml", '<?xml version="1.0"\r\n  encoding="UTF-8"?>\r\n', '<item id="N"><b>N</b></item>\r\n'),
        ("xml", '\ufeff<?xml version="1.0"?>\n', '<item id="N"><b>N</b></item>\n'),
        ("md", "---\ntitle: Shop\n---\n", "Step N: weigh the parcel, then print label N.\n"),
        ("md", "+++\ntitle = 'Shop'\n+++\n", "Step N: weigh the parcel, then print label N.\n"),
        ("py", "#!/usr/bin/env python\n# coding: utf-8\n", "aN = load(a, N, b)\n"),
        ("js", "#!/usr/bin/env node\n", "aN = load(a, N, b);\n"),
        ("php", "<?php\n", "$aN = load($a, N, $b);\n"),
        ("css", '@charset "utf-8";\n', ".cN > p { margin: Npx; color: red }\n"),
        ("yaml", "---\n", "keyN: [a, N, b, c]\n"),
    ],
)
def test_what_must_be_first_in_a_file_stays_above_the_comments(project, extension, top, row, is_saved):
    text = top + "".join(row.replace("N", str(n)) for n in range(12))
    name = f"b.{extension}"
    project.write({f"a.{extension}": text, name: text if is_saved else ""})
    index = twinspot.Index(presets=False)
    if not is_saved:
        index.edit(name, text)
    lines = text.splitlines(keepends=True)
    comments = index.ignore_comments(name, index.regions(name).largest[0])
    assert min(comments) == top.count("\n")
    for line, comment in sorted(comments.items(), reverse=True):
        lines.insert(line, comment + "\n")
    index.edit(name, "".join(lines))
    assert not index.regions(name).largest
