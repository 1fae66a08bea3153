/**
 * @import {Presenter} from "../popup/popup.js"
 * @import {Word} from "./text/word.js"
 */
import { lookUp } from "./background.js";
import { topicOf } from "./text/topic.js";

// A reply that comes sooner than this is shown with no "Looking up" before it.
const PATIENCE_MS = 400;

/** One lookup of one word, begun at once and shown when asked. Every trigger makes these. */
export class Inquiry {
  #cancel = new AbortController();
  isRevealed = false;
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

  async reveal() {
    if (this.isRevealed) return;
    this.isRevealed = true;
    const waiting = setTimeout(() => this.#show(null), PATIENCE_MS);
    const outcome = await this.#outcome;
    clearTimeout(waiting);
    this.#show(outcome);
  }

  /** From now on nothing is shown, so a late reply cannot appear under another word. */
  cancel() {
    this.#cancel.abort();
  }

  /** @param {import("../common/types.js").Outcome | null} outcome */
  #show(outcome) {
    const { signal } = this.#cancel;
    if (!signal.aborted) void this.#presenter.show(this.#word, this.#request, outcome, signal);
  }
}
