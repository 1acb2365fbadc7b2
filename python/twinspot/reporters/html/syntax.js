// Turns a copy's text into lines of classified words. The engine's lexer marked its comments and strings.

const STYLES = ["code", "comment", "string", "prose", "outside"];
const WORD = /[\p{L}\p{M}\p{N}_$]+|[^\S\n]+|[^]/gu;
const vocabularies = new Map(
  dataRows("keywords").map(([format, [words, ignoreCase]]) => {
    const fold = (word) => (ignoreCase ? word.toLowerCase() : word);
    const keywords = new Set(fold(words).split(/\s+/));
    return [format, (word) => keywords.has(fold(word))];
  }),
);

function styleOfCode(word, next, isKeyword) {
  if (isKeyword(word)) return "keyword";
  if (/^\d/.test(word)) return "number";
  return next === "(" && /^[\p{L}_$]/u.test(word) ? "call" : "code";
}

/** Each line has all its `words`, and those that count in a comparison as `compared`. */
function linesOf({ text, runs }, format, firstLine) {
  const isKeyword = vocabularies.get(format);
  const lines = [];
  const startLine = () => lines.push({ number: firstLine + lines.length, words: [], compared: [] });
  startLine();
  let offset = 0;
  for (const run of runs) {
    const style = STYLES[run & 7];
    const words = text.slice(offset, (offset += run >> 3)).match(WORD);
    words.forEach((text, index) => {
      if (text === "\n") return startLine();
      const word = { text, style: style === "code" ? styleOfCode(text, words[index + 1], isKeyword) : style };
      lines.at(-1).words.push(word);
      if (style !== "outside" && text.trim()) lines.at(-1).compared.push(word);
    });
  }
  dedent(lines);
  return lines;
}

/** Removes the indentation that all lines have, to leave room for the code, and notes what is left. */
function dedent(lines) {
  const firstWords = lines.filter((line) => line.compared.length).map((line) => line.words[0]);
  const shared = Math.min(...firstWords.map((word) => (word.text.trim() ? 0 : word.text.length)));
  for (const line of lines) {
    const [first] = line.words;
    const isIndented = first && !first.text.trim();
    // Tab stops would move with the hanging indent of a wrapped line.
    if (isIndented) first.text = first.text.slice(shared).replaceAll("\t", "    ");
    line.indent = isIndented ? first.text.length : 0;
  }
}
