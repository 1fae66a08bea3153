/**
 * Moving from word to word without a pointer.
 * @import {Place} from "./hit.js"
 * @import {Word} from "./word.js"
 */
import { around } from "../../common/boxes.js";
import { lineage, textsBeyond } from "../../common/tree.js";
import { boxesOf } from "./geometry.js";
import { wordSpans } from "./span.js";
import { isInteractive, wordAt, wordFrom } from "./word.js";

// More than a line of any text. A step never reads further into one text node.
const STRIDE = 2000;
const MOST_WORDS = 200;
const PROBE_PIXELS = 12;

/**
 * The first word in view, in the page's main text if it marks one, and not in a link if there is a choice.
 * @param {(word: Word) => boolean} isWanted
 */
export function firstWordInView(isWanted) {
  const starts = [document.querySelector("main, [role=main], article"), document.documentElement];
  for (const allowsLinks of [false, true]) {
    for (const start of starts) {
      const found =
        start && wordsInView(start).find((word) => isWanted(word) && (allowsLinks || !isInteractive(word)));
      if (found) return found;
    }
  }
  return undefined;
}

/**
 * The word that an arrow key leads to.
 * @param {Place} from
 * @param {string} key
 * @param {(word: Word) => boolean} isWanted
 */
export function wordTowards(from, key, isWanted) {
  const step = key === "ArrowRight" || key === "ArrowDown" ? 1 : -1;
  const words = wordsBeyond(from, step).take(MOST_WORDS).filter(isWanted);
  const origin = boxesOf(from.node, from.offset, from.offset + 1)[0];
  if (key === "ArrowRight" || key === "ArrowLeft" || !origin) return words.next().value;

  /** @type {Word | undefined} The best so far on the next line. */
  let nearest;
  /** @param {Word} word */
  const distance = ({ boxes }) => Math.abs(around(boxes).left - origin.left);
  for (const word of words) {
    const { top, bottom } = around(word.boxes);
    const line = nearest ? around(nearest.boxes) : origin;
    const isOnLine = (top + bottom) / 2 > line.top && (top + bottom) / 2 < line.bottom;
    if (nearest && !isOnLine) break;
    if (nearest ? distance(word) < distance(nearest) : !isOnLine) nearest = word;
  }
  return nearest;
}

/**
 * Scroll a word into view if need be.
 * @param {Word} word
 * @returns {Promise<Word | undefined>} The word where it is now.
 */
export async function broughtIntoView(word) {
  const { start, element } = word;
  const box = () => start && boxesOf(start.node, start.offset, start.offset + 1)[0];
  const isSeen = () => {
    const { x = -1, y = -1, width = 0, height = 0 } = box() ?? {};
    return wordAt({ x: x + width / 2, y: y + height / 2 }) !== undefined;
  };
  if (!start || isSeen()) return word;
  // The element may be far taller than the window, so each box around it is scrolled by the word's place.
  for (const ancestor of lineage(element)) {
    const { top, height } =
      ancestor === document.scrollingElement
        ? { top: 0, height: innerHeight }
        : ancestor.getBoundingClientRect();
    if (!isSeen()) ancestor.scrollBy({ top: (box()?.top ?? 0) - top - height / 3, behavior: "instant" });
  }
  if (!isSeen()) element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  // The scroll event comes with the next frame, and would close a card that opened before it.
  await new Promise(requestAnimationFrame);
  return wordFrom(start);
}

/**
 * @param {Element} start
 * @returns {Generator<Word>}
 */
function* wordsInView(start) {
  /** @param {DOMRect} box */
  const isInView = (box) => box.bottom > 0 && box.top < innerHeight && box.right > 0 && box.left < innerWidth;
  /** @param {Element} element */
  const mayShow = (element) => {
    const box = element.getBoundingClientRect();
    return isDrawn(element) && (isInView(box) || !box.height || element.scrollHeight > box.height + 1);
  };
  for (const node of textsBeyond(start, 1, mayShow)) {
    for (const line of boxesOf(node, 0, node.length).filter(isInView)) {
      for (let x = Math.max(0, line.left) + 2; x < Math.min(line.right, innerWidth); x += PROBE_PIXELS) {
        const word = wordAt({ x, y: line.top + line.height / 2 });
        if (word) yield word;
      }
    }
  }
}

/**
 * @param {Place} from
 * @param {1 | -1} step
 * @returns {Generator<Word>}
 */
function* wordsBeyond(from, step) {
  yield* wordsOf(from.node, from.offset);
  for (const node of textsBeyond(from.node, step, isDrawn)) yield* wordsOf(node, step > 0 ? 0 : node.length);

  /**
   * @param {Text} node
   * @param {number} edge
   */
  function* wordsOf(node, edge) {
    const begin = step > 0 ? edge : Math.max(0, edge - STRIDE);
    const spans = wordSpans(node.substringData(begin, step > 0 ? STRIDE : edge - begin));
    for (const { start } of step > 0 ? spans : spans.reverse()) {
      const word = wordFrom({ node, offset: begin + start });
      if (word && (word.start?.node !== from.node || word.start.offset !== from.offset)) yield word;
    }
  }
}

/** @param {Element} element */
function isDrawn(element) {
  const { display, overflow } = getComputedStyle(element);
  const isForScreenReaders = overflow === "hidden" && display !== "inline" && element.clientWidth <= 1;
  return (
    display === "contents" || (element.checkVisibility({ opacityProperty: true }) && !isForScreenReaders)
  );
}
