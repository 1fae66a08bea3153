/**
 * Asking to learn from the web, beside the statement of what is sent. The helper's page shares it.
 * @import {Call} from "../common/types.js"
 * @import {Overview} from "./types.js"
 */
import { h } from "../common/dom.js";
import { notice } from "../common/notice.js";
import { toFailure } from "../common/problem.js";

export class Consent {
  element = h("div");
  #call;

  /** @param {Call} call */
  constructor(call) {
    this.#call = call;
  }

  refresh() {
    return this.#show(this.#call("GET", "/v1/learning"));
  }

  /** @param {Promise<Overview>} answer */
  async #show(answer) {
    const heading = h("h2", {}, "Let it learn from the web, if you like");
    const hadFocus = () => this.element.contains(document.activeElement);
    try {
      const overview = await answer;
      const allow = (/** @type {boolean} */ allowed) =>
        this.#show(this.#call("PATCH", "/v1/learning", { body: { allowed } }));
      const refocus = hadFocus();
      this.element.replaceChildren(heading, consentForm(overview, allow));
      if (refocus) this.element.querySelector("button")?.focus();
    } catch (error) {
      this.element.replaceChildren(heading, notice(toFailure(error)));
    }
  }
}

/**
 * @param {Overview} overview
 * @param {(allowed: boolean) => unknown} allow
 */
export function consentForm({ settings: { allowed }, hosts }, allow) {
  const receivers = hosts.length
    ? `Sent to ${new Intl.ListFormat("en").format(hosts)}`
    : "Sent, with a source on the web";
  const button = h(
    "button",
    { id: "allow-learning", type: "button", className: allowed ? "button" : "button primary" },
    allowed ? "Stop sending" : "Allow",
  );
  button.onclick = () => allow(!allowed);
  return h(
    "div",
    { className: "consent" },
    h(
      "p",
      { className: "hint" },
      "Whichsense can read up on the words that you look up, and then tell their meanings apart better.",
    ),
    h(
      "dl",
      {},
      h("dt", {}, receivers),
      h(
        "dd",
        {},
        "The dictionary headwords that you look up, those already waiting too, and words of their definitions.",
      ),
      h("dt", {}, "Never sent"),
      h(
        "dd",
        {},
        "Page text, addresses, anything from a private window, or your own dictionaries’ words unless you allow them.",
      ),
    ),
    h(
      "div",
      { className: "row" },
      h("p", { role: "status" }, allowed ? "Allowed." : "Nothing is sent until you allow it."),
      button,
    ),
  );
}
