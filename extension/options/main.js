/** @import {Listing, Status} from "../common/types.js" */
import { byId } from "../common/dom.js";
import { toFailure } from "../common/problem.js";
import { Learning } from "../learning/learning.js";
import { callHelper } from "../link/client.js";
import { Additions } from "../pages/additions.js";
import { DictionaryList } from "./dictionary-list.js";
import { acceptFiles } from "./drop.js";
import { showHelperState } from "./helper-state.js";
import { editSettings } from "./settings-form.js";
import { Trial } from "./trial.js";

const RETRY_MS = 2000;

const trial = new Trial();
const list = new DictionaryList((listing) => {
  showListing(listing);
  void learning.refresh();
});
const additions = new Additions(callHelper, refresh);
const learning = new Learning(callHelper);
let shownListing = "";
let retry = 0;

/** @param {Listing} listing */
function showListing(listing) {
  // Drawing the same again would lose what the reader is typing.
  if (JSON.stringify(listing) === shownListing) return;
  shownListing = JSON.stringify(listing);
  list.show(listing.installed);
  additions.offer(listing.available);
  void trial.run();
}

async function refresh() {
  clearTimeout(retry);
  try {
    /** @type {Status} */
    const status = await callHelper("GET", "/v1/status");
    showListing(await callHelper("GET", "/v1/dictionaries"));
    await Promise.all([additions.resume(), learning.refresh()]);
    await showHelperState({ status }, refresh);
  } catch (error) {
    shownListing = "";
    await showHelperState({ error: toFailure(error) }, refresh);
    clearTimeout(retry);
    if (!document.hidden) retry = setTimeout(refresh, RETRY_MS);
  }
}

byId("dictionaries", HTMLElement).append(list.element);
byId("additions", HTMLElement).append(additions.element);
byId("learning", HTMLElement).append(learning.element);
acceptFiles((name, upload) => additions.add(name, upload));
document.addEventListener("visibilitychange", () => document.hidden || refresh());
await Promise.all([editSettings(), refresh()]);
