/**
 * A PDF has lines but no paragraphs. Without these breaks, a heading or a page number would join a sentence.
 * @typedef {{first: HTMLElement, top: number, size: number}} Line
 */
import { h } from "../common/dom.js";

// How much wider than the page's usual line spacing, and how different in size, a new paragraph is.
const WIDER = 1.35;
const RESIZED = 1.15;
// In ems: a little over double spacing, for a page with too few lines to have a usual one.
const WIDEST_SPACING = 2.6;

/** @param {HTMLElement[]} runs In the order of the file, which is the reading order in most. */
export function partParagraphs(runs) {
  const lines = linesOf(runs.filter((run) => !run.style.getPropertyValue("--rotate")));
  const steps = lines.map((line, index) => {
    const above = lines[index - 1] ?? line;
    return { line, drop: (line.top - above.top) / line.size, growth: line.size / above.size };
  });
  const drops = steps.flatMap(({ drop }) => (drop > 0 ? drop : [])).sort((one, other) => one - other);
  const widest = Math.min(WIDEST_SPACING, (drops[(drops.length - 1) >> 1] ?? 0) * WIDER);
  // A step upwards is the top of the next column, where the sentence may go on.
  for (const { line, drop, growth } of steps) {
    if (drop > widest || Math.max(growth, 1 / growth) > RESIZED) line.first.before(h("div"));
  }
}

/** @param {HTMLElement[]} runs */
function linesOf(runs) {
  /** @type {(Line & {longest: number})[]} */
  const lines = [];
  for (const run of runs) {
    const [top, size] = [run.offsetTop, parseFloat(getComputedStyle(run).fontSize)];
    const measures = { top, size, longest: run.textContent.length };
    const line = lines.at(-1);
    if (!line || Math.abs(top - line.top) > 0.7 * Math.max(size, line.size)) {
      lines.push({ first: run, ...measures });
    } else if (measures.longest > line.longest) {
      // The longest run speaks for the line, and not a footnote mark or a drop capital.
      Object.assign(line, measures);
    }
  }
  return lines;
}
