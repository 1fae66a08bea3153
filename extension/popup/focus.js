/**
 * Working the card from the keyboard, and giving the page its focus back afterwards.
 * @import {Card} from "./card.js"
 */
import { h } from "../common/dom.js";
import { focusedElement } from "../common/tree.js";
import { selectedRange } from "../content/text/selection.js";
import { searchBox } from "./controls.js";

/** @returns {() => void} Puts the focus and the selection back as they are now. */
export function rememberFocus() {
  const focused = focusedElement();
  const range = focused?.matches("input, textarea") ? undefined : selectedRange();
  return () => {
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    if (!range) return;
    getSelection()?.setBaseAndExtent(
      range.startContainer,
      range.startOffset,
      range.endContainer,
      range.endOffset,
    );
  };
}

/**
 * Give the card the focus, and a search box, since its words cannot be clicked. Tab goes round inside it.
 * @param {Card} card
 */
export function focusOn(card) {
  const { element } = card;
  const box = searchBox((word) => card.visit({ before: "", word, after: "" }), "Look up another word");
  const hint = h("small", {}, h("kbd", {}, "←"), " ", h("kbd", {}, "→"), " other words");
  element.append(h("div", { className: "keyboard" }, box, hint));
  element.onkeydown = (event) => {
    if (event.key !== "Tab") return;
    const first = element.querySelector("button") ?? box;
    const leaves = event.shiftKey ? event.target === first || event.target === element : event.target === box;
    if (!leaves) return;
    event.preventDefault();
    (event.shiftKey ? box : first).focus();
  };
  element.focus({ preventScroll: true });
}
