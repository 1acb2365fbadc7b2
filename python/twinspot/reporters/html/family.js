// One family: its copies, and two of them side by side.

const COPIES_AT_ONCE = 200;
const SIDES = ["Left", "Right"];

/** The family in view: its code, the two copies that are compared, and how much of it is drawn. */
let view = null;

function showFamily(family) {
  const code = codeOf(family);
  const positions = [...family.copies.keys()];
  const hasText = (nth) => code.copies[nth] !== null;
  const left = positions.find((nth) => !family.copies[nth].isNew) ?? 0;
  const others = positions.filter((nth) => nth !== left);
  const right =
    others.find((nth) => family.copies[nth].isNew) ??
    others.find((nth) => family.kind !== "exact" && hasText(nth) && code.copies[nth] !== code.copies[left]) ??
    others[0];
  view = { family, code, sides: [left, right], drawnCopies: 0 };
  const copies = make("div.panel", { id: "copies", role: "list", ariaLabel: "Copies" });
  byId("family").replaceChildren(heading(family), copies, make("div.panel", { id: "comparison" }));
  drawMoreCopies();
  drawComparison();
}

function heading(family) {
  const { id, scope, format, files, copies, lines, tokens, savedLines } = family;
  const fact = (value, words) => make("span", {}, make("b", {}, number(value)), ` ${words}`);
  const what = scope === "folder" ? `folder with ${counted(files, "duplicated file")}` : scope;
  const link = make("a", { href: `#${id}`, title: "The link to this family" }, `#${id}`);
  return make(
    "header",
    {},
    make("div.row", {}, make("h2", {}, titleOf(family)), tagsOf(family), make("span.grow"), link),
    make(
      "p.facts",
      {},
      fact(copies.length, `copies of a ${what}`),
      fact(lines, `lines of ${format}`),
      fact(tokens, "tokens"),
      fact(savedLines, "lines saved by merging"),
      scope === "folder" && make("span", {}, "The largest clone of each folder is shown."),
    ),
  );
}

const linesSuffix = (copy) =>
  copy.cell ? ` cell ${copy.cell}:${copy.cellStart}-${copy.cellEnd}` : `:${copy.start}-${copy.end}`;

function copyRow(copy, nth) {
  const blame = view.code.blame?.[nth];
  const text = view.code.copies[nth];
  const hasVariants = view.code.texts.length > 1 && view.code.copies.length > 2;
  const variant = hasVariants && (text === null ? "–" : String.fromCharCode(65 + text));
  const sideButton = (name, side) => make("button", { value: [side, nth], onclick: () => pick(side, nth) }, name);
  return make(
    "div.row",
    { role: "listitem" },
    make("span.sides", {}, SIDES.map(sideButton)),
    variant && make("span.variant", { title: "Copies with the same letter have the same text" }, variant),
    copy.folder ? pathLabel(copy.folder, "/") : pathLabel(copy.name, linesSuffix(copy)),
    copy.isNew && make("span.tag.new", {}, "new"),
    make("span.grow.muted", {}, copy.function),
    blame && make("span.muted", {}, `${blame.author} `, make("code", {}, blame.commitSha.slice(0, 7))),
  );
}

function drawMoreCopies() {
  const [{ copies }, from] = [view.family, view.drawnCopies];
  const rows = copies.slice(from, from + COPIES_AT_ONCE).map((copy, n) => copyRow(copy, from + n));
  view.drawnCopies += rows.length;
  byId("more-copies")?.remove();
  byId("copies").append(...rows);
  if (view.drawnCopies < copies.length) {
    const label = `Show more (${number(copies.length - view.drawnCopies)} left)`;
    byId("copies").append(make("button.link", { id: "more-copies", onclick: drawMoreCopies }, label));
  }
  markPicked();
  if (from) rows[0].querySelector("button").focus();
}

function markPicked() {
  const picked = view.sides.map((nth, side) => `${side},${nth}`);
  for (const button of byId("copies").querySelectorAll(".sides button")) {
    button.ariaPressed = picked.includes(button.value);
  }
}

/** Picking the copy that the other side shows swaps the two. */
function pick(side, nth) {
  if (view.sides[1 - side] === nth) view.sides.reverse();
  view.sides[side] = nth;
  markPicked();
  drawComparison();
}

