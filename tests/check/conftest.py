import pytest

INVOICE = """\
def invoice_total(orders, rate):
    total = 0
    skipped = []
    for order in orders:
        if order.is_cancelled or not order.lines:
            skipped.append(order.id)
            continue
        amount = sum(line.price * line.count for line in order.lines)
        if order.coupon and amount > order.coupon.minimum:
            amount -= order.coupon.value
        total += round(amount * (1 + rate), 2)
    log.info("skipped %d orders", len(skipped))
    return total
"""
OTHER = """\
def slug(title):
    words = [word for word in title.lower().split() if word.isalnum()]
    while len("-".join(words)) > 40:
        words.pop()
    return "-".join(words) or "untitled"
"""


@pytest.fixture
def invoice():
    return INVOICE


@pytest.fixture
def disguised():
    """`invoice` under other names, with one more statement."""
    names = {
        "invoice_total": "quote_sum",
        "total": "result",
        "skipped": "left",
        "amount": "net",
        "rate": "tax",
    }
    code = INVOICE.replace('"skipped', '"SKIPPED')
    for old, new in names.items():
        code = code.replace(old, new)
    return code.replace('"SKIPPED', '"skipped').replace("    log.info", "    notify(result)\n    log.info")


@pytest.fixture
def shop(project):
    """A package with one function worth sharing, committed on `main`, and a branch to work on."""
    project.write({"shop/__init__.py": "", "shop/billing.py": INVOICE, "shop/text.py": OTHER}).commit()
    project.git("checkout", "-q", "-b", "topic")
    return project


@pytest.fixture
def judged(project):
    """Runs the check. Returns, for each file with a new copy, its original's file and why it may pass."""

    def run(*arguments, **options):
        options.setdefault("code", None)
        new = project.report("check", *arguments, **options)["changes"]["new"]
        assert all(found["blocking"] == (found["waived"] is None) for found in new)
        return [(found["copy"]["name"], found["original"]["name"], found["waived"]) for found in new]

    return run
