/**
 * The one way to the helper, for the background script and the extension's own pages.
 * @import {CallOptions, Pairing} from "../common/types.js"
 */
import { Refusal, send } from "../common/http.js";
import { Problem } from "../common/problem.js";
import { readPairing } from "./pairings.js";

const HOW_TO_PAIR = "Run `whichsense pair` in a terminal and open the address that it prints.";

/**
 * @template Reply
 * @param {string} method
 * @param {string} path
 * @param {CallOptions} [options]
 * @returns {Promise<Reply>}
 */
export async function callHelper(method, path, options = {}) {
  const pairing = await readPairing("current");
  if (!pairing) throw new Problem("not_paired", HOW_TO_PAIR);
  // Every time, because another program can take the port between two requests.
  await demandProof(pairing, options.signal);
  return send({ ...pairing, version: chrome.runtime.getManifest().version }, method, path, options);
}

/**
 * Throw unless whatever listens on the port knows the token. Only a random number is sent.
 * @param {Pairing} pairing
 * @param {AbortSignal} [signal]
 */
export async function demandProof({ port, token }, signal) {
  const nonce = toHex(crypto.getRandomValues(new Uint8Array(32)));
  /** @type {{proof?: unknown} | null} */
  const reply = await send({ port }, "POST", "/v1/challenge", { body: { nonce }, signal }).catch((error) => {
    // An error that a stranger wrote must not reach the reader as our advice.
    if (error instanceof Refusal) return null;
    throw error;
  });
  if (typeof reply?.proof !== "string") {
    const advice = `Nothing was sent to it. Close whatever uses port ${port}, then run \`whichsense serve\`.`;
    throw new Problem("wrong_helper", advice);
  }
  if (reply.proof !== (await sign(token, `whichsense-helper:${port}:${nonce}`))) {
    throw new Problem(
      "not_paired",
      `The helper on port ${port} is not the one that was paired. ${HOW_TO_PAIR}`,
    );
  }
}

/**
 * @param {string} token
 * @param {string} message
 */
async function sign(token, message) {
  const utf8 = new TextEncoder();
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", utf8.encode(token), hmac, false, ["sign"]);
  return toHex(new Uint8Array(await crypto.subtle.sign(hmac, key, utf8.encode(message))));
}

/** @param {Uint8Array} bytes */
function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
