/**
 * The moving pointer's two triggers: resting on a word, and pointing with the modifier held.
 * @import {Handlers, Surroundings} from "../main.js"
 * @import {Point} from "../text/hit.js"
 * @import {Word} from "../text/word.js"
 */
import { contains } from "../../common/boxes.js";
import { isTyping } from "../../common/events.js";
import { Inquiry } from "../inquiry.js";
import { isInteractive, wordAt } from "../text/word.js";

// The lookup starts once the pointer has been still this long, so words that it only crosses cost nothing.
const SETTLE_MS = 100;

export class Hover {
  #page;
  #presenter;
  /** @type {Point | undefined} */
  #pointer;
  /** @type {{word: Word, inquiry: Inquiry} | undefined} The word under the pointer. */
  #target;
  #timer = 0;

  /** @type {Handlers} */
  handlers = {
    pointermove: (event) => this.#onMove(event),
    keydown: (event) => this.#onKey(event),
    pointerdown: (event) => this.#presenter.isAt(event) || this.#stop(),
    wheel: (event) => this.#presenter.isAt(event) || this.#leave(),
    scroll: ({ target }) => {
      if (target instanceof Node && target.contains(this.#target?.word.element ?? null)) this.#leave();
    },
    pointerout: ({ relatedTarget }) => {
      if (relatedTarget && !(relatedTarget instanceof HTMLIFrameElement)) return;
      this.#pointer = undefined;
      this.#leave();
    },
  };

  /** @param {Surroundings} page */
  constructor(page) {
    this.#page = page;
    this.#presenter = page.presenter;
  }

  /** @param {PointerEvent} event */
  #onMove(event) {
    if (event.pointerType === "touch") return;
    const point = { x: event.clientX, y: event.clientY };
    this.#pointer = point;
    if (event.buttons) return this.#stop();
    if (this.#presenter.isAt(point)) return this.#stayOnCard();

    if (!this.#target?.word.boxes.some((box) => contains(box, point))) this.#leave();
    const { modifier, rest } = this.#page.settings;
    if (event.getModifierState(modifier)) this.#revealNow();
    else if (rest && !this.#target) this.#timer = setTimeout(() => this.#settle(), SETTLE_MS);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    // With a second modifier, or while a card stays open, the key is the start of a shortcut.
    const held = [event.shiftKey, event.altKey, event.ctrlKey, event.metaKey].filter(Boolean).length;
    if (event.key !== this.#page.settings.modifier || held > 1) this.#stop();
    else if (!event.repeat && !isTyping() && !this.#presenter.isPinned()) this.#revealNow();
  }

  #settle() {
    const word = !this.#presenter.isPinned() && this.#wordUnderPointer();
    if (!word || isInteractive(word) || !this.#page.isWorthStopping(word)) return;
    const inquiry = new Inquiry(word, this.#presenter);
    this.#target = { word, inquiry };
    this.#timer = setTimeout(() => inquiry.reveal("passing"), this.#page.settings.restDelay - SETTLE_MS);
  }

  #revealNow() {
    clearTimeout(this.#timer);
    // A word whose card was dismissed can be asked for again.
    const word = (!this.#target || this.#target.inquiry.isCancelled) && this.#wordUnderPointer();
    if (word) this.#target = { word, inquiry: new Inquiry(word, this.#presenter) };
    void this.#target?.inquiry.reveal("passing");
  }

  #wordUnderPointer() {
    return this.#pointer && !this.#presenter.isAt(this.#pointer) ? wordAt(this.#pointer) : undefined;
  }

  /** A card that is still waiting for its reply keeps its lookup; any other word is forgotten. */
  #stayOnCard() {
    if (!this.#target?.inquiry.isRevealed) this.#leave();
  }

  /** The reader has turned to something else. The word stays quiet until the pointer comes back to it. */
  #stop() {
    clearTimeout(this.#timer);
    this.#target?.inquiry.withdraw();
  }

  #leave() {
    this.#stop();
    if (this.#target) this.#presenter.release();
    this.#target = undefined;
  }
}
