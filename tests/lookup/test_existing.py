"""Finding the helper that a draft duplicates, or that a few words describe."""

import random

import pytest
import twinspot

CURRENCY = """\
/** Formats an amount in cents for display. */
export function formatCurrency(cents: number, currency = "USD"): string {
  return new Intl.NumberFormat("en-US", { style: "currency", currency }).format(cents / 100);
}
"""
PRICE = """\
const formatPrice = (amount) => {
  const formatter = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
  return formatter.format(amount);
};
"""
SHOP = {
    "src/utils/currency.ts": CURRENCY,
    "src/utils/math.ts": """\
export const clamp = (n: number, min: number, max: number) => Math.min(Math.max(n, min), max);
export const degToRad = (deg: number) => (deg * Math.PI) / 180;
""",
    "src/utils/text.js": "export function capitalize(s) { return s.charAt(0).toUpperCase() + s.slice(1); }\n",
    "src/utils/time.js": "export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));\n",
    "src/Spinner.tsx": """\
export default function Spinner() {
  return <div className="animate-spin" role="status" />;
}
""",
    "src/cart.ts": """\
export class Cart {
  total(): number {
    return this.items.reduce((sum, item) => sum + item.price * item.quantity, 0);
  }
  save() { throw new Error('not implemented'); }
}
""",
}


@pytest.fixture
def shop(project):
    project.write(SHOP)
    return twinspot.Index()


def test_a_helper_comes_with_all_that_is_needed_to_use_it(project):
    project.write({"src/utils/currency.ts": CURRENCY})
    [helper] = twinspot.Index().existing(PRICE, "js", target="src/cart/total.js")
    assert helper == twinspot.Helper(
        file="src/utils/currency.ts",
        name="formatCurrency",
        container=None,
        signature='export function formatCurrency(cents: number, currency = "USD"): string',
        start_line=2,
        end_line=4,
        score=helper.score,
        excerpt=CURRENCY.partition("\n")[2].strip(),
        import_line='import { formatCurrency } from "../utils/currency";',
        draft_name="formatPrice",
    )
    assert 0.5 <= helper.score <= 1


def test_javascript_and_typescript_find_each_other_but_not_python(project):
    python = "def format_price(amount):\n    return f'${amount:.2f}'\n"
    project.write({"price.js": PRICE, "price.py": python})
    index = twinspot.Index()
    assert [helper.file for helper in index.existing(CURRENCY, "typescript")] == ["price.js"]
    assert [helper.file for helper in index.existing(python, "py")] == ["price.py"]


@pytest.mark.parametrize(
    ("draft", "name"),
    [
        (
            "function formatPrice(amount: number) { return `$${(amount / 100).toFixed(2)}`; }",
            "formatCurrency",
        ),
        ("const limit = (x, lo, hi) => Math.max(lo, Math.min(hi, x));", "clamp"),
        ("function upperFirst(word) { return word[0].toUpperCase() + word.slice(1); }", "capitalize"),
        ("async function pause(ms) { await new Promise((done) => setTimeout(done, ms)); }", "sleep"),
        ("function toRadians(degrees) { return degrees * (Math.PI / 180); }", "degToRad"),
        ('const Loader = () => <span role="status" className="animate-spin" />;', "Spinner"),
        (
            "function cartTotal(lines) { return lines.reduce((n, l) => n + l.price * l.quantity, 0); }",
            "total",
        ),
        ('new Intl.NumberFormat("en-US", { style: "currency", currency }).format(n / 100)', "formatCurrency"),
        ("function radToDeg(rad) { return (rad * 180) / Math.PI; }", None),
        ("function formatDate(date: Date): string { return date.toISOString().slice(0, 10); }", None),
        ("function parsePrice(text: string): number { return Number(text.replace(/[$,]/g, '')); }", None),
        ("function isPalindrome(s) { return s === [...s].reverse().join(''); }", None),
        ("function later() { throw new Error('not implemented'); }", None),
        ("", None),
        ("})(<{ `", None),
    ],
)
def test_a_rewrite_finds_its_helper_and_a_new_draft_finds_nothing(shop, draft, name):
    assert [helper.name for helper in shop.existing(draft, "tsx")] == ([name] if name else [])


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("format a price", ["formatCurrency"]),
        ("wait for some milliseconds", ["sleep"]),
        ("loading spinner", ["Spinner"]),
        ("send an invoice by email", []),
        ("", []),
    ],
)
def test_a_few_words_find_a_helper(shop, words, names):
    assert [helper.name for helper in shop.find(words)] == names
    assert shop.find(words, "python") == []


