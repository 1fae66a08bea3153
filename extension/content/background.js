/** @import {FrameMessage, LookupRequest, Outcome} from "../common/types.js" */

const INTERRUPTED = { code: "interrupted", message: "The lookup was interrupted. Point at the word again." };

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
 * Speak to the tab's other frames by way of the background script, where the page cannot listen.
 * @param {FrameMessage} message
 */
export function tellFrames(message) {
  return chrome.runtime.sendMessage({ type: "frames", message });
}
