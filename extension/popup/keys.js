import { isTyping, onReal } from "../common/events.js";

/** With Alt. Where the card has the focus or the pointer, the letters work alone too. */
export const KEYS = { more: "ArrowDown", previous: "ArrowUp", save: "S", read: "R", why: "W", back: "B" };
const MODIFIERS = ["Shift", "Alt", "Control", "Meta"];

/**
 * An open card takes Esc and a few keys with Alt. Any other reaches the page, and shows that the reader has moved on.
 * @param {{close(): unknown, press(key: string): unknown, hasFocus?(): boolean, hasPointer?(): boolean,
 *   step?(key: string): unknown}} card
 * @param {AbortSignal} [signal]
 */
export function listenForCardKeys(card, signal) {
  /** @param {KeyboardEvent} event */
  const actionFor = (event) => {
    if (event.key === "Escape") return card.close;
    if (event.ctrlKey || event.metaKey || isTyping()) return undefined;
    const key = nameOf(event);
    const isArrow = key.startsWith("Arrow");
    const isForCard = event.altKey ? !event.shiftKey : !isArrow && (card.hasFocus?.() || card.hasPointer?.());
    if (isForCard && Object.values(KEYS).includes(key)) return () => card.press(key);
    return isArrow && !event.altKey && card.step && card.hasFocus?.() ? () => card.step?.(key) : undefined;
  };

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const action = actionFor(event);
    if (action) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return action();
    }
    const mayBeCopying = event.ctrlKey || event.metaKey;
    return mayBeCopying || MODIFIERS.includes(event.key) || card.hasFocus?.() || card.close();
  };
  onReal("keydown", onKey, signal);
}

/**
 * Option on a Mac, and layouts of other scripts, give another character than the key's Latin letter.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  return key.length === 1 && key > "~" && code.startsWith("Key") ? code.slice(3) : key;
}
