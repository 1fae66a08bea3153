import { shadowOf } from "./tree.js";

/**
 * Listen ahead of the page, to the reader's events only: a page can make up the others.
 * @template {keyof WindowEventMap} Type
 * @param {Type} type
 * @param {(event: WindowEventMap[Type]) => unknown} listener
 * @param {AbortSignal} [signal] Ends the listening.
 */
export function onReal(type, listener, signal) {
  // The id is gone once the extension is switched off or updated; its scripts stay in open pages.
  const guarded = (/** @type {WindowEventMap[Type]} */ event) => {
    if (event.isTrusted && (signal || chrome.runtime?.id)) listener(event);
  };
  addEventListener(type, guarded, { capture: true, passive: type !== "keydown", signal });
}

/** Whether keys go into a field, where Shift is for capitals. */
export function isTyping() {
  let focused = document.activeElement;
  for (let inner = focused; inner; inner = shadowOf(inner)?.activeElement ?? null) focused = inner;
  return focused?.matches(":read-write") ?? false;
}
