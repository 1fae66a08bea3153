/**
 * The pointer's two triggers: resting on a word, and pointing with the modifier held.
 * @import {Presenter} from "../popup/popup.js"
 * @import {Point} from "./text/hit.js"
 * @import {Word} from "./text/word.js"
 */
import { contains } from "../common/boxes.js";
import { DEFAULTS } from "../common/settings.js";
import { isTyping, onReal } from "../common/events.js";
import { Inquiry } from "./inquiry.js";
import { isInteractive, wordAt } from "./text/word.js";

// The lookup starts once the pointer has been still this long, so words that it only crosses cost nothing.
const SETTLE_MS = 100;

export class Hover {
  settings = DEFAULTS;
  #presenter;
  #functionWords;
  /** @type {Point | undefined} */
  #pointer;
  /** @type {{word: Word, inquiry: Inquiry} | undefined} The word under the pointer. */
  #target;
  #timer = 0;

  /**
   * @param {Presenter} presenter
   * @param {Set<string>} functionWords
   */
  constructor(presenter, functionWords) {
    this.#presenter = presenter;
    this.#functionWords = functionWords;
  }

  /** @param {PointerEvent} latestMove */
  listen(latestMove) {
    onReal("pointermove", (event) => this.#onMove(event));
    onReal("keydown", (event) => this.#onKey(event));
    onReal("pointerdown", (event) => this.#presenter.isAt(event) || this.#stop());
    onReal("wheel", (event) => this.#presenter.isAt(event) || this.#leave());
    onReal("scroll", (event) => {
      if (event.target instanceof Node && event.target.contains(this.#target?.word.element ?? null))
        this.#leave();
    });
    onReal("pointerout", (event) => {
      if (event.relatedTarget && !(event.relatedTarget instanceof HTMLIFrameElement)) return;
      this.#pointer = undefined;
      this.#leave();
    });
    this.#onMove(latestMove);
  }

  /** @param {PointerEvent} event */
  #onMove(event) {
    if (event.pointerType === "touch") return;
    const point = { x: event.clientX, y: event.clientY };
    this.#pointer = point;
    if (event.buttons) return this.#stop();
    if (this.#presenter.isAt(point)) return this.#stayOnCard();

    if (!this.#target?.word.boxes.some((box) => contains(box, point))) this.#leave();
    if (event.getModifierState(this.settings.modifier)) {
      this.#revealNow();
    } else if (this.settings.rest && !this.#target) {
      this.#timer = setTimeout(() => this.#settle(), SETTLE_MS);
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key !== this.settings.modifier) this.#stop();
    else if (!event.repeat && !isTyping()) this.#revealNow();
  }

  #settle() {
    const word = this.#wordUnderPointer();
    if (!word || isInteractive(word) || this.#isTooCommon(word)) return;
    const inquiry = new Inquiry(word, this.#presenter);
    this.#target = { word, inquiry };
    this.#timer = setTimeout(() => inquiry.reveal(), this.settings.restDelay - SETTLE_MS);
  }

  #revealNow() {
    clearTimeout(this.#timer);
    const word = !this.#target && this.#wordUnderPointer();
    if (word) this.#target = { word, inquiry: new Inquiry(word, this.#presenter) };
    void this.#target?.inquiry.reveal();
  }

  #wordUnderPointer() {
    return this.#pointer && !this.#presenter.isAt(this.#pointer) ? wordAt(this.#pointer) : undefined;
  }

  /** @param {Word} word */
  #isTooCommon({ text: { word } }) {
    return word.length === 1 || this.#functionWords.has(word.toLowerCase().replace(/[’ʼ]/g, "'"));
  }

  /** A card that is still waiting for its reply keeps its lookup; any other word is forgotten. */
  #stayOnCard() {
    if (!this.#target?.inquiry.isRevealed) this.#leave();
  }

  /** The reader has turned to something else. The word stays quiet until the pointer comes back to it. */
  #stop() {
    clearTimeout(this.#timer);
    this.#target?.inquiry.cancel();
  }

  #leave() {
    this.#stop();
    if (this.#target) this.#presenter.release();
    this.#target = undefined;
  }
}
