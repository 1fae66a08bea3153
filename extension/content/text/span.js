/** Where the word around a character begins and ends. A hyphen ends it: the helper rejoins the parts. */

const LETTER = String.raw`[\p{Script=Latin}\p{M}\d]`;
const WORD = new RegExp(String.raw`(?:[A-Za-z]\.){2,}(?!${LETTER})|${LETTER}+(?:['’ʼ]${LETTER}+)*`, "gu");
// Two letters on a side keep iPhone, mRNA and DVDs whole.
const CAMEL_HUMP = /(?<=\p{Ll}{2})(?=\p{Lu})|(?<=\p{Lu}{2})(?=\p{Lu}\p{Ll}{2})/u;
const NAME = /^\p{Lu}\p{Ll}/u;
// Anything longer is a hash or a key.
const LONGEST_WORD = 64;
const MOST_WORDS = 6;

/**
 * @param {string} text
 * @param {number} index
 * @param {boolean} isCode In prose, a name such as JavaScript stays whole.
 */
export function wordSpan(text, index, isCode) {
  const match = [...text.matchAll(WORD)].findLast((found) => found.index <= index);
  if (!match) return undefined;
  let start = match.index;
  for (const part of isCode || !NAME.test(match[0]) ? match[0].split(CAMEL_HUMP) : [match[0]]) {
    const end = start + part.length;
    if (index < end) return /\p{L}/u.test(part) && part.length <= LONGEST_WORD ? { start, end } : undefined;
    start = end;
  }
  return undefined;
}

/**
 * Every word of a short text.
 * @param {string} text
 */
export function wordSpans(text) {
  return [...text.matchAll(WORD)]
    .filter((match) => /\p{L}/u.test(match[0]) && match[0].length <= LONGEST_WORD)
    .map((match) => ({ start: match.index, end: match.index + match[0].length }));
}

/**
 * The words of a selection, without the marks at its ends. A longer selection is made for copying.
 * @param {string} text
 * @param {number} start
 * @param {number} end
 */
export function phraseSpan(text, start, end) {
  const spans = wordSpans(text.slice(start, end));
  const [first, last] = [spans[0], spans.at(-1)];
  if (!first || !last || spans.length > MOST_WORDS || last.end - first.start > 2 * LONGEST_WORD)
    return undefined;
  return { start: start + first.start, end: start + last.end };
}

/**
 * Cutting at a fixed reach can split a surrogate pair, which JSON readers refuse.
 * @param {string} text
 * @param {{start: number, end: number}} span
 */
export function splitAround(text, { start, end }) {
  return {
    before: text.slice(0, start).trimStart().toWellFormed(),
    word: text.slice(start, end),
    after: text.slice(end).trimEnd().toWellFormed(),
  };
}
