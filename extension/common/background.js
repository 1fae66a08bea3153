/**
 * Asking the background script, which alone knows the page's address and may reach the helper.
 * @import {BackgroundMessage, Deed, Failure, LookupRequest, Outcome} from "./types.js"
 */

const INTERRUPTED = { code: "interrupted", message: "The request was interrupted. Try again." };

/**
 * A connection of its own for each lookup leaves no channel to go dead while the background sleeps.
 * @param {LookupRequest} request
 * @param {AbortSignal} [signal] Once aborted, the promise never settles.
 * @returns {Promise<Outcome>}
 */
export function lookUp(request, signal) {
  return new Promise((resolve) => {
    const connection = chrome.runtime.connect();
    signal?.addEventListener("abort", () => connection.disconnect());
    connection.onDisconnect.addListener(() => resolve({ error: INTERRUPTED }));
    connection.onMessage.addListener((/** @type {Outcome} */ outcome) => {
      connection.disconnect();
      resolve(outcome);
    });
    connection.postMessage(request);
  });
}

/**
 * @template Reply
 * @param {Deed} deed
 * @returns {Promise<{reply: Reply} | {error: Failure}>}
 */
export async function perform(deed) {
  return (await ask({ type: "deed", deed }).catch(() => null)) ?? { error: INTERRUPTED };
}

/** @param {BackgroundMessage} message */
export function ask(message) {
  return chrome.runtime.sendMessage(message);
}
