/**
 * All that a card can ask of the helper. The site and the address are the browser's word, never the page's.
 * @import {Deed, LookupRequest, Outcome} from "../common/types.js"
 * @typedef {chrome.runtime.MessageSender} Sender
 */
import { toFailure } from "../common/problem.js";
import { callHelper } from "../link/client.js";
import { pageOf } from "../viewer/launch.js";

/** @param {Sender} sender */
export function pageSending({ tab, url }) {
  return pageOf(tab?.url ?? url);
}

/**
 * @param {LookupRequest} request
 * @param {Sender} sender
 * @param {AbortSignal} signal
 * @returns {Promise<Outcome>}
 */
export async function lookUp(request, sender, signal) {
  const body = completed(request, sender);
  try {
    const reply = await callHelper("POST", "/v1/lookup", { body, signal });
    return { reply, site: body.site, isPrivate: body.private };
  } catch (error) {
    return { error: toFailure(error) };
  }
}

/**
 * @param {Deed} deed
 * @param {Sender} sender
 */
export function perform(deed, sender) {
  return call(deed, sender).then(
    (reply) => ({ reply }),
    (error) => ({ error: toFailure(error) }),
  );
}

/**
 * @param {Deed} deed
 * @param {Sender} sender
 * @returns {Promise<unknown>}
 */
function call(deed, sender) {
  if ("id" in deed) {
    return callHelper("DELETE", `/v1/${deed.do === "unsave" ? "saved" : "corrections"}/${Number(deed.id)}`);
  }
  const request = completed(deed.request, sender);
  if (deed.do === "fetch") {
    return callHelper("POST", "/v1/learning/wiktionary", {
      body: { word: request.word, private: request.private },
    });
  }
  const { meaning } = deed;
  if (deed.do === "pick") return callHelper("POST", "/v1/corrections", { body: { request, meaning } });
  const { url, site } = pageSending(sender);
  return callHelper("POST", "/v1/saved", {
    body: { request, meaning, url, title: site && sender.tab?.title },
  });
}

/**
 * @param {LookupRequest} request
 * @param {Sender} sender
 */
function completed(request, sender) {
  // The options page tries sentences as if on a site of the reader's choice.
  const mayNameSite = sender.url?.startsWith(chrome.runtime.getURL("options/"));
  const site = mayNameSite ? (request.site ?? "") : pageSending(sender).site;
  return { ...request, site, private: Boolean(sender.tab?.incognito || request.private) };
}
