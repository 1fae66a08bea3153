/**
 * Choosing where pages come from, and whose words may be sent.
 * @import {Change, Overview} from "./types.js"
 */
import { h } from "../common/dom.js";

const SOURCES = {
  wikipedia: {
    title: "Wikipedia",
    field: "Another wiki’s API, if any",
    example: "https://example.org/w/api.php",
  },
  searxng: { title: "A SearXNG instance", field: "Its address", example: "https://search.example.org" },
  corpus: { title: "A folder of documents", field: "Its full path", example: "Text, HTML or JSONL files" },
};

/**
 * @param {Overview} overview
 * @param {Change} change
 */
export function sourceForm({ settings, imported }, change) {
  const options = Object.entries(SOURCES).map(([value, { title }]) => h("option", { value }, title));
  const source = h("select", { id: "learning-source-kind" }, ...options);
  const address = h("input", { id: "learning-address", type: "text", spellcheck: false });
  const addressName = h("span");
  const contact = h("input", { id: "learning-contact", type: "text", value: settings.contact });
  contact.placeholder = "An e-mail or web address";
  const describe = () => {
    const { field, example } = SOURCES[/** @type {keyof typeof SOURCES} */ (source.value)];
    addressName.textContent = field;
    address.placeholder = example;
    address.value = source.value === settings.source ? settings.address : "";
  };
  source.value = settings.source;
  source.onchange = describe;
  describe();

  const form = h(
    "form",
    { className: "source" },
    h("label", {}, "Source", source),
    h("label", {}, addressName, address),
    h("label", {}, "Your contact, if you like", contact),
    h(
      "div",
      { className: "row" },
      h("small", {}, "A contact goes with every request. Wikipedia lets those who give one ask faster."),
      h("button", { id: "save-source", className: "button" }, "Save"),
    ),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    void change("PATCH", "", { source: source.value, address: address.value, contact: contact.value.trim() });
  };

  const switches = [
    toggle("fetch-entries", "Fetch each word’s entry from Wiktionary", settings.wiktionary, (wiktionary) =>
      change("PATCH", "", { wiktionary }),
    ),
    ...imported.map(({ name, title, shared }) =>
      toggle(`share-${name}`, `Words of “${title}” may be sent`, shared, (checked) =>
        change("PUT", `/dictionaries/${encodeURIComponent(name)}`, { shared: checked }),
      ),
    ),
  ];
  return [form, h("ul", { className: "rows" }, ...switches)];
}

/**
 * @param {string} id
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 */
function toggle(id, label, checked, change) {
  const input = h("input", { id, type: "checkbox", role: "switch", checked });
  // It moves only once the helper has agreed, so it never shows a permission that is not the real one.
  input.onclick = (event) => {
    event.preventDefault();
    change(!checked);
  };
  return h("li", { className: "row" }, h("label", { htmlFor: id }, label), input);
}
