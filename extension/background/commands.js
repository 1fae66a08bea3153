/** The context menu and the keyboard shortcut. */
import { PDF_LINKS, openInViewer } from "../viewer/launch.js";

const SEARCH_WINDOW = { type: /** @type {const} */ ("popup"), width: 440, height: 620 };

export async function addMenus() {
  await chrome.contextMenus.removeAll();
  chrome.contextMenus.create({ id: "look-up", title: "Look up “%s”", contexts: ["selection"] });
  chrome.contextMenus.create({
    id: "open-pdf",
    title: "Open PDF in Whichsense",
    contexts: ["link"],
    targetUrlPatterns: PDF_LINKS,
  });
}

/**
 * @param {chrome.contextMenus.OnClickData} info
 * @param {chrome.tabs.Tab} [tab]
 */
export function onMenu({ menuItemId, linkUrl, selectionText }, tab) {
  if (menuItemId === "open-pdf" && linkUrl) void openInViewer(linkUrl, tab);
  if (menuItemId === "look-up") void lookUpIn(tab, selectionText);
}

/**
 * @param {string} command
 * @param {chrome.tabs.Tab} [tab]
 */
export function onCommand(command, tab) {
  if (command === "look-up") void lookUpIn(tab);
}

/**
 * Where no content script runs, as on the browser's own pages, the search box opens instead.
 * @param {chrome.tabs.Tab | undefined} tab
 * @param {string} [word]
 */
async function lookUpIn(tab, word = "") {
  const isShown =
    tab?.id && tab.id > 0 && (await chrome.tabs.sendMessage(tab.id, { do: "look-up" }).catch(() => false));
  if (isShown) return;
  // A private window's words must not reach the history of a normal one.
  if (tab?.incognito) await chrome.action.openPopup();
  else
    await chrome.windows.create({
      url: `/toolbar/index.html?${new URLSearchParams({ word })}`,
      ...SEARCH_WINDOW,
    });
}
