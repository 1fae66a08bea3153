/**
 * The shortcut and the context menu, which the browser reports to the background script.
 * @import {Surroundings} from "../main.js"
 * @import {Word} from "../text/word.js"
 */
import { Inquiry } from "../inquiry.js";
import { broughtIntoView, firstWordInView, wordTowards } from "../text/cursor.js";
import { selectedWord } from "../text/selection.js";

/**
 * Open a focused card for the selection, or else for the first word in view.
 * @param {Surroundings} page
 * @returns {boolean} Whether there was a word.
 */
export function lookUpOnRequest({ presenter, isWorthStopping }) {
  presenter.close();
  let current = selectedWord() ?? firstWordInView(isWorthStopping);

  /** @param {Word} word */
  const open = async (word) => {
    current = word;
    const seen = await broughtIntoView(word);
    if (seen && current === word) await new Inquiry(seen, presenter).reveal("focused", step);
  };
  /** @param {string} key */
  const step = (key) => {
    const next = current?.start && wordTowards(current.start, key, isWorthStopping);
    if (next) void open(next);
  };

  if (current) void open(current);
  return current !== undefined;
}
