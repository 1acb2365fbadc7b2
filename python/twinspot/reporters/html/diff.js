// Lines up two copies and marks the words that differ. Spacing never counts.

// Lines that share less than this of their words are not one line, edited.
const LEAST_LIKENESS = 0.4;
// Beyond this many pairs of words, all between a line's first and last difference is marked.
const MOST_WORD_PAIRS = 1e6;

/** The pairs of positions, in order, with the highest sum of `score`. A score of 0 is no match. */
function align(left, right, score) {
  const width = right.length + 1;
  const best = new Float64Array((left.length + 1) * width);
  for (let i = left.length - 1; i >= 0; i--) {
    for (let j = right.length - 1; j >= 0; j--) {
      const at = i * width + j;
      best[at] = Math.max(best[at + 1], best[at + width], best[at + width + 1] + score(left[i], right[j]));
    }
  }
  const matches = [];
  for (let i = 0, j = 0; i < left.length && j < right.length; ) {
    const [at, gain] = [i * width + j, score(left[i], right[j])];
    if (gain && best[at] === best[at + width + 1] + gain) matches.push([i++, j++]);
    else if (best[at] === best[at + width]) i++;
    else j++;
  }
  return matches;
}

function profile(line) {
  const texts = line.compared.map((word) => word.text);
  return { key: texts.join(" "), texts: new Set(texts) };
}

function likeness(a, b) {
  // Blank lines and lone brackets must not pull apart lines that say more.
  if (a.key === b.key) return a.texts.size > 1 ? 1 : 0.3;
  let shared = 0;
  for (const text of a.texts) shared += b.texts.has(text);
  const share = (2 * shared) / (a.texts.size + b.texts.size);
  return share < LEAST_LIKENESS ? 0 : 0.9 * share;
}

/** Sets `differs` on the words that only one side has. Returns whether there are any. */
function markWords(left, right) {
  const shortest = Math.min(left.length, right.length);
  let [head, tail] = [0, 0];
  while (head < shortest && left[head].text === right[head].text) head++;
  while (head + tail < shortest && left.at(-1 - tail).text === right.at(-1 - tail).text) tail++;
  const [a, b] = [left, right].map((words) => words.slice(head, words.length - tail));
  for (const word of [...a, ...b]) word.differs = true;
  if (a.length * b.length <= MOST_WORD_PAIRS) {
    for (const [i, j] of align(a, b, (x, y) => +(x.text === y.text))) a[i].differs = b[j].differs = false;
  }
  return a.length + b.length > 0;
}

/** Rows of a left and a right line, either of which may be missing. */
function compare(left, right) {
  const rows = [];
  const add = (...lines) => {
    rows.push({ lines, differs: markWords(lines[0]?.compared ?? [], lines[1]?.compared ?? []) });
  };
  const matches = align(left.map(profile), right.map(profile), likeness);
  let [i, j] = [0, 0];
  for (const [nextLeft, nextRight] of [...matches, [left.length, right.length]]) {
    while (i < nextLeft || j < nextRight) add(i < nextLeft ? left[i++] : null, j < nextRight ? right[j++] : null);
    if (i < left.length) add(left[i++], right[j++]);
  }
  return rows;
}
