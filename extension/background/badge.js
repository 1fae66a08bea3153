import { isOnAt, loadSettings } from "../common/settings.js";
import { pageOf } from "../viewer/launch.js";

/**
 * Mark the toolbar button wherever Whichsense is switched off.
 * @param {chrome.tabs.Tab[]} tabs
 */
export async function showBadges(tabs) {
  const settings = await loadSettings();
  // A tab may have closed in the meantime.
  await Promise.allSettled([
    chrome.action.setBadgeBackgroundColor({ color: "#596366" }),
    chrome.action.setBadgeText({ text: settings.enabled ? "" : "off" }),
    ...tabs.map(({ id, url }) =>
      chrome.action.setBadgeText({ tabId: id, text: isOnAt(settings, pageOf(url).site) ? "" : "off" }),
    ),
  ]);
}
