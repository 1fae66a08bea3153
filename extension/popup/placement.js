/** @import {Box} from "../common/types.js" */

const GAP = 8;
const MARGIN = 8;
// Lines up the card's text with the word.
const INSET = 18;
// A card below the word needs this much room to grow, or it goes to the roomier side.
const ROOM_TO_GROW = 340;
const TALLEST_EMS = 37;

/**
 * Put the card under or over the word's lines, never on them.
 * @param {HTMLElement} card
 * @param {Box} word
 * @param {Box} viewport
 */
export function place(card, word, viewport) {
  const { width, height } = card.getBoundingClientRect();
  const tallest = TALLEST_EMS * parseFloat(card.style.fontSize);
  const below = viewport.bottom - word.bottom - GAP - MARGIN;
  const above = word.top - GAP - MARGIN;
  const goesBelow = below >= Math.min(Math.max(height, ROOM_TO_GROW), tallest) || below >= above;
  const left = Math.max(MARGIN, Math.min(word.left - INSET, viewport.right - width - MARGIN));
  Object.assign(card.style, {
    left: `${Math.round(left)}px`,
    top: goesBelow ? `${Math.round(word.bottom + GAP)}px` : "auto",
    bottom: goesBelow ? "auto" : `${Math.round(viewport.bottom - word.top + GAP)}px`,
    maxHeight: `${Math.min(tallest, goesBelow ? below : above)}px`,
  });
}

/**
 * The strip that the pointer crosses between the word and the card.
 * @param {Box} card
 * @param {Box} word
 * @returns {Box}
 */
export function bridge(card, word) {
  const [top, bottom] = card.top >= word.bottom ? [word.bottom, card.top] : [card.bottom, word.top];
  return { left: card.left, right: card.right, top, bottom };
}
