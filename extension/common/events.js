import { focusedElement } from "./tree.js";

/**
 * Listen ahead of the page, to the reader's events only: a page can make up the others.
 * @template {keyof WindowEventMap} Type
 * @param {Type} type
 * @param {(event: WindowEventMap[Type]) => unknown} listener
 * @param {AbortSignal} [signal] Ends the listening.
 */
export function onReal(type, listener, signal) {
  const guarded = (/** @type {WindowEventMap[Type]} */ event) => event.isTrusted && listener(event);
  addEventListener(type, guarded, { capture: true, passive: type !== "keydown", signal });
}

/** Whether keys go into a field, where Shift is for capitals. */
export function isTyping() {
  return focusedElement()?.matches(":read-write") ?? false;
}
