"""The HTML report, used as a reader would use it, in Chromium."""

import json
import shutil
import textwrap

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, project, render):
    """Opens the project's report. Any script error, dialog or request for another file fails the test."""
    page = browser.new_page(viewport={"width": 1400, "height": 900})
    url, problems = (project.output / "jscpd-report.html").as_uri(), []
    page.on("pageerror", problems.append)
    page.on("dialog", lambda dialog: (problems.append(dialog), dialog.dismiss()))
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("request", lambda request: request.url.startswith((url, "data:")) or problems.append(request.url))

    def open_report(*arguments, at="", **options):
        render("html", *arguments, **options)
        page.goto(url + at)
        return page

    yield open_report
    page.close()
    assert not problems


@pytest.fixture
def shop(project, block):
    """Three families: `largest` has the longest copies, and `common` has the most."""

    def function(name, lines):
        return f"function {name}() {{\n{block(name, lines)}}}\n"

    styles = "".join(f".cell{n} {{ margin: {n}px auto; color: red; }}\n" for n in range(7))
    return project.write(
        {
            "api/one.js": function("largest", 40),
            "api/two.js": function("largest", 40),
            "api/alone.js": block("alone", 60),
            **{f"web/page{n}.js": function("common", 6) + block(f"own{n}_", 9) for n in range(4)},
            "web/api/a.css": styles,
            "web/api/b.css": styles,
        }
    )


def titles(page):
    return page.locator("#list b")


def code(page, side):
    return page.locator(f"#comparison .{side} code")


def marks(page, side):
    expect(code(page, side).first).to_be_visible()
    return page.locator(f"#comparison .{side} mark").all_text_contents()


def test_the_overview_has_the_figures_and_links_to_each_format(shop, show):
    total = shop.report()["statistics"]["total"]
    page = show("--summary", "--threshold=1", code=1)
    figures = [f"{total['percentage']:.1f}%", total["duplicatedLines"], total["clones"], total["sources"]]
    expect(page.locator(".card b")).to_have_text(list(map(str, figures)))
    expect(page.locator(".card").first).to_contain_text("over its threshold (1%)")
    expect(page.locator("#top-files tr").nth(1)).to_contain_text("api/alone.js")
    expect(page.locator("#notice")).to_be_hidden()
    page.get_by_role("link", name="css", exact=True).click()
    expect(titles(page)).to_have_text(["a.css"])


def test_search_filters_and_orders(shop, show):
    page = show()
    expect(titles(page)).to_have_text(["one.js", "common", "a.css"])
    page.get_by_label("Order").select_option("copies")
    expect(titles(page).first).to_have_text("common")
    for search, found in (("MARGIN auto", ["a.css"]), ("page3", ["common"]), ("largest39", ["one.js"])):
        page.get_by_label("Search").fill(search)
        expect(titles(page)).to_have_text(found)
    page.get_by_label("Format").select_option("css")
    expect(page.locator("#list")).to_have_text("No family matches.")
    page.get_by_text("Clear filters").click()
    page.get_by_label("Path").fill("TWO.")
    expect(page.locator("#count")).to_have_text("1 of 3 families")


def test_the_map_is_to_scale_and_filters_the_list(shop, show):
    page = show()
    api, web = (page.locator(f'#map [value="{folder}/"]') for folder in ("api", "web"))
    expect(api).to_have_attribute("title", "api/: 58% of 144 lines in clones")
    area = [box["width"] * box["height"] for box in (api.bounding_box(), web.bounding_box())]
    assert area[0] / area[1] == pytest.approx(144 / 82, rel=0.01)
    api.press("Enter")
    expect(titles(page)).to_have_text(["one.js"])  # not web/api/
    expect(page.locator("#worst li")).to_have_text(["one.js42", "two.js42"])
    page.locator("#crumbs").get_by_text("All").click()
    expect(titles(page)).to_have_count(3)


