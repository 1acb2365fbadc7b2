// Turns a copy's text into lines of words, by the tokens that the engine found. A word is a token, the part
// of a token that is on one line, or the space between two.

// The engine has the same list.
const STYLES = ["code", "comment", "string", "prose", "keyword", "number", "call"];

/** Each number is one or more characters from `?` on: five bits, lowest first, and a sixth if more follow. */
function numbersIn(packed) {
  const numbers = [];
  for (let at = 0, value = 0, shift = 0; at < packed.length; at++) {
    const bits = packed.charCodeAt(at) - 63;
    value |= (bits & 31) << shift;
    shift += 5;
    if (bits < 32) {
      numbers.push(value);
      value = shift = 0;
    }
  }
  return numbers;
}

/** A copy's `lines`, the words of its `comments`, and those of all other tokens as `cells` of the alignment. */
function unpack({ text, tokens, cells }, firstLine) {
  const lines = [{ number: firstLine, words: [] }];
  let offset = 0;
  const take = (length, style) => {
    const parts = text.slice(offset, (offset += length)).split("\n");
    return parts.map((part, nth) => {
      if (nth) lines.push({ number: firstLine + lines.length, words: [] });
      // `text` is for show, and loses its indentation.
      const word = { source: part, text: part, style, line: lines.length - 1 };
      lines.at(-1).words.push(word);
      return word;
    });
  };
  const [numbers, code, comments] = [numbersIn(tokens), [], []];
  for (let at = 0; at < numbers.length; at += 2) {
    const [space, style] = [numbers[at] >> 3, STYLES[numbers[at] & 7]];
    if (space) take(space, "space");
    (style === "comment" ? comments : code).push(take(numbers[at + 1], style));
  }
  take(text.length - offset, "space");
  dedent(lines);
  let taken = 0;
  const cell = ([column, count, depth]) => ({ column, depth, words: code.slice(taken, (taken += count)).flat() });
  return { lines, comments: comments.flat(), cells: cells.map(cell) };
}

/** Removes the indentation that all lines have, to leave room for the code, and notes what is left. */
function dedent(lines) {
  for (const line of lines) line.words = line.words.filter((word) => word.text || word.style !== "space");
  const blanksOf = (line) => line.words[0]?.text.match(/^[ \t]*/)[0] ?? "";
  const filled = lines.filter((line) => line.words.some((word) => word.text.trim()));
  const shared = Math.min(...filled.map((line) => blanksOf(line).length));
  for (const line of lines) {
    const blanks = blanksOf(line);
    // Tab stops would move with the hanging indent of a wrapped line.
    const kept = blanks.slice(shared).replaceAll("\t", "    ");
    if (blanks) line.words[0].text = kept + line.words[0].text.slice(blanks.length);
    line.indent = kept.length;
  }
}
