/**
 * The word at a point of a text field, read without touching its caret or selection.
 * @import {Point} from "./hit.js"
 * @import {Word} from "./word.js"
 */
import { contains } from "../../common/boxes.js";
import { REACH } from "./flow.js";
import { phraseSpan, splitAround, wordSpan } from "./span.js";

// A field that fills the window must leave room for the card.
const TALLEST_FIELD = 160;
const SECRET = /pass(word|wd|phrase|code)|pwd|one-time-code|\bcc-/i;

/**
 * Fields for passwords, addresses and numbers are not among them.
 * @param {unknown} element
 * @returns {element is HTMLTextAreaElement | HTMLInputElement}
 */
export function isProseField(element) {
  const takesText =
    element instanceof HTMLTextAreaElement ||
    (element instanceof HTMLInputElement && ["text", "search"].includes(element.type));
  if (!takesText) return false;
  // A password that is being shown has the type "text", and so has one that a style turns into dots.
  const isMasked = /disc|circle|square/.test(
    getComputedStyle(element).getPropertyValue("-webkit-text-security"),
  );
  return !isMasked && !SECRET.test(`${element.getAttribute("autocomplete")} ${element.name} ${element.id}`);
}

/**
 * @param {HTMLTextAreaElement | HTMLInputElement} field
 * @param {CaretPosition | null} caret
 * @param {Point} point
 * @returns {Word | undefined}
 */
export function wordInField(field, caret, point) {
  const caretBox = caret?.offsetNode === field && caret.getClientRect();
  if (!caretBox) return undefined;
  const from = Math.max(0, caret.offset - REACH);
  const text = field.value.slice(from, caret.offset + REACH);
  const index = caret.offset - from;
  const span = wordSpan(text, point.x < caretBox.left ? index - 1 : index, false);
  if (!span) return undefined;

  // A field's text has no ranges to measure, so the word's ends are reckoned from the caret.
  const ruler = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  const { fontStyle, fontWeight, fontSize, fontFamily } = getComputedStyle(field);
  ruler.font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
  const box = {
    left: caretBox.left - ruler.measureText(text.slice(span.start, index)).width,
    right: caretBox.left + ruler.measureText(text.slice(index, span.end)).width,
    top: caretBox.top,
    bottom: caretBox.bottom,
  };
  return contains(box, point) ? { text: splitAround(text, span), boxes: [box], element: field } : undefined;
}

/**
 * The selected words of a field, or the word at its caret. Their place is not known, so the field's stands in.
 * @param {HTMLTextAreaElement | HTMLInputElement} field
 * @returns {Word | undefined}
 */
export function wordAtFieldCaret(field) {
  const from = Math.max(0, (field.selectionStart ?? 0) - REACH);
  const [start, end] = [(field.selectionStart ?? 0) - from, (field.selectionEnd ?? 0) - from];
  const text = field.value.slice(from, from + start + REACH);
  const span =
    start < end
      ? phraseSpan(text, start, end)
      : (wordSpan(text, start, false) ?? wordSpan(text, start - 1, false));
  const { left, top, right, bottom } = field.getBoundingClientRect();
  const box = { left, right, top, bottom: Math.min(bottom, top + TALLEST_FIELD) };
  return span && { text: splitAround(text, span), boxes: [box], element: field };
}
