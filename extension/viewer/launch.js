/** Ways into the PDF viewer, for the background script and the toolbar. Loads nothing of pdf.js. */

const VIEWER = chrome.runtime.getURL("viewer/index.html");
const LOCAL_SITE = "local files";
const PDF_PATH = /\.pdf$|\/pdf\//i;

export const PDF_LINKS = ["*://*/*.pdf*", "*://*/*.PDF*", "*://*/pdf/*", "file:///*.pdf", "file:///*.PDF"];

/**
 * @param {string} url
 * @param {chrome.tabs.Tab} [beside]
 */
export function openInViewer(url, beside) {
  // Chrome would open it in a normal window, whose history would keep the address.
  if (beside?.incognito && VIEWER.startsWith("chrome"))
    return chrome.tabs.create({ url: `${VIEWER}?private` });
  const place = beside && beside.index >= 0 && { windowId: beside.windowId, index: beside.index + 1 };
  return chrome.tabs.create({ url: `${VIEWER}?${new URLSearchParams({ file: url })}`, ...place });
}

/**
 * Whether a tab holds the browser's own PDF viewer.
 * @param {chrome.tabs.Tab} tab
 */
export async function showsPdf({ id, url, title }) {
  const address = URL.parse(url ?? "");
  if (!id || !address || !/^(https?|file):$/.test(address.protocol)) return false;
  try {
    const func = () => document.contentType;
    const [top] = await chrome.scripting.executeScript({ target: { tabId: id }, func });
    if (top?.result) return top.result === "application/pdf";
  } catch {
    // Firefox lets no script into its viewer, which leaves only the names to go by.
  }
  return PDF_PATH.test(address.pathname) || /\.pdf\b/i.test(title ?? "");
}

/**
 * The document that the reader sees at an address: in the viewer, the PDF itself.
 * @param {string} [url]
 * @returns {{url: string, site: string}}
 */
export function pageOf(url = "") {
  const inViewer = url.startsWith(VIEWER);
  const address = URL.parse(inViewer ? (new URL(url).searchParams.get("file") ?? "") : url);
  if (!address) return { url: "", site: inViewer ? LOCAL_SITE : "" };
  if (address.href.startsWith(chrome.runtime.getURL(""))) return { url: "", site: "" };
  return { url: address.href, site: address.protocol === "file:" ? LOCAL_SITE : address.hostname };
}
