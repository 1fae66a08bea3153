/**
 * The panel that stands in for the pages until a document is open.
 * @import {Failure} from "../common/types.js"
 */
import { byId, h } from "../common/dom.js";
import { notice } from "../common/notice.js";

const panel = byId("prompt", HTMLElement);
const WELCOME = "Drop a file here, or choose one, and point at its words. It stays on this computer.";

export function askForFile(hint = WELCOME) {
  show(h("h2", {}, "Read a PDF"), h("p", { className: "hint" }, hint), chooseButton());
}

/** @param {string} name */
export function showProgress(name) {
  show(h("h2", {}, `Opening ${name}…`), h("progress", { ariaLabel: "Opening" }));
}

/**
 * @param {boolean} wasWrong
 * @param {(password: string) => void} retry
 */
export function askForPassword(wasWrong, retry) {
  const field = h("input", { type: "password", ariaLabel: "Password", autocomplete: "off", required: true });
  const form = h("form", { className: "row" }, field, h("button", { className: "button primary" }, "Open"));
  form.onsubmit = (event) => {
    event.preventDefault();
    form.inert = true;
    retry(field.value);
  };
  const hint = wasWrong ? "That password is wrong. Try again." : "The password is not kept.";
  show(h("h2", {}, "This PDF needs a password"), h("p", { className: "hint", role: "alert" }, hint), form);
  field.focus();
}

/**
 * @param {string} title
 * @param {Failure} failure
 */
export function showFailure(title, failure, canChoose = true) {
  const { href, hidden } = byId("original", HTMLAnchorElement);
  const original = !hidden && h("a", { href, className: "button" }, "Open in the browser");
  show(
    notice(failure, title),
    ...(canChoose ? [h("div", { className: "row" }, chooseButton(), original)] : []),
  );
}

export function closePrompt() {
  panel.hidden = true;
  panel.replaceChildren();
}

function chooseButton() {
  const onclick = () => byId("file", HTMLElement).click();
  return h("button", { type: "button", className: "button primary", onclick }, "Choose a PDF");
}

/** @param {HTMLElement[]} content */
function show(...content) {
  panel.replaceChildren(...content);
  panel.hidden = false;
}