def test_copies_are_highlighted_and_their_differences_marked(every_kind, show):
    page = show(*every_kind)
    page.get_by_label("Kind").select_option("renamed")
    titles(page).click()
    expect(page.locator(".left mark")).to_have_text(["width"] * 12)
    expect(page.locator(".right mark")).to_have_text(["height"] * 12)
    expect(page.locator(".left .keyword")).to_have_text(["while"] * 6)
    page.get_by_label("Kind").select_option("similar")
    page.locator("#list").get_by_text("gap1.js").first.click()
    expect(page.locator("#comparison mark")).to_have_text(["throw", " -error;"])
    expect(page.locator(".differs .right")).to_have_attribute("data-line", "7")
    expect(page.locator("#comparison").get_by_role("status")).to_have_text("1 line differs.")
    page.keyboard.press("n")
    expect(page.locator(".pair.current")).to_have_text("throw -error;")


def test_a_difference_on_the_first_or_last_line_is_marked(project, show, block):
    text = f"say('😀 if'); /* if */\n{block()}"
    project.write({"a.js": f"if (é) {text}go(a, 1);", "b.js": f"if (è) {text}go(a, 2);"})
    page = show()
    page.keyboard.press("j")
    expect(page.locator(".right .string")).to_have_text("'😀 if'")
    expect(page.locator(".right .comment")).to_have_text("/* if */")
    assert (marks(page, "left"), marks(page, "right")) == (["é", "1"], ["è", "2"])
    expect(page.locator(".differs")).to_have_count(2)


TALLY = """\
def tally(lines, counts):
    seen = 0
    for line in lines:
        words = line.strip().lower().split({separator})
        counts.update(word for word in words if word.isalpha())
        seen += len(words) + line.count("-")
{last}
    return seen, sorted(counts.items(), key=by_count, reverse=True)
"""


def tally(separator='" "', last="        report(seen, counts)"):
    return TALLY.format(separator=separator, last=last)


def test_white_space_in_a_string_is_a_difference(project, show):
    project.write({"a.py": tally(), "b.py": tally(separator='""')})
    page = show("--ignore-literals")
    page.keyboard.press("j")
    assert (marks(page, "left"), marks(page, "right")) == (['" "'], ['""'])


def test_indentation_is_a_difference_only_where_it_moves_a_statement(project, show):
    nested = "class Counter:\n" + textwrap.indent(tally().replace("    ", "  "), "  ")
    project.write({"a.py": tally(), "b.py": tally(last="    report(seen, counts)"), "c.py": nested})
    page = show()
    page.keyboard.press("j")
    expect(page.locator(".differs .right")).to_have_text(["report(seen, counts)"])
    assert (marks(page, "left"), marks(page, "right")) == ([" " * 8], [" " * 4])
    page.keyboard.press("]")
    expect(page.locator("#comparison").get_by_role("status")).to_contain_text("No differences")


def test_marks_are_right_for_any_two_copies(project, show):
    lasts = {"a": "", "b": "        assert seen < 10, words", "c": "        assert seen < 20, words  # more"}
    project.write({f"{name}.py": tally(last=last) for name, last in lasts.items()})
    page = show("--similarity=0.8")
    page.keyboard.press("j")
    assert (marks(page, "left"), "".join(marks(page, "right"))) == ([], "assert seen < 10, words")
    page.locator("#copies .row").nth(2).get_by_text("Left").click()
    assert (marks(page, "left"), marks(page, "right")) == (["20", "# more"], ["10"])


def test_a_third_copy_does_not_put_marks_on_a_line_that_two_share(project, show):
    wrapped = (
        "        report(wrap(\n            {0},\n            counts,\n            {0},\n        ))".format
    )
    lasts = {"a": "        report(other)", "b": wrapped(1), "c": wrapped(2)}
    project.write({f"{name}.py": tally(last=last) for name, last in lasts.items()})
    page = show("--similarity=0.7")
    page.keyboard.press("j")
    page.locator("#copies .row").nth(2).get_by_text("Left").click()
    expect(page.locator(".differs .left")).to_have_text(["2,", "2,"])


def test_other_line_breaks_are_no_difference(project, show, block):
    body = f"f(int a) {{\n{block()}}}\n"
    project.write({"a.c": f"static int\n{body}", "b.c": f"static int {body}"})
    page = show()
    page.keyboard.press("j")
    expect(code(page, "left").first).to_have_text("static int")
    expect(page.locator(".differs")).to_have_count(0)


