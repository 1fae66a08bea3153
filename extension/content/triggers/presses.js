/**
 * The triggers that take a press: a double-click, a selection made by dragging, and a tap.
 * @import {Handlers, Surroundings} from "../main.js"
 * @import {Word} from "../text/word.js"
 */
import { Inquiry } from "../inquiry.js";
import { selectedPhrase } from "../text/selection.js";
import { isInteractive, wordAt } from "../text/word.js";

// A finger that moves further is scrolling, and a mouse that moves less has only clicked.
const SLOP_PIXELS = 8;
// A longer touch is the browser's, for selecting.
const LONGEST_TAP_MS = 500;

/**
 * @param {Surroundings} page
 * @returns {Handlers}
 */
export function presses(page) {
  const { presenter } = page;
  /** @type {PointerEvent | undefined} Unset for a press on the card. */
  let down;

  /** @param {Word | undefined} word */
  const pin = (word) => word && !isInteractive(word) && new Inquiry(word, presenter).reveal("pinned");

  return {
    pointerdown(event) {
      down = presenter.isAt(event) || event.button !== 0 ? undefined : event;
      if (down) Inquiry.withdrawLatest();
    },
    keydown: ({ key }) => key === "Escape" && Inquiry.withdrawLatest(),
    pointerup(event) {
      if (!down) return;
      const isStill = Math.hypot(event.x - down.x, event.y - down.y) < SLOP_PIXELS;
      const isTap =
        event.pointerType === "touch" && isStill && event.timeStamp - down.timeStamp < LONGEST_TAP_MS;
      if (isTap && page.settings.touch) void pin(wordAt(event));
      else if (!isStill && page.settings.selection) void pin(selectedPhrase());
    },
    dblclick(event) {
      const { doubleClick, selection } = page.settings;
      if (down && (doubleClick || selection)) void pin(wordAt(event));
    },
  };
}
