"""Which copies stop a change, and which are only counted."""

import pytest

STOPPED = [("shop/quotes.py", "shop/billing.py", None)]
WORKFLOW = "jobs:\n" + "".join(f"  step{n}:\n    run: make target{n}\n    timeout: {n}\n" for n in range(8))
FIELDS = "".join(f"    field{n}: Mapped[int] = column(default={n})\n" for n in range(16))


def test_an_exact_copy_is_stopped(shop, judged, invoice):
    shop.write({"shop/quotes.py": invoice})
    assert judged(code=1) == STOPPED


def test_a_renamed_and_edited_copy_is_stopped(shop, judged, disguised):
    shop.write({"shop/quotes.py": disguised})
    assert judged(code=1) == STOPPED


def test_a_block_pasted_into_another_function_is_stopped(shop, judged, invoice):
    body = invoice.partition("\n")[2].replace("    return total\n", "")
    before = "".join(f"    step{n} = prepare{n}(session)\n" for n in range(12))
    shop.write(
        {"shop/quotes.py": f"def close(session, orders, rate):\n{before}{body}    session.save(total)\n"}
    )
    assert judged(code=1) == STOPPED


def test_the_same_shape_over_other_members_is_no_copy_to_fix(shop, judged, invoice):
    words = {
        "is_cancelled": "is_muted",
        ".lines": ".posts",
        "price": "size",
        "coupon": "quota",
        ".id": ".url",
    }
    words |= {"round": "scale", "skipped %d orders": "muted %d feeds"}
    for old, new in words.items():
        invoice = invoice.replace(old, new)
    shop.write({"shop/feeds.py": invoice})
    assert all(waived for *_, waived in judged(code=0))


@pytest.mark.parametrize(
    ("name", "waiver"),
    [("tests/test_quotes.py", "tests"), ("docs/conf.py", "docs"), ("examples/quote.py", "docs")],
)
def test_a_copy_outside_production_is_counted(shop, judged, invoice, name, waiver):
    shop.write({name: invoice})
    assert judged(code=0) == [(name, "shop/billing.py", waiver)]
    assert judged("--block", waiver, code=1) == [(name, "shop/billing.py", None)]


def test_a_config_promotes_a_kind(shop, judged, invoice):
    shop.write(
        {"tests/test_quotes.py": invoice, "pyproject.toml": '[tool.twinspot]\ncheck-block = ["tests"]\n'}
    )
    assert judged(code=1) == [("tests/test_quotes.py", "shop/billing.py", None)]


def test_an_unknown_kind_names_the_known_ones(shop):
    assert "declarations" in shop.run("check", "--block", "test", code=2).stderr


def test_config_and_declarations_are_counted(shop, judged):
    shop.write({"ci/a.yml": WORKFLOW, "shop/a.py": f"class A(Row):\n{FIELDS}"}).commit()
    shop.write({"ci/b.yml": WORKFLOW, "shop/b.py": f"class B(Row):\n{FIELDS}"})
    assert judged("--base", "HEAD", code=0) == [
        ("ci/b.yml", "ci/a.yml", "config"),
        ("shop/b.py", "shop/a.py", "declarations"),
    ]


def test_a_short_function_is_an_idiom(shop, judged):
    shop.write({"shop/urls.py": shop.read("shop/text.py")})
    assert judged(code=0) == [("shop/urls.py", "shop/text.py", "idioms")]


def test_documentation_is_never_the_original(project, judged, invoice):
    project.write({"DESIGN.md": f"# Billing\n\n```python\n{invoice}```\n"}).commit()
    project.write({"billing.py": invoice})
    assert judged(code=0) == []


def test_a_copy_is_reported_once_with_its_most_alike_original(shop, judged, invoice, disguised):
    shop.write({"shop/a_estimates.py": disguised}).commit()
    shop.write({"shop/quotes.py": invoice})
    assert judged("--base", "HEAD", code=1) == STOPPED


def test_of_two_new_copies_one_is_blamed(project, judged, invoice):
    project.write({"README.md": "A shop.\n"}).commit()
    project.write({"a.py": invoice, "b.py": invoice})
    assert judged(code=1) == [("b.py", "a.py", None)]


def test_old_copies_may_be_moved_renamed_and_edited_alike(shop, judged, invoice):
    shop.write({"shop/quotes.py": invoice}).commit()
    edited = invoice.replace("amount", "net").replace("    return", "    audit(total)\n    return")
    (shop.root / "shop/quotes.py").unlink()
    shop.write({"shop/billing.py": edited, "shop/sales/offers.py": edited})
    assert judged("--base", "HEAD", code=0) == []


def test_paths_narrow_the_copies_but_not_the_originals(shop, judged, invoice):
    shop.write({"shop/quotes.py": invoice, "admin/report.py": invoice})
    assert judged("shop/quotes.py", code=1) == STOPPED
    assert judged("shop/text.py", code=0) == []
    assert [copy for copy, *_ in judged(cwd="admin", code=1)] == ["../shop/quotes.py", "report.py"]


@pytest.mark.parametrize("save", [lambda code: "\ufeff" + code, lambda code: code.replace("\n", "\r\n")])
def test_a_copy_is_stopped_however_it_is_saved(shop, judged, disguised, save):
    shop.write({"shop/quotes.py": save(disguised)})
    assert judged(code=1) == STOPPED


def test_what_a_project_writes_everywhere_is_an_idiom(shop, judged, invoice):
    shop.write({f"shop/report{n}.py": invoice for n in range(6)}).commit()
    shop.write({"shop/quotes.py": invoice.replace("amount", "net")})
    assert [waived for *_, waived in judged("--base", "HEAD", code=0)] == ["idioms"]


def test_renaming_reaches_shorthands_and_unused_parameters(project, judged):
    code = """\
{export}function {name}({shape}: Shape, {spare}: number) {{
  const {{ {width} }} = {shape}.bounds
  const {box} = frameOf({shape})
  {box}.label = describe({shape}.kind, 'box')
  {box}.outline = {shape}.outline
  register({box}, 'shapes'){extra}
  return {{
    {result},
    kind: {shape}.kind,
  }}
}}
"""
    own = {"name": "measure", "shape": "shape", "spare": "zoom", "width": "width", "box": "box"}
    other = {"name": "size", "shape": "item", "spare": "scale", "width": "width: w", "box": "frame"}
    project.write({"a.ts": code.format(export="export ", result="width", extra="", **own)}).commit()
    project.write({"b.ts": code.format(export="", result="width: w", extra="\n  log(frame)", **other)})
    assert judged(code=1) == [("b.ts", "a.ts", None)]


def test_a_function_that_is_mostly_one_query_is_stopped(shop, judged):
    query = "".join(f"        JOIN table{n} USING (key{n})\n" for n in range(9))
    code = f'def NAME(db):\n    return db.run("""\n        SELECT * FROM orders\n{query}    """)\n'
    shop.write({"shop/billing.py": code.replace("NAME", "late_orders")}).commit()
    shop.write({"shop/quotes.py": code.replace("NAME", "overdue").replace("db", "store")})
    assert judged("--base", "HEAD", code=1) == STOPPED
