/** @import {Sheet} from "./card.js" */
import { h } from "../common/dom.js";
import { button } from "./controls.js";

/** @param {Sheet} sheet */
export function unknownWord(sheet) {
  const { request, reply } = sheet;
  const spellings = reply.suggestions.map((word) =>
    button({ onclick: () => sheet.visit({ ...request, word }) }, word),
  );
  const advice = spellings.length ? "Did you mean one of these?" : "None of your dictionaries has it.";
  return h(
    "div",
    { className: "unknown" },
    h("strong", {}, `No entry for “${request.word}”`),
    h("p", {}, advice),
    spellings.length > 0 && h("div", { className: "suggestions" }, ...spellings),
  );
}

/** @param {Sheet} sheet */
export function wiktionaryButton(sheet) {
  const offer = "Look for it in Wiktionary";
  const onclick = async () => {
    if (element.ariaDisabled) return;
    Object.assign(element, { ariaDisabled: "true", textContent: "Asking Wiktionary…" });
    /** @type {{found: boolean} | undefined} */
    const reply = await sheet.perform({ do: "fetch", request: sheet.request });
    if (reply?.found) return sheet.refresh();
    element.textContent = reply ? "Wiktionary does not have it either." : offer;
    if (reply) sheet.announce(element.textContent);
    else element.ariaDisabled = null;
  };
  const element = button(
    { className: "wiktionary", title: "Sends this one word to Wiktionary", onclick },
    offer,
  );
  return element;
}
