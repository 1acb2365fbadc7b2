"""`twinspot accept`: what it writes, and how long that holds."""

import json
import re
import shlex
import tomllib

import pytest

REASON = ("--reason", "kept apart")


def blocking_ids(project, *arguments):
    new = project.report("check", *arguments, code=None)["changes"]["new"]
    return [found["id"] for found in new if found["blocking"]]


def warns(project, *arguments):
    return "warning" in project.run(*arguments).stderr


def run_the_mend(project, printed):
    """Runs the last command that a warning names."""
    return project.run(*shlex.split(re.findall(r"run twinspot (accept.*)", printed)[-1]))


@pytest.fixture
def accepted(shop, invoice):
    shop.write({"shop/quotes.py": invoice})
    shop.run("accept", *blocking_ids(shop), *REASON)
    shop.commit()
    return shop


@pytest.mark.parametrize("copy", ["invoice", "disguised"])
def test_the_printed_command_makes_the_check_pass(shop, copy, request):
    printed = shop.write({"shop/quotes.py": request.getfixturevalue(copy)}).run("check", code=1).stdout
    shop.run(*shlex.split(re.search(r"twinspot (accept .*)", printed)[1]))
    assert not warns(shop, "check")
    [entry] = json.loads(shop.read(".jscpd.json"))["accept"]
    assert [place.partition("#")[0] for place in entry["places"]] == ["shop/billing.py", "shop/quotes.py"]


def test_an_accepted_copy_leaves_a_plain_scan_too(accepted):
    assert accepted.report()["duplicates"] == []


@pytest.mark.parametrize(
    ("name", "text", "load"),
    [
        (".jscpd.json", '\ufeff{\r\n  // ours\r\n  "threshold": 90,\r\n}\r\n', None),
        (".config/jscpd.json", '{"threshold": 90, "accept": []}', json.loads),
        ("package.json", '{\n\t"name": "shop",\n\t"jscpd": {\n\t\t"threshold": 90\n\t}\n}\n', json.loads),
        ("pyproject.toml", "[tool.twinspot]\nthreshold = 90  # ours\n\n[tool.other]\nx = 1\n", tomllib.loads),
    ],
)
def test_the_config_keeps_all_else(shop, invoice, name, text, load):
    shop.write({name: text, "shop/quotes.py": invoice})
    shop.run("accept", *blocking_ids(shop), "--reason", 'a "quoted"\nreason')
    shop.run("check")
    written = shop.read(name)
    kept = iter(written)
    assert all(character in kept for character in text)
    assert ("\r\n" in text) == ("\r\n" in written) == (written.count("\n") == written.count("\r\n") > 0)
    assert load is None or 'a \\"quoted\\"\\nreason' in json.dumps(load(written))


def test_it_survives_editing_all_copies_alike(accepted, invoice):
    edited = invoice.replace("amount", "net").replace("    return", "    audit(total, orders)\n    return")
    accepted.write({"shop/billing.py": edited, "shop/quotes.py": edited})
    assert not warns(accepted, "check")
    assert not warns(accepted) and accepted.report()["duplicates"] == []


def test_a_third_copy_outgrows_it(accepted, invoice):
    accepted.write({"shop/refunds.py": invoice})
    warning = accepted.run("check", "--base", "HEAD", code=1).stderr
    assert "outgrown by a copy in shop/refunds.py" in warning
    run_the_mend(accepted, warning)
    assert not warns(accepted, "check")
    assert len(json.loads(accepted.read(".jscpd.json"))["accept"]) == 1


def test_a_copy_that_passes_anyway_does_not_outgrow_it(accepted, invoice):
    assert not warns(accepted.write({"tests/test_quotes.py": invoice}), "check")


def test_a_stale_entry_names_the_command_that_removes_it(accepted):
    (accepted.root / "shop/quotes.py").unlink()
    warning = accepted.run().stderr
    assert "is stale" in warning
    run_the_mend(accepted, warning)
    assert json.loads(accepted.read(".jscpd.json"))["accept"] == [] and not warns(accepted)


def test_a_moved_copy_stays_accepted(accepted):
    accepted.git("mv", "shop/quotes.py", "shop/offers.py")
    accepted.run("check")
    run_the_mend(accepted, accepted.run().stderr)
    assert "shop/offers.py#invoice_total" in accepted.read(".jscpd.json") and not warns(accepted)


def test_parallel_folders_are_accepted_once(project, invoice, disguised):
    project.write({"db/mysql/totals.py": invoice, "db/sqlite/totals.py": invoice}).commit()
    project.run("accept", "db/mysql", "db/sqlite", *REASON)
    other = invoice.replace("order", "ticket").replace(".lines", ".seats").replace("coupon", "voucher")
    project.write({"db/mysql/more.py": other, "db/sqlite/more.py": other})
    assert blocking_ids(project) == []

    project.write({"db/duckdb/totals.py": invoice})
    warning = project.run("check", code=1).stderr
    assert "db/duckdb repeats db/mysql" in warning
    run_the_mend(project, warning)
    assert blocking_ids(project) == []
    project.commit()
    project.write({"app.py": disguised})
    assert len(blocking_ids(project)) == 1


def test_from_a_subfolder_the_config_goes_to_the_root(shop, invoice):
    shop.write({"shop/quotes.py": invoice})
    shop.run("accept", blocking_ids(shop)[0][:6], *REASON, cwd="shop")
    assert "shop/quotes.py#invoice_total" in shop.read(".jscpd.json")
    shop.run("check", cwd="shop")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [((), "ids"), (("{id}",), "--reason"), (("0123456789ab", *REASON), "no copies"), (("shop",), "folders")],
)
def test_a_wrong_request_writes_nothing(shop, invoice, arguments, said):
    [id] = blocking_ids(shop.write({"shop/quotes.py": invoice}))
    done = shop.run("accept", *(argument.format(id=id) for argument in arguments), code=None)
    assert done.returncode and said in done.stderr and not (shop.root / ".jscpd.json").exists()
