/** @param {string} path Of a file in the extension. */
export async function loadText(path) {
  return (await fetch(chrome.runtime.getURL(path))).text();
}
