"""The baseline format is promised for ever. If a test here fails, users' files have stopped matching."""

import base64
import json
from pathlib import Path

import xxhash

PINNED = Path(__file__).with_name("baseline-v2.json")

SCRIPT = """\
export function total(items, rate) {
  // Comments, quotes and optional punctuation are left out.
  let sum = 0.50;
  for (const item of items) {
    sum += item.price * (item.count + 1);
  }
  log('it\\'s done', sum, rate, items.length, items.size, Limit, true);
  return { sum };
}
"""
# Each phrase's text and pattern, as docs/ci.md specifies them.
PHRASES = [
    ("exportfunctiontotalitems", "exportfunctionNN"),
    ("rate{", "N{"),
    ("letsum=.5", "letN=L"),
    ("forconstitemofitems{", "forconstNofN{"),
    ("sum+=item.price*item.count", "N+=N.N*N.N"),
    ("+1}", "+L}"),
    ("logitsdonesumrateitems.length", "NLNNN.N"),
    ("items.size", "N.N"),
    ("Limittrue", "Ntrue"),
    ("return{sum}}", "return{N}}"),
]
MODULE = '''\
@cached
def restock(shelves, orders, floor=1E3):
    """Docstrings are comments."""
    wanted = {u"a b": [1.0, 0xFF]}
    for order in orders:
        if (order.count < floor and not order.cancelled):
            wanted[order.sku] = wanted.get(order.sku, 0) + floor - order.count * order.size + order.spare
    return wanted
'''


def test_fingerprints_are_xxh3_of_the_documented_bytes(project):
    project.write({"a.js": SCRIPT, "b.js": SCRIPT}).run("--baseline", "b.json", "--update-baseline")
    prints = b"".join(
        xxhash.xxh3_64_digest(pattern.encode())[-1:] + xxhash.xxh3_64_digest(text.encode())[-2:]
        for text, pattern in PHRASES
    )
    code = base64.urlsafe_b64encode(prints).decode()
    assert json.loads(project.read("b.json")) == {"version": 2, "files": {"a.js": [code], "b.js": [code]}}


def test_the_pinned_file_is_still_read_and_written(project, new_copies):
    pinned = PINNED.read_text()
    project.write({"a.js": SCRIPT, "b.js": SCRIPT, "src/c.py": MODULE, "src/d.py": MODULE, "b.json": pinned})
    assert len(project.report("--ignore", "b.json")["duplicates"]) == 2
    assert new_copies("--baseline", "b.json", "--update-baseline") == []
    assert project.read("b.json") == pinned
