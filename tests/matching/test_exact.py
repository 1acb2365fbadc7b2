import pytest
import twinspot


def pairs(report):
    return [
        f"{c.first.name}:{c.first.start}-{c.first.end} ~ {c.second.name}:{c.second.start}-{c.second.end}"
        for c in report.clones
    ]


def scan(project, files, **options):
    project.write(files)
    return twinspot.scan(presets=False, **options)


def test_n_copies_are_paired_with_the_first(project, block):
    report = scan(project, dict.fromkeys(("a.js", "b.js", "c.js", "d.js"), block()))
    assert pairs(report) == [f"a.js:1-10 ~ {name}:1-10" for name in ("b.js", "c.js", "d.js")]
    assert (report.total.lines, report.total.duplicated_lines, report.total.percentage) == (40, 30, 75)


def test_a_crowd_of_copies_is_still_one_star(project, block):
    report = scan(project, {f"f{n:03}.js": f"own{n}\n{block()}tail{n}\n" for n in range(200)})
    assert pairs(report) == [f"f000.js:2-11 ~ f{n:03}.js:2-11" for n in range(1, 200)]


def test_a_shorter_earlier_match_does_not_cut_a_longer_one(project, block):
    report = scan(project, {"a.js": block(lines=8), "b.js": block(lines=15), "c.js": block(lines=15)})
    assert pairs(report) == ["a.js:1-8 ~ b.js:1-8", "b.js:1-15 ~ c.js:1-15"]


@pytest.mark.parametrize("times", [2, 3, 4, 9, 50])
def test_a_block_pasted_in_a_row_is_that_many_copies(project, block, times):
    report = scan(project, {"a.js": block() * times + "const other = 1;\n"})
    assert pairs(report) == [f"a.js:1-10 ~ a.js:{10 * n + 1}-{10 * n + 10}" for n in range(1, times)]


def test_copies_in_a_row_start_where_the_block_does(project, block):
    function = f"function same() {{\n{block()}}}\n\n"
    report = scan(project, {"a.js": "function before() {\n  go();\n}\n\n" + function * 2})
    assert pairs(report) == ["a.js:5-16 ~ a.js:18-29"]


def test_a_repeated_line_is_a_few_pairs_that_do_not_overlap(project):
    report = scan(project, {"a.js": "total = add(total, step) + 1;\n" * 5000})
    assert 1 <= len(report.clones) <= 15
    assert all(clone.first.end <= clone.second.start for clone in report.clones)
    assert 99 < report.total.percentage <= 100


@pytest.mark.parametrize(("option", "found_at"), [("min_tokens", 100), ("min_lines", 10)])
def test_minimums_are_inclusive(project, block, option, found_at):
    project.write({"a.js": block() + "stop();\n" * 3, "b.js": block() + "go();\n" * 3})
    assert len(twinspot.scan(**{option: found_at}).clones) == 1
    assert not twinspot.scan(**{option: found_at + 1}).clones


def test_a_compact_first_copy_does_not_hide_the_others(project, block):
    compact = "a\nb\nc\nd\n" + block().replace("\n", " ")
    assert pairs(scan(project, {"a.js": compact, "b.js": block(), "c.js": block()})) == [
        "b.js:1-10 ~ c.js:1-10"
    ]


def test_comments_count_only_in_strict_mode(project, block):
    project.write({"a.js": block("a", 4) + "// one\n" + block("b", 4), "b.js": block("a", 4) + block("b", 4)})
    assert pairs(twinspot.scan(mode="mild")) == pairs(twinspot.scan(mode="weak")) == ["a.js:1-9 ~ b.js:1-8"]
    assert not twinspot.scan(mode="strict").clones


def test_ignore_case_folds_names_and_keywords(project, block):
    project.write({"a.js": block("é"), "b.js": block("é").upper()})
    assert not twinspot.scan().clones
    assert [clone.kind for clone in twinspot.scan(ignore_case=True).clones] == ["exact"]


def test_ignore_pattern_hides_tokens_but_counts_them(project, block):
    logged = block("a", 4) + "log(1);\r\n" + block("b", 4)
    report = scan(
        project, {"a.js": logged, "b.js": block("a", 4) + block("b", 4)}, ignore_pattern=[r"log.*;\n"]
    )
    assert (pairs(report), report.total.tokens) == (["a.js:1-9 ~ b.js:1-8"], 165)


