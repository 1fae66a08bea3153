/**
 * The text that the eye sees on one side of a character, up to the edge of its block.
 * @import {Place} from "./hit.js"
 * @typedef {{character: string, place?: Place}} Glyph Gaps made by layout have no place.
 */
import { TEX_LIGATURES } from "../../common/ligatures.js";
import { entryOf, parentOf, siblingOf } from "../../common/tree.js";
import { boxesOf, gapBetween } from "./geometry.js";

export const REACH = 300;
// Bounds on the work, for pages that pad a sentence with endless markup or white space.
const MOST_NODES = 800;
const MOST_READ = 20 * REACH;

export const CONTROLS =
  "button, select, input, textarea, [role=button], [role=tab], [role=menuitem], [role=option]";
const NOT_PROSE = `${CONTROLS}, rt, rp, img, svg, video, audio, canvas, iframe, object, noscript`;
const INLINE = /^(inline|ruby|contents|math)/;
const FOOTNOTE_MARK = /^\s*(\[.*\]|[\d\s,–*†‡-]+)\s*$/;
// Soft hyphens, zero-width and direction marks, and the controls that PDFs leave inside words.
const INVISIBLE = /(?!\s)\p{Cc}|\p{Cf}/u;

/**
 * @param {Place} origin Included when reading forwards.
 * @param {1 | -1} step
 * @returns {Glyph[]} In reading order, one for each UTF-16 unit, with white space collapsed.
 */
export function glyphsBeside(origin, step) {
  /** @type {Glyph[]} */
  const glyphs = [];
  /** @type {Place | undefined} */
  let neighbour = step < 0 ? origin : undefined;
  let read = 0;

  /** @param {string} character */
  const addGap = (character) => {
    const last = glyphs.at(-1);
    if (last && !last.place) last.character = last.character === "\n" ? "\n" : character;
    else glyphs.push({ character });
    neighbour = undefined;
  };

  for (const node of textsBeside(origin.node, step)) {
    if (!node) {
      addGap("\n");
      continue;
    }
    const style = getComputedStyle(/** @type {Element} */ (parentOf(node)));
    if (style.visibility !== "visible" || style.fontSize === "0px") continue;
    const keepsLines = style.whiteSpaceCollapse !== "collapse";
    const edge = node === origin.node ? origin.offset : step > 0 ? 0 : node.length;
    for (let offset = step > 0 ? edge : edge - 1; offset >= 0 && offset < node.length; offset += step) {
      if (glyphs.length >= REACH || read++ > MOST_READ) return inReadingOrder(glyphs, step);
      const unit = node.substringData(offset, 1);
      const character = TEX_LIGATURES[unit] ?? unit;
      if (INVISIBLE.test(character)) continue;
      if (/\s/.test(character)) {
        const breaksLine = keepsLines && character === "\n";
        // In plain text, an empty line is what ends a paragraph.
        if (breaksLine && glyphs.at(-1)?.character === "\n") return inReadingOrder(glyphs, step);
        addGap(breaksLine ? "\n" : " ");
        continue;
      }
      const place = { node, offset };
      const gap = neighbour && neighbour.node !== node && seenGap(neighbour, place);
      if (gap) addGap(gap);
      glyphs.push({ character, place });
      neighbour = place;
    }
  }
  return inReadingOrder(glyphs, step);
}

/**
 * @param {Glyph[]} glyphs
 * @param {1 | -1} step
 */
function inReadingOrder(glyphs, step) {
  return step > 0 ? glyphs : glyphs.reverse();
}

/**
 * Margins, pictures and positioning can part two characters that have no space between them.
 * @param {Place} one
 * @param {Place} other
 */
function seenGap(one, other) {
  // Two links that touch are two things.
  const links = [one, other].map(({ node }) => node.parentElement?.closest("a[href]"));
  if (links[0] && links[1] && links[0] !== links[1]) return " ";
  const [first, second] = [one, other].map(({ node, offset }) => boxesOf(node, offset, offset + 1).at(-1));
  const gap = first && second ? gapBetween(first, second) : "";
  // Inline text that wraps with no space does so inside a word, as at a soft hyphen.
  const isFlowing = [one, other].every(({ node }) => {
    const { display, float } = getComputedStyle(/** @type {Element} */ (parentOf(node)));
    return !display.startsWith("inline-") && (float !== "none" || !isPlacedRun(parentOf(node)));
  });
  return gap === "\n" && isFlowing ? "" : gap;
}

/**
 * The origin, then the text nodes beyond it in the same block. Null stands for a line break.
 * @param {Text} origin
 * @param {1 | -1} step
 * @returns {Generator<Text | null>}
 */
function* textsBeside(origin, step) {
  yield origin;
  const originStyle = getComputedStyle(/** @type {Element} */ (parentOf(origin)));
  const isSelectable = originStyle.userSelect !== "none";
  let amongPlacedRuns = false;
  /** @type {Node} */
  let node = origin;
  for (let count = 0; count < MOST_NODES; count++) {
    /** @type {Node | null} */
    let next = siblingOf(node, step);
    if (!next) {
      const parent = parentOf(node);
      amongPlacedRuns ||= isPlacedRun(parent);
      if (!parent || parent.matches(CONTROLS) || !(isInline(parent) || isPlacedRun(parent))) return;
      node = parent;
      continue;
    }
    for (; next; count++) {
      node = next;
      next = null;
      if (node instanceof Text) yield node;
      if (!(node instanceof Element)) break;
      const role = amongPlacedRuns && isPlacedRun(node) ? "text" : roleOf(node, isSelectable);
      if (role === "block") return;
      if (role === "break") yield null;
      if (role === "text") next = entryOf(node, step);
    }
  }
}

/**
 * What an element met on the way is to the sentence.
 * @param {Element} element
 * @param {boolean} isSelectable Whether the sentence is; an unselectable part of it is then a label.
 */
function roleOf(element, isSelectable) {
  const style = getComputedStyle(element);
  if (style.display === "none") return "aside";
  if (element.localName === "br") return "break";
  if (!isInline(element)) {
    return style.float !== "none" || ["absolute", "fixed"].includes(style.position) ? "aside" : "block";
  }
  const isAside =
    element.matches(NOT_PROSE) ||
    style.opacity === "0" ||
    (isSelectable && style.userSelect === "none") ||
    (style.overflow !== "visible" && style.display !== "inline" && element.clientWidth <= 1) ||
    (style.verticalAlign === "super" && FOOTNOTE_MARK.test(element.textContent));
  return isAside ? "aside" : "text";
}

/** @param {Element} element */
function isInline(element) {
  const { display, float } = getComputedStyle(element);
  const isDropCap =
    float !== "none" && !element.firstElementChild && /^\W?\w$/.test(element.textContent.trim());
  return isDropCap || (INLINE.test(display) && !/-(flex|grid|table)$/.test(display));
}

/**
 * PDF viewers lay out a page as spans that are each placed by coordinates.
 * @param {Element | null} element
 */
function isPlacedRun(element) {
  return element?.localName === "span" && getComputedStyle(element).position === "absolute";
}
