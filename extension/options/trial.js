/** The box for trying a sentence. */
import { lookUp } from "../common/background.js";
import { byId, h } from "../common/dom.js";
import { watchSettings } from "../common/settings.js";
import { splitAround, wordSpans } from "../content/text/span.js";
import { Card } from "../popup/card.js";
import { hostsIn } from "./hosts.js";

const TYPING_PAUSE_MS = 250;
const FIRST_WORD = "bank";

export class Trial {
  #sentence = byId("sentence", HTMLTextAreaElement);
  #site = byId("site", HTMLInputElement);
  #words = byId("words", HTMLElement);
  #card = new Card();
  #cancel = new AbortController();
  /** @type {{before: string, word: string, after: string} | undefined} */
  #chosen;
  #clicked = { before: "", word: FIRST_WORD };
  #typing = 0;

  constructor() {
    byId("result", HTMLElement).append(this.#card.element);
    this.#sentence.oninput = this.#site.oninput = () => {
      this.#listWords();
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => this.run(), TYPING_PAUSE_MS);
    };
    this.#listWords();
    void watchSettings((settings) => this.#card.restyle(settings));
  }

  async run() {
    this.#cancel.abort();
    const { signal } = (this.#cancel = new AbortController());
    byId("result", HTMLElement).hidden = !this.#chosen;
    if (!this.#chosen) return;
    const request = { ...this.#chosen, site: hostsIn(this.#site.value)[0] ?? "" };
    const outcome = await lookUp(request, signal);
    if (!signal.aborted) this.#card.show(request, outcome);
  }

  /** Keeps to the clicked word while the sentence has it, and otherwise takes the longest. */
  #listWords() {
    const sentence = this.#sentence.value;
    const choices = wordSpans(sentence).map((span) => splitAround(sentence, span));
    const { before, word: wanted } = this.#clicked;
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
        this.#chosen = this.#clicked = choice;
        for (const other of buttons) other.ariaPressed = String(other === button);
        void this.run();
      };
      return button;
    });
    this.#words.replaceChildren(...buttons);
  }
}
