import { isTyping, onReal } from "../common/events.js";

const LEFT_TO_THE_CARD = ["Shift", "Alt", "Control", "Meta", "Tab"];

/**
 * An open card takes two keys. Any other reaches the page, and shows that the reader has moved on.
 * @param {{close(): unknown, expand(): unknown, hasFocus?(): boolean}} card
 * @param {AbortSignal} signal
 */
export function listenForCardKeys(card, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const expands = event.altKey && event.key === "ArrowDown" && !isTyping();
    if (expands || event.key === "Escape") {
      event.preventDefault();
      event.stopImmediatePropagation();
      return expands ? card.expand() : card.close();
    }
    const mayBeCopying = event.ctrlKey || event.metaKey;
    return mayBeCopying || LEFT_TO_THE_CARD.includes(event.key) || card.hasFocus?.() || card.close();
  };
  onReal("keydown", onKey, signal);
}
