/** The box for trying a sentence. */
import { byId, h } from "../common/dom.js";
import { splitAround, wordSpan } from "../content/text/span.js";
import { lookUp } from "../link/client.js";
import { Card } from "../popup/card.js";
import { hostsIn } from "./hosts.js";

const TYPING_PAUSE_MS = 250;
const FIRST_WORD = "bank";

export class Trial {
  #sentence = byId("sentence", HTMLTextAreaElement);
  #site = byId("site", HTMLInputElement);
  #words = byId("words", HTMLElement);
  #card = new Card(lookUp);
  #cancel = new AbortController();
  /** @type {{before: string, word: string, after: string} | undefined} */
  #chosen;
  #typing = 0;

  constructor() {
    byId("result", HTMLElement).append(this.#card.element);
    this.#sentence.oninput = this.#site.oninput = () => {
      this.#listWords();
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => this.run(), TYPING_PAUSE_MS);
    };
    this.#listWords();
  }

  async run() {
    this.#cancel.abort();
    const { signal } = (this.#cancel = new AbortController());
    this.#card.element.hidden = !this.#chosen;
    if (!this.#chosen) return;
    const request = { ...this.#chosen, site: hostsIn(this.#site.value)[0] ?? "" };
    const outcome = await lookUp(request, signal);
    if (!signal.aborted) this.#card.show(request, outcome);
  }

  /** Keeps to the chosen word while the sentence has it, and otherwise takes the longest. */
  #listWords() {
    const choices = wordsOf(this.#sentence.value);
    const wanted = this.#chosen?.word ?? FIRST_WORD;
    const before = this.#chosen?.before;
    const same = choices.filter(({ word }) => word === wanted);
    this.#chosen =
      same.find((choice) => choice.before === before) ??
      same[0] ??
      choices.toSorted((one, other) => other.word.length - one.word.length)[0];

    const buttons = choices.map((choice) => {
      const button = h(
        "button",
        { type: "button", ariaPressed: String(choice === this.#chosen) },
        choice.word,
      );
      button.onclick = () => {
        this.#chosen = choice;
        for (const other of buttons) other.ariaPressed = String(other === button);
        void this.run();
      };
      return button;
    });
    this.#words.replaceChildren(...buttons);
  }
}

/** @param {string} sentence */
function wordsOf(sentence) {
  const words = [];
  for (let index = 0; index < sentence.length; index++) {
    const span = wordSpan(sentence, index, false);
    if (span) words.push(splitAround(sentence, span));
    index = span?.end ? span.end - 1 : index;
  }
  return words;
}
