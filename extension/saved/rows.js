/**
 * How a saved word and a picked meaning are listed.
 * @typedef {{id: number, lemma: string, pos: string, definition: string}} Kept
 * @typedef {Kept & {site: string}} Correction
 * @typedef {Kept & {labels: string[], pronunciation: string, dictionaries: {title: string}[],
 *   before: string, word: string, after: string, url: string, title: string, saved_at: string}} SavedWord
 */
import { h } from "../common/dom.js";
import { dotted } from "../common/format.js";

/** @param {SavedWord} saved */
export function savedWord(saved) {
  const { before, word, after, url } = saved;
  const date = new Date(saved.saved_at).toLocaleDateString(undefined, { dateStyle: "medium" });
  const facts = dotted([...saved.dictionaries.map(({ title }) => title), date]);
  const name = saved.title || url;
  // Browsers let no extension page link to a local file.
  const page = /^https?:/.test(url)
    ? h("a", { href: url, title: url, target: "_blank", rel: "noreferrer" }, name)
    : name && h("span", { title: url }, name);
  return h(
    "div",
    {},
    ...meaning(saved, [saved.pronunciation, ...saved.labels]),
    (before || after) && h("blockquote", {}, before, h("mark", {}, word), after),
    h("small", {}, page, page && " · ", facts),
  );
}

/** @param {Correction} correction */
export function pickedMeaning(correction) {
  return h("div", {}, ...meaning(correction, [`on ${correction.site}`]));
}

/**
 * @param {Kept} kept
 * @param {string[]} facts
 */
function meaning({ lemma, pos, definition }, facts) {
  return [
    h("div", { className: "head" }, h("h3", {}, lemma), h("small", {}, dotted([pos, ...facts]))),
    h("p", { className: "definition" }, definition),
  ];
}
