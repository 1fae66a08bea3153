/** @import {Installed, Listing} from "../common/types.js" */
import { h } from "../common/dom.js";
import { counted, dotted, fileSize } from "../common/format.js";
import { notice } from "../common/notice.js";
import { toFailure } from "../common/problem.js";
import { callHelper } from "../link/client.js";
import { hostsIn } from "./hosts.js";

const PREFERENCES = {
  no: "Not preferred",
  everywhere: "Preferred everywhere",
  sites: "Preferred on some sites",
};

export class DictionaryList {
  element = h("div");
  #rows = h("ol", { className: "rows" });
  #trouble = h("div", { className: "refusal" });
  /** @type {Installed[]} */
  #installed = [];
  #onListing;

  /** @param {(listing: Listing) => void} onListing Gets the helper's answer to each change. */
  constructor(onListing) {
    this.#onListing = onListing;
    this.element.append(this.#trouble, this.#rows);
  }

  /** @param {Installed[]} installed */
  show(installed) {
    const focused = document.activeElement?.id;
    this.#installed = installed;
    this.#rows.replaceChildren(...installed.map((dictionary, index) => this.#row(dictionary, index)));
    if (focused) document.getElementById(focused)?.focus();
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  async #change(method, path, body) {
    try {
      this.#onListing(await callHelper(method, path, { body }));
      this.#trouble.replaceChildren();
    } catch (error) {
      this.#trouble.replaceChildren(notice(toFailure(error), "The change was not made"));
      this.show(this.#installed);
    }
  }

  /**
   * @param {Installed} dictionary
   * @param {number} index
   */
  #row(dictionary, index) {
    const { name, title, words, bytes, licence, credit, bilingual, enabled, builtin } = dictionary;
    const path = `/v1/dictionaries/${encodeURIComponent(name)}`;
    const toggle = h("input", { id: `use-${name}`, type: "checkbox", role: "switch", checked: enabled });
    toggle.ariaLabel = `Use ${title}`;
    toggle.onchange = () => this.#change("PATCH", path, { enabled: toggle.checked });
    const remove = h("button", { id: `remove-${name}`, type: "button", className: "plain" }, "Remove");
    remove.ariaLabel = `Remove ${title}`;
    remove.onclick = () =>
      confirm(`Remove ${title}? You can add it again later.`) && this.#change("DELETE", path);
    const facts = dotted([counted(words, "word"), fileSize(bytes), bilingual && "translations", licence]);

    return h(
      "li",
      { className: "dictionary" },
      h(
        "div",
        { className: "row" },
        h("div", {}, h("h3", {}, title), h("small", { title: credit }, facts)),
        toggle,
      ),
      h(
        "div",
        { className: "controls" },
        ...preference(dictionary, (changes) => this.#change("PATCH", path, changes)),
        h(
          "span",
          {},
          !builtin && remove,
          this.#mover(dictionary, index, -1),
          this.#mover(dictionary, index, 1),
        ),
      ),
    );
  }

  /**
   * @param {Installed} dictionary
   * @param {number} index
   * @param {1 | -1} step
   */
  #mover({ name, title }, index, step) {
    const [direction, arrow] = step < 0 ? ["up", "↑"] : ["down", "↓"];
    const names = this.#installed
      .map((other) => other.name)
      .toSpliced(index, 1)
      .toSpliced(index + step, 0, name);
    const button = h("button", { id: `${direction}-${name}`, type: "button", className: "plain" }, arrow);
    button.ariaLabel = button.title = `Move ${title} ${direction}`;
    button.disabled = !this.#installed[index + step];
    button.onclick = () => this.#change("PUT", "/v1/dictionary-order", { names });
    return button;
  }
}

/**
 * @param {Installed} dictionary
 * @param {(changes: Partial<Installed>) => unknown} change
 */
function preference({ name, title, preferred, preferred_sites: sites }, change) {
  const options = Object.entries(PREFERENCES).map(([value, label]) => h("option", { value }, label));
  const choice = h("select", { id: `prefer-${name}`, ariaLabel: `Preference for ${title}` }, ...options);
  choice.value = preferred ? "everywhere" : sites.length ? "sites" : "no";
  const hosts = h("input", {
    id: `sites-${name}`,
    type: "text",
    value: sites.join(", "),
    placeholder: "example.org, example.com",
    ariaLabel: `Sites where ${title} is preferred`,
    spellcheck: false,
    hidden: choice.value !== "sites",
    onchange: () => change({ preferred: false, preferred_sites: hostsIn(hosts.value) }),
  });
  choice.onchange = () => {
    hosts.hidden = choice.value !== "sites";
    if (hosts.hidden) change({ preferred: choice.value === "everywhere", preferred_sites: [] });
    else hosts.focus();
  };
  return [choice, hosts];
}