@pytest.mark.parametrize("tool", ["jscpd", "twinspot"])
def test_markers_hide_what_lies_between_them(project, block, tool):
    marked = f"/* {tool}:ignore-start */\n{block('a')}// {tool}:ignore-end\n{block('b')}"
    report = scan(project, {"a.js": block("a") + block("b"), "b.js": marked})
    assert (pairs(report), report.total.tokens, report.warnings) == (["a.js:11-20 ~ b.js:13-22"], 300, ())


def test_an_unclosed_marker_hides_the_rest_and_says_so(project, block):
    report = scan(project, {"a.js": block(), "b.js": "go();\n// jscpd:ignore-start\n" + block()})
    assert not report.clones
    assert report.warnings[0].startswith("b.js:2: ignore-start has no ignore-end")


def test_a_marker_in_a_string_is_no_marker(project, block):
    assert scan(project, {"a.js": block(), "b.js": "x = 'jscpd:ignore-start'\n" + block()}).clones


@pytest.mark.parametrize("copies", [2, 40])
def test_skip_local_reports_every_copy_with_a_counterpart(project, block, copies):
    names = [f"{root}/f{n}.js" for root in ("new", "old") for n in range(copies)]
    project.write(dict.fromkeys(names, block()) | {"new/x.js": block("x"), "new/y.js": block("x")})
    clones = twinspot.scan(["old", "new"], skip_local=True).clones
    assert {side.name for clone in clones for side in (clone.first, clone.second)} == set(names)
    assert all(clone.first.name[:3] != clone.second.name[:3] for clone in clones)


def test_skip_local_with_one_path_is_refused(project):
    assert "at least two" in project.run("--skip-local", ".", code=1).stderr


def test_skip_isolated_pairs_each_copy_with_an_allowed_partner(project, block):
    report = scan(project, dict.fromkeys(("a/f.js", "b/f.js", "c/f.js"), block()), skip_isolated=[["a", "b"]])
    assert {frozenset((c.first.name[0], c.second.name[0])) for c in report.clones} == {
        frozenset("ac"),
        frozenset("bc"),
    }


def test_formats_match_only_in_one_pool(project, block):
    project.write({"a.js": block(), "b.ts": block()})
    assert not twinspot.scan().clones
    assert len(twinspot.scan(cross_formats="js-ts").clones) == 1


def test_embedded_lines_and_files_count_once(project, block):
    page = f"# Title\n\n```js\n{block()}```\n\nThe end.\n"
    report = scan(project, {"a.md": page, "b.js": block()})
    assert pairs(report) == ["a.md:4-13 ~ b.js:1-10"]
    assert (report.total.sources, report.total.lines) == (2, 26)
    assert sum(row.lines for row in report.formats.values()) == 26


def test_a_short_script_does_not_cut_up_its_host(project):
    rows = ["".join(f'<p id="{half}{n}">row</p>\n' for n in range(4)) for half in "ab"]
    page = "<script>go();</script>\n".join(rows)
    assert pairs(scan(project, {"a.html": page, "b.html": page})) == ["a.html:1-9 ~ b.html:1-9"]


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_line_ends_and_encodings_change_nothing(project, block, newline, encoding):
    text = "const page = `one\ntwo é`;\n" + block()
    (clone,) = scan(project, {"a.js": text, "b.js": text.replace("\n", newline).encode(encoding)}).clones
    assert (clone.second.start, clone.second.end, clone.second.text) == (1, 12, text.rstrip())


def test_positions_count_the_bytes_of_the_file(project, block):
    text = ("x = 'é'\n" + block()).replace("\n", "\r\n")
    side = project.write({"a.js": block(), "b.js": text}).report()["duplicates"][0]["secondFile"]
    copied = text.encode()[side["startLoc"]["position"] : side["endLoc"]["position"]]
    assert copied.decode() == block().rstrip().replace("\n", "\r\n")


def test_a_file_that_changes_after_the_scan_keeps_its_lines(project, block):
    report = scan(project, {"a.js": block(), "b.js": block()})
    project.write({"b.js": "gone"})
    assert (pairs(report), report.clones[0].second.text) == (["a.js:1-10 ~ b.js:1-10"], "")
