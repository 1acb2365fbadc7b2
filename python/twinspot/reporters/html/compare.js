// Puts two copies side by side. The engine has lined up all of a family's copies in numbered columns, so two
// of them differ where only one has a cell in a column, or where their cells hold other tokens.

const sameWords = (a, b) => a.length === b.length && a.every((word, nth) => word.source === b[nth].source);

/** Marks all but the ends that both have, which are in the cell for a third copy's sake. Returns those ends. */
function markCell(left, right) {
  const shortest = Math.min(left.length, right.length);
  let [head, tail] = [0, 0];
  while (head < shortest && left[head].source === right[head].source) head++;
  while (head + tail < shortest && left.at(-1 - tail).source === right.at(-1 - tail).source) tail++;
  for (const words of [left, right]) {
    for (const word of words.slice(head, words.length - tail)) word.differs = true;
  }
  const partner = (nth) => right[nth < head ? nth : nth + right.length - left.length];
  return left.flatMap((word, nth) => (word.differs ? [] : [[word, partner(nth)]]));
}

/** A cell that starts with a hole can be empty. */
function markIndentation({ lines, cells }, nth) {
  while (!cells[nth].words.length) nth++;
  const line = lines[cells[nth].words[0].line];
  line.isMoved = true;
  if (line.words[0].style === "space") line.words[0].differs = true;
}

/** Marks the code that differs. Returns the pairs of words that correspond, in order. */
function markCode(left, right, indentationCounts) {
  const pairs = [];
  let [ours, theirs] = [[], []];
  const settleUnshared = () => {
    // The same tokens can be cut into other statements, by other line breaks.
    if (!indentationCounts && sameWords(ours, theirs)) pairs.push(markCell(ours, theirs));
    else for (const word of [...ours, ...theirs]) word.differs = true;
    [ours, theirs] = [[], []];
  };
  for (let i = 0, j = 0; i < left.cells.length || j < right.cells.length; ) {
    const [a, b] = [left.cells[i], right.cells[j]];
    if (a?.column === b?.column) {
      settleUnshared();
      pairs.push(markCell(a.words, b.words));
      if (a.depth !== b.depth) {
        markIndentation(left, i);
        markIndentation(right, j);
      }
      [i, j] = [i + 1, j + 1];
    } else if (!b || a?.column < b.column) {
      for (const word of left.cells[i++].words) ours.push(word);
    } else {
      for (const word of right.cells[j++].words) theirs.push(word);
    }
  }
  settleUnshared();
  return pairs.flat();
}

/** Comments are not lined up: a line of one is marked if the other copy has it nowhere. */
function markComments({ comments }, other) {
  const known = new Set(other.comments.map((word) => word.source.trim()));
  for (const word of comments) word.differs = word.source.trim() !== "" && !known.has(word.source.trim());
}

const hasMarks = (line) => Boolean(line?.isMoved || line?.words.some((word) => word.differs));

/** Equal for lines that say the same. */
function keyOf({ words, indent }, indentationCounts) {
  const tokens = words.filter((word) => word.style !== "space");
  const texts = tokens.map(({ source, style }) => (style === "comment" ? source.trim() : source));
  return [indentationCounts && texts.length ? indent : "", ...texts].join("\n");
}

/** A hole that is wide for a third copy's sake can hold a line that these two share. */
function unmark(...lines) {
  const [ours, theirs] = lines.map((line) => line.words.filter((word) => word.style !== "space"));
  // Other marks on the two would mean that some of their words correspond to those of a third line.
  if (ours.some((word, nth) => !word.differs !== !theirs[nth].differs)) return;
  for (const word of [...ours, ...theirs]) word.differs = false;
}

/** Rows of a left and a right line, either of which may be missing. */
function compare(left, right, indentationCounts) {
  const pairs = markCode(left, right, indentationCounts);
  markComments(left, right);
  markComments(right, left);
  const [ours, theirs] = [left, right].map(({ lines }) => lines.map((line) => keyOf(line, indentationCounts)));
  const rows = [];
  let [i, j] = [0, 0];
  const add = (hasLeft, hasRight) => {
    const isSame = hasLeft && hasRight && ours[i] === theirs[j];
    const lines = [hasLeft ? left.lines[i++] : null, hasRight ? right.lines[j++] : null];
    if (isSame) unmark(...lines);
    rows.push({ lines, differs: lines.some(hasMarks) });
  };
  const addUntil = (leftEnd, rightEnd) => {
    while (i < leftEnd && j < rightEnd) {
      // A line waits if the other side has it later. Blank lines and lone brackets are everywhere, and do not.
      const waits = (key, others, from, end) => /\p{L}/u.test(key) && others.slice(from, end).indexOf(key) > 0;
      const leftWaits = waits(ours[i], theirs, j, rightEnd);
      add(!leftWaits, leftWaits || !waits(theirs[j], ours, i, leftEnd));
    }
    while (i < leftEnd || j < rightEnd) add(i < leftEnd, j < rightEnd);
  };
  for (const [a, b] of pairs) {
    if (a.line < i || b.line < j) continue;
    addUntil(a.line, b.line);
    add(true, true);
  }
  addUntil(left.lines.length, right.lines.length);
  return rows;
}
