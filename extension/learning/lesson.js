/**
 * What was learned of one word: its meanings, their signatures, and the triangulation graph.
 * @import {LearnedSense, Lesson} from "./types.js"
 */
import { h } from "../common/dom.js";
import { counted, dotted } from "../common/format.js";
import { graph } from "./graph.js";

/**
 * @param {Lesson} lesson
 * @param {() => unknown} forget
 */
export function lessonDialog(lesson, forget) {
  const { word, senses, dictionaries, account } = lesson;
  const dialog = h("dialog", { className: "lesson", ariaLabel: `What was learned of ${word}` });
  dialog.onclose = () => dialog.remove();
  const close = h("button", { type: "button", className: "button", autofocus: true }, "Close");
  close.onclick = () => dialog.close();
  const drop = h("button", { id: "forget-lesson", type: "button", className: "plain" }, "Forget this word");
  drop.onclick = () => {
    dialog.close();
    forget();
  };
  const effects = Map.groupBy(account.changes, ([, , effect]) => effect);
  const facts = dotted([
    `${counted(account.pages, "page")} from ${account.source === "corpus" ? "a folder" : account.source}`,
    account.method !== "ours" && `method ${account.method}`,
    ...[...effects].map(([effect, links]) => `${counted(links.length, "link")} ${effect}`),
  ]);

  const { figure, highlight } = graph(lesson);
  const items = senses.map((sense, place) => {
    const item = meaning(sense, dictionaries);
    item.onpointerenter = () => highlight(place);
    item.onpointerleave = () => highlight(null);
    return item;
  });
  dialog.append(
    h(
      "div",
      { className: "row" },
      h("div", {}, h("h2", {}, word), h("small", {}, facts)),
      h("span", {}, drop, close),
    ),
    h("div", { className: "findings" }, figure, h("ol", { tabIndex: 0, ariaLabel: "Meanings" }, ...items)),
  );
  return dialog;
}

/**
 * @param {LearnedSense} sense
 * @param {Record<string, string>} titles
 */
function meaning({ pos, definition, signature, rare, sources, links }, titles) {
  const reasons = new Set(
    links.flatMap(({ triangulated, pages }) => [
      triangulated && "triangulated",
      pages && `${pages} by pages`,
    ]),
  );
  const names = new Set(sources.map(({ dictionary }) => titles[dictionary] ?? dictionary));
  return h(
    "li",
    {},
    h("p", {}, definition),
    h("small", {}, dotted([pos, [...names].join(", "), ...reasons, rare && "seldom seen"])),
    signature.length > 0 && h("p", { className: "signature" }, signature.join(", ")),
  );
}
