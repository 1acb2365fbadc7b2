"""The Markdown summary and GitHub's annotations."""

import sys

import pytest

FROM_HEAD = ("--baseline-from-ref", "HEAD")


@pytest.fixture
def change(pair, function):
    """Adds a copy, removes one and edits one."""
    pair.write({"d.js": function("gone"), "e.js": function("gone")}).commit()
    (pair.root / "e.js").unlink()
    return pair.write(
        {"app/a.js": function("unique"), "c.js": function("total").replace("rate)", "rate, x)")}
    )


def summary(project, *flags):
    project.run(*flags, "-r", "pr-summary", "-o", project.output)
    return (project.output / "pr-summary.md").read_text()


def test_the_summary_says_what_the_change_did(change, function):
    change.write({"more.js": function("more")})
    assert summary(change, *FROM_HEAD).split("\n") == [
        "### Duplicated code: 1 new, 1 removed, 1 drifted",
        "",
        "33.33% of the lines are duplicated (-6.67 points, from 40.00%).",
        *("", "**New**", "", "- `app/a.js:1-12` repeats `u.js:1-12`"),
        *("", "**Drifted**", "", "- `c.js:1`: changed 1 of 2 copies; the other is at `b.js:1-12`"),
        *("", "**Removed**", "", "- `e.js:1-12` repeated `d.js:1-12`"),
        "",
    ]


def test_annotations_name_files_from_the_repository_s_root(change):
    printed = change.run("..", *FROM_HEAD, "--fail-on-new-clones", "-r", "github", cwd="app", code=1).stdout
    new, drift = printed.splitlines()
    assert new.startswith("::error file=app/a.js,line=1,endLine=12,title=New duplicated code::")
    assert drift.startswith("::warning file=c.js,line=1,endLine=1,title=Copies drifted apart::")


def test_without_a_baseline_every_clone_is_a_warning(pair):
    assert pair.run("-r", "github").stdout.startswith("::warning file=c.js,line=1,endLine=12,")
    assert "1 clone, 33.33% of lines" in summary(pair)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows refuses the name")
def test_a_file_name_stays_text(pair, function):
    pair.write({"z`,%\n::error::<b>.js": function("total")})
    [line] = pair.run(*FROM_HEAD, "-r", "github").stdout.splitlines()
    assert line.startswith("::warning file=z`%2C%25%0A%3A%3Aerror%3A%3A<b>.js,line=1,")
    assert "- `` z`,%\\n::error::<b>.js:1-12 `` repeats" in summary(pair, *FROM_HEAD)


def test_annotations_are_relative_even_with_absolute(pair):
    assert pair.run("-a", "-r", "github").stdout.startswith("::warning file=c.js,")


def test_a_change_that_adds_no_copy_is_told_so(pair, function):
    assert "No clone is new." in pair.run(*FROM_HEAD).stdout
    assert "No clone is new." not in pair.write({"v.js": function("unique")}).run(*FROM_HEAD).stdout


@pytest.mark.parametrize("pasted", ["a.js", "z.js"])
@pytest.mark.parametrize("variant", [("rate) {", "rate, tax) {"), ("rate", "tax")])
def test_every_reporter_names_the_most_alike_original(pair, function, pasted, variant):
    code = function("total").replace(*variant)
    pair.write({"d.js": code}).commit()
    pair.write({pasted: code})
    flags = (*FROM_HEAD, "--ignore-identifiers")
    printed = pair.run(*flags, "-r", "console,github").stdout
    assert f"{pasted}:1 repeats d.js:1;" in printed
    assert printed.count("copy repeats") == printed.count("copy repeats d.js:1-12") == 1
    assert "repeats `d.js:1-12`" in summary(pair, *flags)
