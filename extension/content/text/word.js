/**
 * @import {Box} from "../../common/types.js"
 * @import {Glyph} from "./flow.js"
 * @import {Place, Point} from "./hit.js"
 * @typedef {object} Word
 * @property {{before: string, word: string, after: string}} text
 * @property {Box[]} boxes Where it is drawn, in the viewport.
 * @property {Element} element What it is drawn in.
 * @property {Place} [start] Its first character, unless it is in a field.
 */
import { contains } from "../../common/boxes.js";
import { lineage, parentOf } from "../../common/tree.js";
import { isProseField, wordInField } from "./field.js";
import { CONTROLS, glyphsBeside } from "./flow.js";
import { boxesOf } from "./geometry.js";
import { caretAt, characterAt, characterInFrontAt, layersAt } from "./hit.js";
import { phraseSpan, splitAround, wordSpan } from "./span.js";

const INTERACTIVE = `${CONTROLS}, a[href], label, summary, [role=link], :read-write`;

/**
 * @param {Point} point
 * @returns {Word | undefined}
 */
export function wordAt(point) {
  let place = characterInFrontAt(point);
  if (!place) {
    const layers = layersAt(point);
    if (isProseField(layers[0])) return wordInField(layers[0], caretAt(point, layers), point);
    place = characterAt(point, layers);
  }
  const word = place && wordFrom(place);
  return word?.boxes.some((box) => contains(box, point)) ? word : undefined;
}

/**
 * The word that has this character or, given a range that starts there, the words of the range.
 * @param {Place} place
 * @param {Range} [range]
 * @returns {Word | undefined}
 */
export function wordFrom(place, range) {
  const element = parentOf(place.node);
  if (!element) return undefined;
  const before = glyphsBeside(place, -1);
  const glyphs = [...before, ...glyphsBeside(place, 1)];
  const text = glyphs.map((glyph) => glyph.character).join("");
  /** @param {Glyph} glyph */
  const isInRange = ({ place: at }) => at && range?.isPointInRange(at.node, at.offset + 1);
  const span = range
    ? phraseSpan(text, before.length, glyphs.findLastIndex(isInRange) + 1)
    : wordSpan(text, before.length, element.closest("code, pre, kbd, samp") !== null);
  const places = span ? glyphs.slice(span.start, span.end).flatMap((glyph) => glyph.place ?? []) : [];
  const boxes = boxesOfPlaces(places);
  if (!span || !boxes.length) return undefined;
  return { text: splitAround(text, span), boxes, element, start: places[0] };
}

/**
 * Whether a pointer resting here is more likely waiting to click or type than to read.
 * @param {Word} word
 */
export function isInteractive({ element }) {
  return lineage(element).some((ancestor) => ancestor.matches(INTERACTIVE));
}

/** @param {Place[]} places */
function boxesOfPlaces(places) {
  return [...Map.groupBy(places, (place) => place.node)].flatMap(([node, inNode]) => {
    const offsets = inNode.map((place) => place.offset);
    return boxesOf(node, Math.min(...offsets), Math.max(...offsets) + 1);
  });
}
