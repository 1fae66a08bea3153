/**
 * What the card says. It knows nothing of where it stands, so our own pages show the same one.
 * @import {Settings} from "../common/settings.js"
 * @import {Answer, Deed, Failure, LookupRequest, Meaning, Outcome} from "../common/types.js"
 * @typedef {{request: LookupRequest, outcome: Outcome | null, saved: Map<Meaning, number>}} Entry
 */
/**
 * One answer, and what its parts may ask of the card.
 * @typedef {Answer & Omit<Entry, "outcome"> & {
 *   visit(request: LookupRequest): Promise<void>, refresh(): Promise<void>,
 *   perform<Reply>(deed: Deed): Promise<Reply | undefined>,
 *   complain(failure: Failure): void, announce(text: string): void}} Sheet
 */
import { ask, lookUp, perform } from "../common/background.js";
import { h } from "../common/dom.js";
import { notice } from "../common/notice.js";
import { DEFAULTS } from "../common/settings.js";
import { button } from "./controls.js";
import { KEYS } from "./keys.js";
import { pagedList, rankedList } from "./list.js";
import { translations } from "./meaning.js";
import { unknownWord, wiktionaryButton } from "./unknown.js";

// Screen readers miss the text of a live region that arrives together with the region.
const ANNOUNCE_MS = 150;

export class Card {
  #content = h("div", { className: "content" });
  #complaint = h("div", { className: "complaint" });
  #announcer = h("p", { className: "announcer", role: "status" });
  element = h(
    "div",
    { className: "card", role: "dialog", tabIndex: -1, hidden: true },
    this.#content,
    this.#complaint,
    this.#announcer,
  );
  #settings = DEFAULTS;
  /** @type {Entry[]} The word that was asked for, then those looked up from inside the card. */
  #trail = [];
  #pending = new AbortController();
  #announcing = 0;

  /** @param {Settings} settings */
  restyle(settings) {
    const { textSize, font, spacing, highContrast, oneAtATime } = settings;
    const isRearranged = oneAtATime !== this.#settings.oneAtATime;
    this.#settings = settings;
    this.element.style.fontSize = `${textSize}px`;
    Object.assign(this.element.dataset, { font, spacing, contrast: highContrast ? "high" : "normal" });
    if (isRearranged) this.#draw();
  }

  /**
   * @param {LookupRequest} request
   * @param {Outcome | null} outcome Null while the helper is still working.
   */
  show(request, outcome) {
    this.#trail = [{ request, outcome, saved: new Map() }];
    this.#draw();
  }

  /**
   * Look a word up, with a way back to the present one.
   * @param {LookupRequest} request
   */
  visit(request) {
    return this.#load(request, this.#trail);
  }

  /**
   * Look a word up afresh.
   * @param {LookupRequest} request
   */
  search(request) {
    return this.#load(request, []);
  }

  /** @param {string} key Works its button, in the meaning that has the focus or the pointer if that has one. */
  press(key) {
    const selector = `button[aria-keyshortcuts="Alt+${key}"]:not([hidden])`;
    const scopes = [".meaning:focus-within", ".meaning:hover", ""];
    const found = scopes.map((scope) => this.element.querySelector(`${scope} ${selector}`)).find(Boolean);
    if (found instanceof HTMLElement) found.click();
  }

  /**
   * @param {LookupRequest} request
   * @param {Entry[]} trail
   */
  async #load(request, trail) {
    this.#pending.abort();
    this.#pending = new AbortController();
    const outcome = await lookUp(request, this.#pending.signal);
    this.#trail = [...trail, { request, outcome, saved: new Map() }];
    this.#draw();
  }

  #draw() {
    const [entry, previous] = [this.#trail.at(-1), this.#trail.at(-2)];
    if (!entry) return;
    this.#pending.abort();
    const hadFocus = this.element.matches(":focus-within");
    const goBack = () => this.#trail.pop() && this.#draw();
    const back =
      previous &&
      button(
        { className: "back", icon: "back", key: KEYS.back, onclick: goBack },
        `Back to “${previous.request.word}”`,
      );
    this.element.hidden = false;
    this.element.ariaLabel = `Meanings of ${entry.request.word}`;
    this.element.ariaBusy = String(!entry.outcome);
    this.#complaint.replaceChildren();
    this.#content.replaceChildren(...[back, ...this.#parts(entry)].flatMap((part) => part || []));
    if (hadFocus) this.element.focus({ preventScroll: true });
    this.#announce(summary(entry));
  }

  /** @param {Entry} entry */
  #parts({ request, outcome, saved }) {
    if (!outcome) return [h("p", { className: "waiting" }, `Looking up “${request.word}”…`)];
    if ("error" in outcome) return [notice(outcome.error, "The lookup failed")];
    const sheet = this.#sheet(outcome, request, saved);
    const { senses, translations: translated, dictionaries } = outcome.reply;
    const [first] = senses;
    if (!first && !translated.length)
      return [unknownWord(sheet), footer([!sheet.isPrivate && wiktionaryButton(sheet)])];

    const { list, controls = [] } = first
      ? (this.#settings.oneAtATime ? pagedList : rankedList)(first, sheet)
      : {};
    const body = h(
      "div",
      { className: "body" },
      list,
      translated.length > 0 && translations(translated, dictionaries),
    );
    return [body, footer(controls)];
  }

  /**
   * @param {Answer} answer
   * @param {LookupRequest} request
   * @param {Entry["saved"]} saved
   * @returns {Sheet}
   */
  #sheet(answer, request, saved) {
    return {
      ...answer,
      request,
      saved,
      visit: (next) => this.visit({ site: request.site, private: request.private, ...next }),
      refresh: async () => {
        if (this.#trail.at(-1)?.request === request) await this.#load(request, this.#trail.slice(0, -1));
      },
      perform: (deed) => this.#perform(deed),
      complain: (failure) => this.#complain(failure),
      announce: (text) => this.#announce(text),
    };
  }

  /**
   * @template Reply
   * @param {Deed} deed
   * @returns {Promise<Reply | undefined>} Undefined once the card has said why it failed.
   */
  async #perform(deed) {
    this.#complaint.replaceChildren();
    /** @type {{reply: Reply} | {error: Failure}} */
    const outcome = await perform(deed);
    if ("reply" in outcome) return outcome.reply;
    this.#complain(outcome.error);
    return undefined;
  }

  /** @param {Failure} failure */
  #complain(failure) {
    const shown = notice(failure);
    const openOptions = () => ask({ type: "options" });
    if (failure.code === "no_consent")
      shown.append(button({ className: "options", onclick: openOptions }, "Open options"));
    this.#complaint.replaceChildren(shown);
  }

  /** @param {string} text */
  #announce(text) {
    clearTimeout(this.#announcing);
    this.#announcer.textContent = "";
    this.#announcing = setTimeout(() => (this.#announcer.textContent = text), ANNOUNCE_MS);
  }
}

/** @param {(HTMLElement | false)[]} controls */
function footer(controls) {
  return controls.some(Boolean) && h("div", { className: "footer" }, ...controls);
}

/**
 * A failure is an alert, and announces itself.
 * @param {Entry} entry
 */
function summary({ request, outcome }) {
  if (!outcome || "error" in outcome) return "";
  const { senses, translations: translated } = outcome.reply;
  const [first] = senses;
  if (first)
    return `${[first.lemma, first.pos, ...first.labels].filter(Boolean).join(", ")}: ${first.definition}`;
  return translated[0] ? `${request.word}: ${translated[0].text}` : `No entry for ${request.word}`;
}
