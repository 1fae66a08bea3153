/**
 * Learning on the options page: consent, progress, the queue and the learned words.
 * @import {Call} from "../common/types.js"
 * @import {Change, Overview} from "./types.js"
 */
import { h } from "../common/dom.js";
import { counted, dotted } from "../common/format.js";
import { notice } from "../common/notice.js";
import { toFailure } from "../common/problem.js";
import { consentForm } from "./consent.js";
import { lessonDialog } from "./lesson.js";
import { sourceForm } from "./source.js";

const POLL_MS = 1500;
const STATES = {
  not_allowed: "Off",
  paused: "Paused",
  held: "Waiting for the source",
  learning: "Learning",
  idle: "Up to date",
};

export class Learning {
  element = h("div", { className: "learning" });
  #trouble = h("div", { className: "refusal" });
  #consent = h("div");
  #progress = h("div", { className: "part" });
  #queue = h("div");
  #learned = h("div");
  #source = h("div");
  #finder = h("form", { className: "row finder" });
  /** @type {WeakMap<HTMLElement, string>} What each part was last drawn from. */
  #drawn = new WeakMap();
  #poll = 0;
  #call;

  /** @param {Call} call */
  constructor(call) {
    this.#call = call;
    const word = h("input", {
      type: "text",
      id: "learned-word",
      ariaLabel: "A learned word",
      required: true,
    });
    word.placeholder = "Another learned word";
    this.#finder.append(word, h("button", { className: "button" }, "Show"));
    this.#finder.onsubmit = (event) => {
      event.preventDefault();
      void this.#open(word.value);
    };
    this.element.append(
      h("h2", {}, "Learning"),
      this.#consent,
      this.#progress,
      this.#trouble,
      fold("learned", "Learned words", this.#learned, this.#finder),
      fold("queue", "Waiting words", this.#queue),
      fold("source", "Where it learns from", this.#source),
    );
  }

  async refresh() {
    try {
      this.#show(await this.#call("GET", "/v1/learning"));
    } catch (error) {
      this.#trouble.replaceChildren(notice(toFailure(error), "Learning cannot be shown"));
    }
  }

  /** @type {Change} */
  #change = async (method, path, body) => {
    try {
      this.#show(await this.#call(method, `/v1/learning${path}`, { body }));
      this.#trouble.replaceChildren();
    } catch (error) {
      this.#trouble.replaceChildren(notice(toFailure(error), "The change was not made"));
    }
  };

  /** @param {string} word */
  async #open(word) {
    const path = `/lesson?${new URLSearchParams({ word })}`;
    try {
      const forget = () => this.#change("DELETE", path);
      const dialog = lessonDialog(await this.#call("GET", `/v1/learning${path}`), forget);
      this.#trouble.replaceChildren();
      this.element.append(dialog);
      dialog.showModal();
    } catch (error) {
      this.#trouble.replaceChildren(notice(toFailure(error), `“${word}” cannot be shown`));
    }
  }

  /** @param {Overview} overview */
  #show(overview) {
    const { state, settings, hosts, imported, hold, waiting, queue, learned, latest } = overview;
    const allow = (/** @type {boolean} */ allowed) => this.#change("PATCH", "", { allowed });
    this.#draw(this.#consent, [settings.allowed, hosts], () => [consentForm(overview, allow)]);
    this.#draw(this.#progress, [state, hold?.problem, waiting, learned], () =>
      progress(overview, this.#change),
    );
    this.#draw(this.#queue, [queue, waiting], () => waitingWords(overview, this.#change));
    this.#draw(this.#learned, [latest], () => learnedWords(latest, (word) => this.#open(word)));
    this.#draw(this.#source, [settings, imported], () => sourceForm(overview, this.#change));
    this.#finder.hidden = learned <= latest.length;
    clearTimeout(this.#poll);
    this.#poll = setTimeout(() => document.hidden || this.refresh(), POLL_MS);
  }

  /**
   * Drawing the same again would lose what the reader is typing.
   * @param {HTMLElement} part
   * @param {unknown[]} facts
   * @param {() => Node[]} content
   */
  #draw(part, facts, content) {
    if (this.#drawn.get(part) === JSON.stringify(facts)) return;
    this.#drawn.set(part, JSON.stringify(facts));
    const focused = part.contains(document.activeElement) && document.activeElement?.id;
    part.replaceChildren(...content());
    if (focused) document.getElementById(focused)?.focus();
  }
}

/**
 * @param {string} name
 * @param {string} title
 * @param {...Node} content
 */
function fold(name, title, ...content) {
  return h("details", { id: `learning-${name}`, className: "part" }, h("summary", {}, title), ...content);
}

/**
 * @param {Overview} overview
 * @param {Change} change
 */
function progress({ state, hold, waiting, learned }, change) {
  const paused = state === "paused";
  const button = h("button", { id: "pause-learning", type: "button", className: "button" });
  button.textContent = paused ? "Resume" : "Pause";
  button.onclick = () => change("PATCH", "", { paused: !paused });
  const counts = dotted([`${counted(learned, "word")} learned`, `${waiting.toLocaleString("en")} waiting`]);
  const head = h("div", { id: "learning-state" }, h("h3", {}, STATES[state]), h("small", {}, counts));
  const parts = [h("div", { className: "row" }, head, state !== "not_allowed" && button)];
  if (state !== "not_allowed" && waiting) {
    const bar = h("progress", { ariaLabel: "Words learned", value: learned / (learned + waiting) });
    parts.push(h("div", {}, bar));
  }
  if (state === "held" && hold)
    parts.push(notice({ code: "held", message: hold.problem }, "It will try again"));
  return parts;
}

/**
 * @param {Overview} overview
 * @param {Change} change
 */
function waitingWords({ queue, waiting }, change) {
  if (!waiting) return [h("p", { className: "hint" }, "None. A word joins the queue when you look it up.")];
  const words = queue.map(({ word, hovers, problem }) =>
    h("li", {}, word, hovers > 1 && h("small", {}, ` ×${hovers}`), problem && h("small", {}, ` ${problem}`)),
  );
  const rest = waiting > queue.length ? ` ${counted(waiting - queue.length, "more word")} follow.` : "";
  const clear = h("button", { id: "clear-queue", type: "button", className: "button" }, "Clear the queue");
  clear.onclick = () => change("DELETE", "/queue");
  return [
    h("ol", { className: "words" }, ...words),
    h("div", { className: "row" }, h("small", {}, `The most looked-up come first.${rest}`), clear),
  ];
}

/**
 * @param {string[]} latest
 * @param {(word: string) => unknown} open
 */
function learnedWords(latest, open) {
  if (!latest.length) return [h("p", { className: "hint" }, "None yet.")];
  const buttons = latest.map((word) =>
    h(
      "li",
      {},
      h(
        "button",
        { id: `learned-${encodeURIComponent(word)}-button`, type: "button", onclick: () => open(word) },
        word,
      ),
    ),
  );
  return [h("ul", { className: "words" }, ...buttons)];
}
