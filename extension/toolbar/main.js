/** The toolbar button's panel: the helper's state, a search box and the off switches. */
import { byId } from "../common/dom.js";
import { notice } from "../common/notice.js";
import { toFailure } from "../common/problem.js";
import { changeSettings, isOnAt, siteName, switchSite, watchSettings } from "../common/settings.js";
import { callHelper } from "../link/client.js";
import { Card } from "../popup/card.js";
import { searchBox } from "../popup/controls.js";
import { listenForCardKeys } from "../popup/keys.js";
import { openInViewer, pageOf, showsPdf } from "../viewer/launch.js";

const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
const card = new Card();

offerSearch();
await Promise.all([offerSwitches(), offerViewer(), showState()]);

function offerSearch() {
  /** @param {string} word */
  const search = async (word) => {
    await card.search({ before: "", word, after: "", private: tab?.incognito });
    byId("trouble", HTMLElement).hidden = true;
  };
  const box = searchBox(search, "Look up a word");
  byId("search", HTMLElement).append(box, card.element);
  listenForCardKeys({ close: () => close(), press: (key) => card.press(key), hasFocus: () => true });
  box.value = new URLSearchParams(location.search).get("word")?.slice(0, box.maxLength) ?? "";
  if (box.value.trim()) void search(box.value.trim());
  box.focus();
}

async function offerSwitches() {
  const { site } = pageOf(/^(https?|file):|viewer\//.test(tab?.url ?? "") ? tab?.url : "");
  const here = byId("on-site", HTMLInputElement);
  const everywhere = byId("enabled", HTMLInputElement);
  here.onchange = () => switchSite(site, here.checked);
  everywhere.onchange = () => changeSettings(() => ({ enabled: everywhere.checked }));
  await watchSettings((settings) => {
    card.restyle(settings);
    everywhere.checked = settings.enabled;
    here.checked = isOnAt(settings, site);
    here.disabled = !settings.enabled;
  });
  byId("site", HTMLElement).textContent = siteName(site);
  byId("site-row", HTMLElement).hidden = !site;
}

async function offerViewer() {
  if (!tab || !(await showsPdf(tab))) return;
  const button = byId("open-pdf", HTMLButtonElement);
  button.onclick = () => openInViewer(tab.url ?? "", tab).then(() => close());
  button.hidden = false;
}

async function showState() {
  const badge = byId("state", HTMLElement);
  try {
    await callHelper("GET", "/v1/status");
    Object.assign(badge, { className: "connected", textContent: "Helper connected" });
  } catch (error) {
    badge.textContent = "Not connected";
    const trouble = byId("trouble", HTMLElement);
    trouble.replaceChildren(notice(toFailure(error)));
    trouble.hidden = !card.element.hidden;
  }
}