const switchWidth = () => document.body.classList.toggle("widened");

function stepCopy(step) {
  const count = view.family.copies.length;
  const after = (nth) => (nth + step + count) % count;
  const next = after(view.sides[1]);
  pick(1, next === view.sides[0] ? after(next) : next);
  byId("copies").children[view.sides[1]]?.scrollIntoView({ block: "nearest" });
}

function stepDifference(step) {
  const starts = byId("comparison").querySelectorAll(".differs:not(.differs + .differs)");
  if (!starts.length) return;
  starts[view.difference]?.classList.remove("current");
  view.difference = ((view.difference ?? (step > 0 ? -1 : 0)) + step + starts.length) % starts.length;
  starts[view.difference].classList.add("current");
  starts[view.difference].scrollIntoView({ block: "center" });
}

/** Neighbouring words that look alike share an element, and so does the space between two marked ones. */
function codeCell({ words, indent }) {
  const pieces = [];
  words.forEach(({ text, style, differs }, index) => {
    if (!text) return;
    const isMarked = differs || (style === "space" && words[index - 1]?.differs && words[index + 1]?.differs);
    const selector = `${isMarked ? "mark" : "span"}.${style === "space" ? "code" : style}`;
    if (pieces.at(-1)?.selector === selector) pieces.at(-1).text += text;
    else pieces.push({ selector, text });
  });
  const cell = make("code", {}, pieces.map(({ selector, text }) => make(selector, {}, text)));
  cell.style.setProperty("--indent", `${indent + 2}ch`);
  return cell;
}

function comparisonRow({ lines, differs }) {
  const cells = lines.map((line, side) => {
    const selector = `div.${SIDES[side].toLowerCase()}`;
    if (!line) return make(`${selector}.absent`);
    const cell = make(selector, {}, codeCell(line));
    cell.dataset.line = line.number;
    return cell;
  });
  return make(differs ? "div.pair.differs" : "div.pair", {}, cells);
}

function verdict(texts, rows) {
  if (texts.includes(undefined)) {
    return "The code of a copy was left out to keep this report small, or its file changed during the scan.";
  }
  const count = rows.filter((row) => row.differs).length;
  const cut = texts.some((text) => text.cut) ? " Only the start of these long copies is shown." : "";
  return (count ? `${counted(count, "line differs", "lines differ")}.` : "No differences, apart from spacing.") + cut;
}

function drawComparison() {
  const { family, code, sides } = view;
  const copies = sides.map((nth) => family.copies[nth]);
  const texts = sides.map((nth) => code.texts[code.copies[nth]]);
  const [left, right] = copies.map((copy, side) => texts[side] && unpack(texts[side], copy.cellStart ?? copy.start));
  const alone = (line) => ({ lines: left ? [line, null] : [null, line] });
  const rows =
    left && right ? compare(left, right, code.indentationCounts) : ((left ?? right)?.lines ?? []).map(alone);
  // What one side has beyond the place where the other was cut is no difference.
  while (rows.length > 1 && rows.at(-1).lines.some((line, side) => !line && texts[side]?.cut)) rows.pop();
  const title = (copy) => {
    return make("div.row", {}, pathLabel(copy.name, linesSuffix(copy)), copy.isNew && make("span.tag.new", {}, "new"));
  };
  const next = make("button.link", { onclick: () => stepDifference(1), title: "Key: n" }, "Next difference");
  const widen = make("button.link.wide", { onclick: switchWidth, title: "Key: w" }, "Hide or show the list");
  const said = make("span", { role: "status" }, verdict(texts, rows));
  const status = [said, rows.some((row) => row.differs) && next, widen];
  const head = make("header", {}, make("p.row.muted", {}, status), make("div.pair", {}, copies.map(title)));
  // A selection that starts on one side stays there, so that what is copied is one copy's code.
  const onpointerdown = ({ target, currentTarget }) => {
    currentTarget.dataset.selecting = target.closest(".right") ? "right" : "left";
  };
  view.difference = undefined;
  byId("comparison").replaceChildren(head, make("div.lines", { onpointerdown }, rows.map(comparisonRow)));
}
