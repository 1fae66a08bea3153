/**
 * @import {Box} from "../../common/types.js"
 * @import {Glyph} from "./flow.js"
 * @import {Point} from "./hit.js"
 * @typedef {object} Word
 * @property {{before: string, word: string, after: string}} text
 * @property {Box[]} boxes Where it is drawn, in the viewport.
 * @property {Element} element What it is drawn in.
 */
import { contains } from "../../common/boxes.js";
import { lineage, parentOf } from "../../common/tree.js";
import { isProseField, wordInField } from "./field.js";
import { CONTROLS, glyphsBeside } from "./flow.js";
import { boxesOf } from "./geometry.js";
import { caretAt, characterAt, layersAt } from "./hit.js";
import { splitAround, wordSpan } from "./span.js";

const INTERACTIVE = `${CONTROLS}, a[href], label, summary, [role=link], :read-write`;

/**
 * @param {Point} point
 * @returns {Word | undefined}
 */
export function wordAt(point) {
  const layers = layersAt(point);
  if (isProseField(layers[0])) return wordInField(layers[0], caretAt(point, layers), point);

  const place = characterAt(point, layers);
  const element = place && parentOf(place.node);
  if (!element) return undefined;
  const before = glyphsBeside(place, -1);
  const glyphs = [...before, ...glyphsBeside(place, 1)];
  const text = glyphs.map((glyph) => glyph.character).join("");
  const span = wordSpan(text, before.length, element.closest("code, pre, kbd, samp") !== null);
  if (!span) return undefined;
  const boxes = boxesOfGlyphs(glyphs.slice(span.start, span.end));
  return boxes.some((box) => contains(box, point))
    ? { text: splitAround(text, span), boxes, element }
    : undefined;
}

/**
 * Whether a pointer resting here is more likely waiting to click or type than to read.
 * @param {Word} word
 */
export function isInteractive({ element }) {
  return lineage(element).some((ancestor) => ancestor.matches(INTERACTIVE));
}

/** @param {Glyph[]} glyphs */
function boxesOfGlyphs(glyphs) {
  const places = glyphs.flatMap((glyph) => glyph.place ?? []);
  return [...Map.groupBy(places, (place) => place.node)].flatMap(([node, inNode]) => {
    const offsets = inNode.map((place) => place.offset);
    return boxesOf(node, Math.min(...offsets), Math.max(...offsets) + 1);
  });
}
