// The list of families and its filters. Only the rows in view exist, so its length costs nothing.

const ROW_HEIGHT = 76;
const ORDERS = {
  rank: () => 0,
  saved: (a, b) => b.savedLines - a.savedLines,
  copies: (a, b) => b.copies.length - a.copies.length,
  lines: (a, b) => b.lines - a.lines,
  path: ({ copies: [a] }, { copies: [b] }) => (a.name > b.name) - (a.name < b.name) || a.start - b.start,
};
const filters = byId("filters").elements;
const list = byId("list");
let listed = families;
let selected = null;

function searchText(family) {
  return (family.searchText ??= [
    family.id,
    ...family.copies.flatMap((copy) => [copy.name, copy.function ?? ""]),
    ...codeOf(family).texts.map(({ text }) => text),
  ]
    .join("\n")
    .toLowerCase());
}

/** A place on the map matches what is inside it. Any other text matches any part of a path. */
function pathTest(path, isPlace) {
  const folded = path.toLowerCase();
  if (!isPlace) return (copy) => copy.name.toLowerCase().includes(folded);
  const holds = (name) => (path.endsWith("/") ? name.startsWith(path) : name === path);
  return (copy) => holds(copy.name) || (copy.folder && path.startsWith(`${copy.folder}/`));
}

function filterList(isPlace) {
  const { search, path, kind, format, order, onlyNew } = filters;
  const terms = search.value.toLowerCase().match(/\S+/g) ?? [];
  const inPath = pathTest(path.value, isPlace);
  const tests = [
    kind.value && ((family) => family.kind === kind.value),
    format.value && ((family) => family.format === format.value),
    onlyNew.checked && ((family) => family.isNew),
    path.value && ((family) => family.copies.some(inPath)),
    terms.length && ((family) => terms.every((term) => searchText(family).includes(term))),
  ].filter(Boolean);
  listed = families.filter((family) => tests.every((test) => test(family))).sort(ORDERS[order.value]);
  const all = counted(families.length, "family", "families");
  byId("count").textContent = tests.length ? `${number(listed.length)} of ${all}` : all;
  byId("clear").hidden = !tests.length;
  byId("rows").style.height = `${listed.length * ROW_HEIGHT}px`;
  list.scrollTop = 0;
  drawList();
}

function listRow(family, position) {
  const { id, copies, lines, savedLines } = family;
  const size = `${counted(copies.length, "copy", "copies")} of ${counted(lines, "line")}`;
  const row = make(
    "a.entry",
    { href: `#${id}`, id: `row-${id}`, role: "option", tabIndex: -1, ariaSelected: family === selected },
    make("span.row", {}, make("b.grow", {}, titleOf(family)), tagsOf(family)),
    pathLabel(pathOf(copies.find((copy) => copy.isNew) ?? copies[0])),
    make("span.row.muted", {}, make("span.grow", {}, size), `saves ${number(savedLines)}`),
  );
  Object.assign(row, { ariaPosInSet: position + 1, ariaSetSize: listed.length });
  Object.assign(row.style, { top: `${position * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` });
  return row;
}

function drawList() {
  const first = Math.max(0, Math.floor(list.scrollTop / ROW_HEIGHT) - 5);
  const inView = listed.slice(first, first + Math.ceil(list.clientHeight / ROW_HEIGHT) + 10);
  const empty = make("p.empty", {}, families.length ? "No family matches." : "No duplicates found.");
  byId("rows").replaceChildren(...(listed.length ? inView.map((one, n) => listRow(one, first + n)) : [empty]));
  list.setAttribute("aria-activedescendant", inView.includes(selected) ? `row-${selected.id}` : "");
}

function selectInList(family) {
  selected = family;
  const top = listed.indexOf(family) * ROW_HEIGHT;
  if (top >= 0) list.scrollTop = clamp(list.scrollTop, top + ROW_HEIGHT - list.clientHeight, top);
  drawList();
}

for (const name of ["kind", "format"]) {
  for (const value of [...new Set(families.map((family) => family[name]))].sort()) {
    filters[name].append(make("option", { value }, value));
  }
}
list.addEventListener("scroll", drawList);
// A row is replaced when the list is drawn, so the focus stays on the list itself.
list.addEventListener("click", () => list.focus());
new ResizeObserver(drawList).observe(list);
