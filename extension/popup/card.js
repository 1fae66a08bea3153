/**
 * What the card says. It knows nothing of where it stands, so the options page shows the same one.
 * @import {LookupReply, LookupRequest, Meaning, Outcome} from "../common/types.js"
 * @typedef {(request: LookupRequest) => Promise<Outcome>} LookUp
 */
import { h } from "../common/dom.js";
import { counted } from "../common/format.js";
import { notice } from "../common/notice.js";
import { SURE, briefMeaning, clues, fullMeaning, translations } from "./meaning.js";

const SHOWN_AT_FIRST = 3;
// When the first is unsure, a meaning with this share of its probability is a close rival.
const CLOSE_RIVAL = 0.25;

export class Card {
  element = h("div", { className: "card", role: "dialog", ariaLive: "polite" });
  #lookUp;
  /** @type {HTMLButtonElement | undefined} */
  #more;

  /** @param {LookUp} lookUp For the card's own controls. */
  constructor(lookUp) {
    this.#lookUp = lookUp;
  }

  /**
   * @param {LookupRequest} request
   * @param {Outcome | null} outcome Null while the helper is still working.
   */
  show(request, outcome) {
    this.#more = undefined;
    this.element.ariaLabel = `Meanings of ${request.word}`;
    this.element.ariaBusy = String(!outcome);
    this.element.replaceChildren(...this.#content(request, outcome));
  }

  /** Show the meanings beyond the first three. */
  expand() {
    this.#more?.click();
  }

  /**
   * @param {LookupRequest} request
   * @param {Outcome | null} outcome
   */
  #content(request, outcome) {
    if (!outcome) return [h("p", { className: "waiting" }, `Looking up “${request.word}”…`)];
    if ("error" in outcome) return [notice(outcome.error, "The lookup failed")];
    const { reply } = outcome;
    const [first] = reply.senses;
    if (!first && !reply.translations.length) return [this.#unknown(request, reply.suggestions)];

    const list = first && h("ol", { className: "meanings" }, ...leaders(first, reply));
    const translated = reply.translations.length > 0 && translations(reply.translations, reply.dictionaries);
    const body = h("div", { className: "body" }, list, translated);
    if (!list || reply.senses.length === 1) return [body];
    this.#more = reply.senses.length > SHOWN_AT_FIRST ? moreButton(list, first, reply) : undefined;
    return [body, h("footer", {}, this.#more, this.#whyButton(list, request, reply))];
  }

  /**
   * @param {LookupRequest} request
   * @param {string[]} suggestions
   */
  #unknown(request, suggestions) {
    const buttons = suggestions.map((word) => {
      const corrected = { ...request, word };
      const onclick = async () => this.show(corrected, await this.#lookUp(corrected));
      return h("button", { type: "button", onclick }, word);
    });
    return h(
      "div",
      { className: "unknown" },
      h("strong", {}, `No entry for “${request.word}”`),
      h(
        "p",
        {},
        buttons.length
          ? "Did you mean one of these?"
          : "You can add more dictionaries in Whichsense’s options.",
      ),
      buttons.length > 0 && h("div", { className: "suggestions" }, ...buttons),
    );
  }

  /**
   * @param {HTMLOListElement} list
   * @param {LookupRequest} request
   * @param {LookupReply} reply
   */
  #whyButton(list, request, reply) {
    const toggle = async () => {
      const opens = button.ariaExpanded === "false";
      button.ariaExpanded = String(opens);
      const outcome = opens && (await this.#lookUp({ ...request, explain: true }));
      for (const shown of list.querySelectorAll(".clues")) shown.remove();
      if (!outcome || button.ariaExpanded === "false") return;
      if ("error" in outcome) return this.show(request, outcome);
      reply.senses.slice(0, SHOWN_AT_FIRST).forEach((meaning, index) => {
        const words = outcome.reply.senses.find((other) => isSame(meaning, other))?.clues ?? [];
        const item = list.children[index];
        if (words.length || index === 0) item?.insertBefore(clues(words), item.querySelector(".sources"));
      });
      list.querySelector(".clues")?.scrollIntoView({ block: "nearest" });
    };
    const button = h(
      "button",
      { type: "button", className: "why", ariaExpanded: "false", onclick: toggle },
      "Why?",
    );
    return button;
  }
}

/**
 * @param {Meaning} first
 * @param {LookupReply} reply
 */
function leaders(first, { senses, dictionaries }) {
  return senses.slice(0, SHOWN_AT_FIRST).map((meaning) => {
    const isRival = first.probability < SURE && meaning.probability >= CLOSE_RIVAL * first.probability;
    return meaning === first || isRival
      ? fullMeaning(meaning, dictionaries, senses.length > 1)
      : briefMeaning(meaning, dictionaries, first.lemma);
  });
}

/**
 * @param {HTMLOListElement} list
 * @param {Meaning} first
 * @param {LookupReply} reply
 */
function moreButton(list, first, { senses, dictionaries }) {
  const rest = senses.slice(SHOWN_AT_FIRST);
  const closedText = counted(rest.length, "more meaning");
  const label = h("span", {}, closedText);
  const toggle = () => {
    const opens = button.ariaExpanded === "false";
    button.ariaExpanded = String(opens);
    label.textContent = opens ? "Fewer meanings" : closedText;
    for (const item of [...list.children].slice(SHOWN_AT_FIRST)) item.remove();
    if (!opens) return;
    list.append(...rest.map((meaning) => briefMeaning(meaning, dictionaries, first.lemma)));
    list.children[SHOWN_AT_FIRST + Math.min(2, rest.length - 1)]?.scrollIntoView({ block: "nearest" });
  };
  const button = h(
    "button",
    {
      type: "button",
      className: "more",
      ariaExpanded: "false",
      ariaKeyShortcuts: "Alt+ArrowDown",
      onclick: toggle,
    },
    label,
    h("kbd", { ariaHidden: "true" }, "Alt ↓"),
  );
  return button;
}

/**
 * The order can change between two lookups, as when a dictionary has just been added.
 * @param {Meaning} one
 * @param {Meaning} other
 */
function isSame(one, other) {
  return one.lemma === other.lemma && one.definition === other.definition;
}
