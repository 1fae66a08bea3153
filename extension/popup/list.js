/**
 * Which meanings are shown, and the footer that leads to the others.
 * @import {Meaning} from "../common/types.js"
 * @import {Sheet} from "./card.js"
 * @typedef {{list: HTMLOListElement, controls: (HTMLElement | false)[]}} Arrangement
 */
import { lookUp } from "../common/background.js";
import { h } from "../common/dom.js";
import { counted } from "../common/format.js";
import { button } from "./controls.js";
import { KEYS } from "./keys.js";
import { SURE, briefMeaning, clues, fullMeaning } from "./meaning.js";

const SHOWN_AT_FIRST = 3;
// When the first is unsure the second stands beside it, and the third does with this share of the first's odds.
const CLOSE_RIVAL = 0.5;

/**
 * @param {Meaning} first
 * @param {Sheet} sheet
 * @returns {Arrangement}
 */
export function rankedList(first, sheet) {
  const { senses } = sheet.reply;
  const leaders = senses.slice(0, SHOWN_AT_FIRST);
  const items = leaders.map((meaning, index) => {
    const isRival =
      first.probability < SURE && (index === 1 || meaning.probability >= CLOSE_RIVAL * first.probability);
    return index === 0 || isRival ? fullMeaning(meaning, sheet) : briefMeaning(meaning, sheet);
  });
  const list = h("ol", { className: "meanings" }, ...items);
  const more = senses.length > SHOWN_AT_FIRST && moreButton(list, sheet);
  return { list, controls: [more, whyButton(list, () => leaders, sheet)] };
}

/**
 * One meaning at a time.
 * @param {Meaning} first
 * @param {Sheet} sheet
 * @returns {Arrangement}
 */
export function pagedList(first, sheet) {
  const { senses } = sheet.reply;
  const list = h("ol", { className: "meanings" });
  const place = h("span", { className: "place" });
  let shown = first;
  const why = whyButton(list, () => [shown], sheet);
  /** @param {number} step */
  const turn = (step) => {
    shown = senses.at((senses.indexOf(shown) + step) % senses.length) ?? first;
    list.replaceChildren(fullMeaning(shown, sheet));
    place.textContent = `${senses.indexOf(shown) + 1} of ${senses.length}`;
    if (why) Object.assign(why, { ariaExpanded: "false", hidden: senses.indexOf(shown) >= SHOWN_AT_FIRST });
    if (step) sheet.announce(`${place.textContent}. ${shown.lemma}: ${shown.definition}`);
  };
  turn(0);
  /** @type {Arrangement["controls"]} */
  const controls = [
    button({ className: "previous", key: KEYS.previous, onclick: () => turn(-1) }, "Previous"),
    place,
    button({ className: "next", key: KEYS.more, onclick: () => turn(1) }, "Next"),
    why,
  ];
  return { list, controls: senses.length > 1 ? controls : [] };
}

/**
 * @param {HTMLOListElement} list
 * @param {Sheet} sheet
 */
function moreButton(list, sheet) {
  const rest = sheet.reply.senses.slice(SHOWN_AT_FIRST);
  const closedText = counted(rest.length, "more meaning");
  const label = h("span", {}, closedText);
  const toggle = () => {
    const opens = more.ariaExpanded === "false";
    more.ariaExpanded = String(opens);
    label.textContent = opens ? "Fewer meanings" : closedText;
    for (const item of [...list.children].slice(SHOWN_AT_FIRST)) item.remove();
    if (!opens) return;
    list.append(...rest.map((meaning) => briefMeaning(meaning, sheet)));
    list.children[SHOWN_AT_FIRST + Math.min(4, rest.length - 1)]?.scrollIntoView({ block: "nearest" });
  };
  const hint = h("kbd", { ariaHidden: "true" }, "Alt ↓");
  const more = button(
    { className: "more", key: KEYS.more, ariaExpanded: "false", onclick: toggle },
    label,
    hint,
  );
  return more;
}

/**
 * Clues take longer to work out than a ranking, so they are asked for only now.
 * @param {HTMLOListElement} list
 * @param {() => Meaning[]} listed The meanings at the head of the list.
 * @param {Sheet} sheet
 */
function whyButton(list, listed, sheet) {
  const { request, reply } = sheet;
  if (reply.senses.length === 1 || !(request.before || request.after)) return false;
  const toggle = async () => {
    const opens = why.ariaExpanded === "false";
    why.ariaExpanded = String(opens);
    const outcome = opens && (await lookUp({ ...request, explain: true }));
    for (const shown of list.querySelectorAll(".clues")) shown.remove();
    if (!outcome || why.ariaExpanded === "false") return;
    if ("error" in outcome) return sheet.complain(outcome.error);
    listed().forEach(({ lemma, definition }, index) => {
      // The order can change between two lookups, as when a dictionary has just been added.
      const same = outcome.reply.senses.find(
        (other) => other.lemma === lemma && other.definition === definition,
      );
      const item = list.children[index];
      if (same?.clues.length || index === 0)
        item?.insertBefore(clues(same?.clues ?? []), item.querySelector(".actions"));
    });
    const reason = list.querySelector(".clues");
    reason?.scrollIntoView({ block: "nearest" });
    sheet.announce(reason?.textContent ?? "");
  };
  const why = button({ className: "why", key: KEYS.why, ariaExpanded: "false", onclick: toggle }, "Why?");
  return why;
}
