/**
 * The page that lists, searches, deletes and exports saved words, and undoes picked meanings.
 * @import {Correction, SavedWord} from "./rows.js"
 */
import { byId, h } from "../common/dom.js";
import { counted } from "../common/format.js";
import { notice } from "../common/notice.js";
import { toFailure } from "../common/problem.js";
import { callHelper } from "../link/client.js";
import { pickedMeaning, savedWord } from "./rows.js";

const search = byId("search", HTMLInputElement);
const list = byId("words", HTMLUListElement);
const more = byId("more", HTMLButtonElement);
const trouble = byId("trouble", HTMLDivElement);

/** Ends with the search that the list shows, so that a late reply cannot replace a newer one. */
let listing = new AbortController();
let total = 0;
let oldestShown = 0;

search.oninput = attempt(showWords);
more.onclick = attempt(showOlder);
for (const ending of ["csv", "apkg"]) byId(ending, HTMLElement).onclick = attempt(() => download(ending));
// Words are saved in other tabs. Coming back from a saved word's page should not lose the place.
document.addEventListener("visibilitychange", () => document.hidden || scrollY > 0 || refresh());
const refresh = attempt(() => Promise.all([showWords(), showPicks()]));
await refresh();

/** @param {() => Promise<unknown>} action */
function attempt(action) {
  return async () => {
    try {
      await action();
      trouble.hidden = true;
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
      const again = h("button", { type: "button", className: "button", onclick: refresh }, "Try again");
      trouble.replaceChildren(notice(toFailure(error)), again);
      trouble.hidden = false;
      trouble.scrollIntoView({ block: "nearest" });
    }
  };
}

/** @param {string} path */
function searched(path) {
  return `${path}?${new URLSearchParams({ q: search.value })}`;
}

/** @param {string} path */
async function fetchRows(path) {
  /** @type {{total: number, words: SavedWord[]}} */
  const found = await callHelper("GET", searched(path), { signal: listing.signal });
  total = found.total;
  oldestShown = found.words.at(-1)?.id ?? 0;
  return found.words.map((word) => fillRow(h("li", { className: "row" }), word));
}

async function showWords() {
  listing.abort();
  listing = new AbortController();
  list.replaceChildren(...(await fetchRows("/v1/saved")));
  const isEmpty = !total && !search.value;
  byId("empty", HTMLElement).hidden = !isEmpty;
  byId("collection", HTMLElement).hidden = isEmpty;
  showCount();
}

async function showOlder() {
  listing.abort();
  listing = new AbortController();
  const rows = await fetchRows(`/v1/saved/older-than/${oldestShown}`);
  list.append(...rows);
  rows[0]?.querySelector("button")?.focus();
  showCount();
}

function showCount() {
  const words = counted(total, "word");
  byId("count", HTMLElement).textContent = search.value.trim() ? `${words} found` : words;
  byId("exports", HTMLElement).hidden = !total;
  more.hidden = !oldestShown || list.querySelectorAll("h3").length >= total;
}

/**
 * A deleted word keeps its row, with the way to bring it back.
 * @param {HTMLLIElement} row
 * @param {SavedWord} word
 */
function fillRow(row, word, isDeleted = false) {
  const toggle = async () => {
    /** @type {{id?: number}} */
    const { id = word.id } = await (isDeleted
      ? callHelper("PUT", "/v1/saved", { body: word })
      : callHelper("DELETE", `/v1/saved/${word.id}`));
    fillRow(row, { ...word, id }, !isDeleted)
      .querySelector("button")
      ?.focus();
    total += isDeleted ? 1 : -1;
    showCount();
  };
  row.replaceChildren(
    isDeleted ? h("p", { className: "hint" }, `Deleted “${word.lemma}”.`) : savedWord(word),
    isDeleted ? rowButton("Undo", `deleting ${word.lemma}`, toggle) : rowButton("Delete", word.lemma, toggle),
  );
  return row;
}

async function showPicks() {
  /** @type {{corrections: Correction[]}} */
  const { corrections } = await callHelper("GET", "/v1/corrections");
  const rows = corrections.map((pick) => {
    const undo = () => callHelper("DELETE", `/v1/corrections/${pick.id}`).then(showPicks);
    const button = rowButton("Undo", `the pick for ${pick.lemma} on ${pick.site}`, undo);
    return h("li", { className: "row" }, pickedMeaning(pick), button);
  });
  byId("picks", HTMLElement).replaceChildren(...rows);
  byId("picked", HTMLElement).hidden = !rows.length;
}

/**
 * @param {string} verb
 * @param {string} object For screen readers, which meet the button without its row.
 * @param {() => Promise<unknown>} action
 */
function rowButton(verb, object, action) {
  const button = h("button", { type: "button", className: "plain", ariaLabel: `${verb} ${object}` }, verb);
  const run = attempt(action);
  // The second half of a double-click would land on the button that undoes the first.
  button.onclick = (event) => event.detail > 1 || run();
  return button;
}

/** @param {string} ending */
async function download(ending) {
  /** @type {Blob} */
  const file = await callHelper("GET", searched(`/v1/saved.${ending}`), { asFile: true });
  h("a", { href: URL.createObjectURL(file), download: `whichsense-words.${ending}` }).click();
}
