/**
 * @import {Manner, Outcome} from "../common/types.js"
 * @import {Presenter} from "../popup/popup.js"
 * @import {Word} from "./text/word.js"
 */
import { lookUp } from "../common/background.js";
import { topicOf } from "./text/topic.js";

// A reply that comes sooner than this is shown with no "Looking up" before it.
const PATIENCE_MS = 400;

/** One lookup of one word, begun at once and shown when asked. Every trigger makes these. */
export class Inquiry {
  /** @type {Inquiry | undefined} */
  static #latest;
  #cancel = new AbortController();
  isRevealed = false;
  #isAnswered = false;
  #presenter;
  #word;
  #request;
  #outcome;

  /**
   * @param {Word} word
   * @param {Presenter} presenter
   */
  constructor(word, presenter) {
    this.#presenter = presenter;
    this.#word = word;
    this.#request = { ...word.text, topic: topicOf(word.element) };
    this.#outcome = lookUp(this.#request, this.#cancel.signal);
  }

  /** The reader has turned to something else, so no card that is still on its way should open. */
  static withdrawLatest() {
    Inquiry.#latest?.withdraw();
  }

  get isCancelled() {
    return this.#cancel.signal.aborted;
  }

  /**
   * @param {Manner} manner
   * @param {(key: string) => unknown} [onStep] Gets the arrow keys of a focused card.
   */
  async reveal(manner, onStep) {
    if (this.isRevealed) return;
    this.isRevealed = true;
    Inquiry.withdrawLatest();
    Inquiry.#latest = this;
    const { signal } = this.#cancel;
    const owner = { signal, onStep, onClose: () => this.#cancel.abort() };
    /** @param {Outcome | null} outcome */
    const show = (outcome) =>
      signal.aborted || this.#presenter.show(this.#word, { request: this.#request, outcome, manner }, owner);
    const waiting = setTimeout(show, PATIENCE_MS, null);
    const outcome = await this.#outcome;
    clearTimeout(waiting);
    await show(outcome);
    this.#isAnswered = true;
  }

  /** What is not shown yet never will be, so a late reply cannot appear under another word. */
  withdraw() {
    if (!this.#isAnswered) this.#cancel.abort();
  }
}
