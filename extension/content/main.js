/**
 * Puts the content script together. An extension page gets it by including start.js.
 * @import {Settings} from "../common/settings.js"
 * @import {ContentMessage} from "../common/types.js"
 * @import {Presenter} from "../popup/popup.js"
 * @import {Word} from "./text/word.js"
 * @typedef {{presenter: Presenter, settings: Settings, isWorthStopping(word: Word): boolean}} Surroundings
 * @typedef {{[Type in keyof WindowEventMap]?: (event: WindowEventMap[Type]) => unknown}} Handlers
 */
import { ask } from "../common/background.js";
import { onReal } from "../common/events.js";
import { DEFAULTS, isOnAt, watchSettings } from "../common/settings.js";
import { Popup } from "../popup/popup.js";
import { Borrower } from "./frames/borrower.js";
import { lend } from "./frames/lender.js";
import { answerLocate } from "./frames/locate.js";
import { loadWordFilter } from "./text/common-words.js";
import { Hover } from "./triggers/hover.js";
import { presses } from "./triggers/presses.js";
import { lookUpOnRequest } from "./triggers/request.js";

const popup = new Popup();
const borrower = window === top ? undefined : new Borrower(popup);
const lender = lend(popup);
let isOn = false;

const ready = Promise.all([loadWordFilter(), ask({ type: "site" })]).then(async ([isWorthStopping, site]) => {
  /** @type {Surroundings} */
  const page = { presenter: borrower ?? popup, settings: DEFAULTS, isWorthStopping };
  await watchSettings((settings) => {
    page.settings = popup.settings = settings;
    isOn = isOnAt(settings, site);
  });
  return { page, triggers: [new Hover(page).handlers, presses(page)] };
});

let listening = new AbortController();

/** @param {Map<string, Event>} missed The reader's latest event of each type while this was loading. */
export async function start(missed) {
  const { triggers } = await ready;
  /** @param {Event} event */
  const handle = (event) => {
    const type = /** @type {keyof Handlers} */ (event.type);
    // The id is gone once the extension is removed or updated; its scripts stay in open pages.
    if (isOn && chrome.runtime?.id)
      for (const handlers of triggers) handlers[type]?.(/** @type {never} */ (event));
  };
  listening.abort();
  listening = new AbortController();
  const types = /** @type {(keyof Handlers)[]} */ ([...new Set(triggers.flatMap(Object.keys))]);
  for (const type of types) onReal(type, handle, listening.signal);
  for (const event of missed.values()) handle(event);
  missed.clear();
}

/**
 * Every frame hears every message, and the first answer counts, so only the frame concerned responds.
 * @param {ContentMessage} message
 * @param {(answer?: unknown) => void} respond
 */
export async function receive(message, respond) {
  const { page } = await ready;
  if (message.do === "look-up") return respond(lookUpOnRequest(page));
  if (message.do === "locate") return answerLocate(message.path, respond);
  if (borrower) borrower.receive(message);
  else await lender(message);
  if (!borrower) respond();
}
