"""Finding the helper that a draft duplicates, or that a few words describe."""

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
