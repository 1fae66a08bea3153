import { demandProof } from "../link/client.js";
import { readPairing, writePairing } from "../link/pairings.js";

const HELPER_PAGE = /^http:\/\/127\.0\.0\.1(?::(\d+))?\/(?:#|$)/;

/**
 * Consider the token in the address of a helper's page. The port is the one that the browser says
 * the page came from, so a page can speak only for its own server.
 * @param {string} token
 * @param {chrome.runtime.MessageSender} sender
 * @returns {Promise<"paired" | "offered" | "refused">}
 */
export async function considerPairing(token, sender) {
  const page = HELPER_PAGE.exec(sender.url ?? "");
  if (!page || sender.frameId !== 0) return "refused";
  const pairing = { port: Number(page[1] ?? 80), token };
  try {
    await demandProof(pairing);
  } catch {
    return "refused";
  }
  return navigator.locks.request("pairing", async () => {
    const current = await readPairing("current");
    const replaces = current && (current.port !== pairing.port || current.token !== token);
    await writePairing(replaces ? "offered" : "current", pairing);
    return replaces ? "offered" : "paired";
  });
}
