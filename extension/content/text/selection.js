/** @import {Word} from "./word.js" */
import { focusedElement, shadowOf, textsBeyond } from "../../common/tree.js";
import { isProseField, wordAtFieldCaret } from "./field.js";
import { wordFrom } from "./word.js";

/**
 * The selected words, or the word at the caret.
 * @returns {Word | undefined}
 */
export function selectedWord() {
  const focused = focusedElement();
  if (isProseField(focused)) return wordAtFieldCaret(focused);
  const range = selectedRange();
  const place = range && firstPlace(range);
  if (!place || focused?.matches("input, textarea")) return undefined;
  if (!range.collapsed) return wordFrom(place, range) ?? wordFrom(place);
  // A click leaves a caret behind, long after the reader has scrolled on.
  const { top, bottom } = range.getBoundingClientRect();
  if (bottom <= 0 || top >= innerHeight) return undefined;
  return wordFrom(place) ?? (place.offset ? wordFrom({ ...place, offset: place.offset - 1 }) : undefined);
}

/** The selected words, if they are few enough to be a phrase. */
export function selectedPhrase() {
  const range = selectedRange();
  const place = range && !range.collapsed && firstPlace(range);
  return place ? wordFrom(place, range) : undefined;
}

/**
 * A selection inside a shadow root is reported as its host, until the root is named.
 * @param {ShadowRoot[]} [shadowRoots]
 * @returns {Range | undefined}
 */
export function selectedRange(shadowRoots = []) {
  const [found] = getSelection()?.getComposedRanges({ shadowRoots }) ?? [];
  if (!found) return undefined;
  const host = found.startContainer.childNodes[found.startOffset];
  const root = host instanceof Element && shadowOf(host);
  if (root && !shadowRoots.includes(root)) return selectedRange([...shadowRoots, root]);
  const range = new Range();
  range.setStart(found.startContainer, found.startOffset);
  range.setEnd(found.endContainer, found.endOffset);
  return range;
}

/** @param {Range} range */
function firstPlace({ startContainer, startOffset, collapsed }) {
  if (startContainer instanceof Text && (collapsed || startOffset < startContainer.length)) {
    return { node: startContainer, offset: startOffset };
  }
  const from = startContainer.childNodes[startOffset] ?? startContainer;
  const node =
    from instanceof Text && from !== startContainer ? from : textsBeyond(from, 1, () => true).next().value;
  return node && !collapsed ? { node, offset: 0 } : undefined;
}