def test_a_link_opens_its_family_however_far_down_the_list(project, show, block):
    project.write({f"{n}{side}.js": block(f"v{n}_", 6) for n in range(150) for side in "ab"})
    last = project.report()["families"][-1]
    page = show(at=f"#{last['id']}")
    expect(page.locator("#family h2")).to_have_text(last["copies"][0]["name"])
    expect(page.locator("#list [aria-selected=true]")).to_be_in_viewport()
    assert page.locator("#list a").count() < 40
    page.goto(page.url.replace(last["id"], "0" * 12))
    expect(page.locator("#notice")).to_contain_text("no family 000000000000")


def test_the_keyboard_reaches_everything(shop, show):
    page = show()
    title, right = page.locator("#family h2"), page.locator("#comparison header .path").last
    for key in "jjjk":
        page.keyboard.press(key)
    expect(title).to_have_text("common")
    for key, copy in (("]", 2), ("]", 3), ("]", 1), ("[", 3)):
        page.keyboard.press(key)
        expect(right).to_contain_text(f"page{copy}.js")
    page.keyboard.press("w")
    expect(page.locator("#list")).to_be_hidden()
    page.keyboard.type("/js jo")
    expect(title).to_have_text("common")
    page.get_by_label("Search").fill("js")
    page.keyboard.press("Enter")
    expect(title).to_have_text("one.js")
    page.keyboard.press("End")
    expect(title).to_have_text("common")
    page.go_back()
    expect(page.locator("#map")).to_be_visible()
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_be_visible()


def test_the_theme_follows_the_system_until_it_is_switched(pair, show):
    page = show()
    expect(page.locator("body")).to_have_css("background-color", "rgb(245, 246, 248)")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(16, 19, 24)")
    page.get_by_role("button", name="Theme").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(245, 246, 248)")


def test_source_and_names_stay_text(hostile, show):
    def spelled(text):
        return text.translate({0x01: r"\x01", 0x1B: r"\x1b", 0x0A: r"\x0a", 0x202E: r"\u202e"})

    names, text = hostile
    page = show("--summary")
    page.keyboard.press("j")
    assert code(page, "right").all_text_contents() == [spelled(line) for line in text.splitlines()]
    assert page.locator("#copies .path").all_text_contents() == [f"{spelled(name)}:1-11" for name in names]
    expect(page.locator("img")).to_have_count(0)


def test_it_says_what_it_leaves_out(project, show, block):
    project.write({f"long{n}.js": block("long", 1200) for n in range(2)})
    project.write({f"many/{n:03}.js": f"{block('a', 3)}// {n}\n{block('b', 3)}" for n in range(210)})
    page = show("--no-presets")
    status = page.locator("#comparison").get_by_role("status")
    page.locator("#list a", has_text="long0.js").click()
    expect(status).to_contain_text("Only the start")
    expect(code(page, "left")).to_have_count(1000)
    page.locator("#list a", has_text="000.js").click()
    page.get_by_text("Show more (10 left)").click()
    page.locator("#copies .row").nth(209).get_by_text("Right").click()
    expect(status).to_contain_text("left out to keep this report small")
    expect(code(page, "left")).to_have_count(7)


def test_min_copies(shop, show):
    shop.write({".jscpd.json": json.dumps({"minCopies": 3})})
    page = show()
    page.keyboard.press("j")
    expect(titles(page)).to_have_text(["common"])
    expect(code(page, "left").first).to_have_text("function common() {")


def test_an_empty_project(project, show):
    expect(show().locator("#list")).to_have_text("No duplicates found.")


def test_a_new_copy_is_marked_and_compared_with_an_old_one(pasted, show):
    page = show(*pasted)
    page.get_by_label("New only").check()
    expect(page.locator("#list .tag.new")).to_have_count(1)
    titles(page).click()
    expect(page.locator("#comparison header .pair > *")).to_have_text(["z.js:1-6", "added.js:1-6new"])


def test_history_is_a_trend_and_blame_names_authors(project, show, block):
    project.write({"a.js": block()}).commit("<b>first</b>")
    commit = project.write({"b.js": block()}).commit("second")
    page = show("--history", "--blame", "--threshold=60")
    heights = [float(point.get_attribute("cy")) for point in page.locator("#trend circle").all()]
    limit = float(page.locator("#trend .limit").get_attribute("y1"))
    assert heights[0] > heights[1] == heights[-1] > limit
    expect(page.locator("#trend tr").last).to_contain_text("<b>first</b>")
    page.keyboard.press("j")
    expect(page.locator("#copies .row").last).to_contain_text(f"Test {commit[:7]}")
