/** A see-through sheet above everything on the page, which the page can neither style nor read. */
import { h } from "../common/dom.js";
import { lineage, shadowOf } from "../common/tree.js";

// The page's handlers would take these for clicks outside its menus, or for its own shortcuts.
const KEPT_FROM_PAGE = [
  ...["pointerdown", "pointerup", "mousedown", "mouseup", "touchstart", "touchend", "click", "dblclick"],
  ...["keydown", "keypress", "keyup", "input", "focusin"],
];

export class Layer {
  // Not a custom element: a page could define one of that name, and reach its closed root.
  #host = h("div");
  #root = this.#host.attachShadow({ mode: "closed" });
  #sheet = h("div", { className: "layer", popover: "manual", lang: "en", dir: "ltr" });

  /** @param {string} styles */
  constructor(styles) {
    // Firefox exempts a style from the page's policy only if we set its text as a property.
    this.#root.append(h("style", { textContent: styles }), this.#sheet);
    for (const type of KEPT_FROM_PAGE) this.#root.addEventListener(type, (event) => event.stopPropagation());
    this.#sheet.addEventListener("mousedown", (event) => {
      // A button that took the focus would cost the page its caret and selection.
      if (event.target instanceof Element && event.target.closest("button, summary")) event.preventDefault();
      // Until the reader presses on its text, a script cannot select the card and read the selection.
      else this.#sheet.classList.add("selectable");
    });
  }

  /**
   * @param {Element} near All outside a modal dialog or a fullscreen element is inert, so this goes inside.
   * @param {HTMLElement[]} content
   * @returns {DOMRect} The viewport, without its scroll bars.
   */
  open(near, content) {
    const modal = lineage(near).find((element) => element.matches(":modal"));
    this.#sheet.classList.remove("selectable");
    this.#sheet.replaceChildren(...content);
    (modal ? (shadowOf(modal) ?? modal) : document.documentElement).append(this.#host);
    this.#sheet.style.zoom = String(1 / this.#host.currentCSSZoom);
    this.#sheet.showPopover();
    return this.#sheet.getBoundingClientRect();
  }

  close() {
    this.#host.remove();
    this.#sheet.replaceChildren();
  }

  hasFocus() {
    return this.#root.activeElement !== null;
  }
}