def test_each_definition_of_a_draft_is_looked_up(shop):
    draft = PRICE + "const limit = (x, lo, hi) => Math.min(Math.max(x, lo), hi);\n"
    found = {helper.draft_name: helper.name for helper in shop.existing(draft, "js")}
    assert found == {"formatPrice": "formatCurrency", "limit": "clamp"}
    assert len(shop.existing(draft, "js", limit=1)) == 1


def test_a_draft_may_have_a_bom_and_crlf_or_be_a_components_script(shop):
    expected = shop.existing(PRICE, "ts")
    assert expected
    assert shop.existing("\ufeff" + PRICE.replace("\n", "\r\n"), ".ts") == expected
    assert shop.existing(PRICE, "vue") == expected
    assert shop.existing(f'<script setup lang="ts">\n{PRICE}</script>\n', "vue") == expected


def test_production_code_comes_before_tests_unless_a_test_is_being_written(project):
    project.write({"src/com/example/currency.ts": CURRENCY, "src/cart.test.ts": PRICE})
    index = twinspot.Index()
    assert [helper.name for helper in index.existing(PRICE, "ts")] == ["formatCurrency", "formatPrice"]
    assert index.existing(PRICE, "ts")[1].score < 0.75
    assert index.existing(PRICE, "ts", target="src/order.test.ts")[1].score > 0.9


def test_files_are_named_from_the_project_wherever_it_lies(project, monkeypatch):
    project.write({"src/currency.ts": CURRENCY})
    assert twinspot.Index("src", absolute=True).existing(PRICE, "js")[0].file == "src/currency.ts"
    project.output.mkdir()
    monkeypatch.chdir(project.output)
    [helper] = twinspot.Index(project.root).existing(PRICE, "js", target="src/cart.ts")
    assert (helper.file, helper.import_line) == (
        "src/currency.ts",
        'import { formatCurrency } from "./currency";',
    )


def test_bad_questions_name_their_fault(shop):
    with pytest.raises(twinspot.Error, match="unknown format"):
        shop.existing(PRICE, "klingon")
    with pytest.raises(twinspot.Error, match="limit must be a positive integer"):
        shop.find("price", limit=0)
    with pytest.raises(twinspot.Error, match="one function at a time"):
        shop.existing(PRICE * 10_000, "js")


def test_an_updated_index_answers_as_a_fresh_one(project):
    texts = [PRICE, *SHOP.values()]
    names = [f"{folder}/part{n}.tsx" for folder in ("src", "tests") for n in range(4)]
    choose, index, answered = random.Random(1), twinspot.Index(), 0
    for _ in range(60):
        name, text = choose.choice(names), "".join(choose.sample(texts, choose.randrange(4)))
        if text:
            index.overlay(name, choose.choice(texts))
            project.write({name: text})
            index.overlay(name, None)
        else:
            (project.root / name).unlink(missing_ok=True)
            index.update(name)
        fresh, draft = twinspot.Index(), choose.choice(texts)
        assert index.existing(draft, "tsx", limit=20) == fresh.existing(draft, "tsx", limit=20)
        assert index.find("format price", limit=20) == fresh.find("format price", limit=20)
        answered += bool(index.existing(draft, "tsx"))
    assert answered > 30


def test_a_shared_locale_does_not_make_formatters_alike(shop):
    body = 'return new Intl.DateTimeFormat("en-US", { dateStyle: "short" }).format(d);'
    draft = f"function formatDate(d: Date) {{ {body} }}"
    assert shop.existing(draft, "ts") == []
