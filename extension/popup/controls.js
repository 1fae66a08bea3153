/** The card's buttons. */
import { h } from "../common/dom.js";

const SVG = "http://www.w3.org/2000/svg";
const ICONS = {
  speaker: "M2.5 6v4h2.5l3.5 3V3L5 6zM11 5.5a3.5 3.5 0 0 1 0 5M12.8 3.5a6.3 6.3 0 0 1 0 9",
  bookmark: "M4 2.5h8v11l-4-3-4 3z",
  check: "M3 8.5l3.2 3.2L13 4.5",
  back: "M13 8H3.5M7.5 3.5L3 8l4.5 4.5",
};

/**
 * @param {Partial<HTMLButtonElement> & {key?: string, icon?: keyof typeof ICONS}} properties `key` works it, with Alt.
 * @param {...(Node | string | false | undefined)} children
 */
export function button({ key, icon, ...properties }, ...children) {
  const shortcut = key && { ariaKeyShortcuts: `Alt+${key}`, title: `Alt+${key.replace("Arrow", "")}` };
  return h("button", { type: "button", ...shortcut, ...properties }, icon && drawn(icon), ...children);
}

/** @param {keyof typeof ICONS} icon */
function drawn(icon) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", ICONS[icon]);
  return svg;
}

/**
 * @param {(word: string) => unknown} search
 * @param {string} label
 */
export function searchBox(search, label) {
  const box = h("input", {
    type: "search",
    className: "search",
    maxLength: 200,
    spellcheck: false,
    autocomplete: "off",
  });
  box.placeholder = box.ariaLabel = label;
  box.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing && box.value.trim()) search(box.value.trim());
  };
  return box;
}
