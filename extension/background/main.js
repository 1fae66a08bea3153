/**
 * Answers content scripts. It keeps nothing in memory, since the browser stops it when idle.
 * @import {BackgroundMessage, LookupRequest} from "../common/types.js"
 */
import { lookUp } from "../link/client.js";
import { considerPairing, joinOpenHelperPages } from "./pairing.js";

chrome.runtime.onInstalled.addListener(joinOpenHelperPages);
chrome.action.onClicked.addListener(() => chrome.runtime.openOptionsPage());

// One connection carries one lookup, and closing it cancels the lookup.
chrome.runtime.onConnect.addListener((connection) => {
  const cancel = new AbortController();
  connection.onDisconnect.addListener(() => cancel.abort());
  connection.onMessage.addListener(async (/** @type {LookupRequest} */ request) => {
    const { tab, url } = connection.sender ?? {};
    const site = URL.parse(tab?.url ?? url ?? "")?.hostname ?? "";
    const outcome = await lookUp({ ...request, site, private: tab?.incognito ?? false }, cancel.signal);
    if (!cancel.signal.aborted) connection.postMessage(outcome);
  });
});

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  answer(message, sender).then(respond, () => respond(null));
  return true;
});

/**
 * @param {BackgroundMessage} message
 * @param {chrome.runtime.MessageSender} sender
 * @returns {Promise<unknown>}
 */
async function answer(message, sender) {
  switch (message.type) {
    case "pair":
      return considerPairing(message.token, sender);
    case "options":
      return chrome.runtime.openOptionsPage();
    case "frames": {
      const receiver = message.message.do === "locate" ? {} : { frameId: 0 };
      return sender.tab?.id && chrome.tabs.sendMessage(sender.tab.id, message.message, receiver);
    }
  }
}
