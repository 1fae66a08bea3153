/**
 * Answers content scripts and the browser. It keeps nothing in memory, since the browser stops it when idle.
 * @import {BackgroundMessage, LookupRequest} from "../common/types.js"
 */
import { showBadges } from "./badge.js";
import { addMenus, onCommand, onMenu } from "./commands.js";
import { considerPairing } from "./pairing.js";
import { lookUp, pageSending, perform } from "./requests.js";

chrome.runtime.onInstalled.addListener(joinOpenPages);
chrome.runtime.onInstalled.addListener(addMenus);
chrome.runtime.onStartup.addListener(addMenus);
chrome.runtime.onStartup.addListener(() => showBadges([]));
chrome.contextMenus.onClicked.addListener(onMenu);
chrome.commands.onCommand.addListener(onCommand);
chrome.storage.local.onChanged.addListener(async () => showBadges(await chrome.tabs.query({})));

// One connection carries one lookup, and closing it cancels the lookup.
chrome.runtime.onConnect.addListener((connection) => {
  const cancel = new AbortController();
  connection.onDisconnect.addListener(() => cancel.abort());
  connection.onMessage.addListener(async (/** @type {LookupRequest} */ request) => {
    const outcome = await lookUp(request, connection.sender ?? {}, cancel.signal);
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
  const { tab } = sender;
  switch (message.type) {
    case "pair":
      return considerPairing(message.token, sender);
    case "options":
      return chrome.runtime.openOptionsPage();
    case "site":
      if (tab && sender.frameId === 0) void showBadges([tab]);
      return pageSending(sender).site;
    case "deed":
      return perform(message.deed, sender);
    case "frames": {
      // The words of one frame go to the top frame alone.
      const receiver = message.message.do === "show" ? { frameId: 0 } : {};
      return tab?.id && chrome.tabs.sendMessage(tab.id, message.message, receiver);
    }
  }
}

/** Chrome gives no content scripts to the pages that are already open. Firefox does. */
async function joinOpenPages() {
  if (!chrome.runtime.getURL("").startsWith("chrome-extension:")) return;
  for (const { js: files = [], matches: url, all_frames: allFrames } of chrome.runtime.getManifest()
    .content_scripts ?? []) {
    for (const { id: tabId } of await chrome.tabs.query({ url, discarded: false })) {
      // The browser's own pages refuse.
      if (tabId) chrome.scripting.executeScript({ target: { tabId, allFrames }, files }).catch(() => {});
    }
  }
}
