/**
 * The card on a web page: where it opens, and when it closes.
 * @import {Box, View} from "../common/types.js"
 * @typedef {{boxes: Box[], element: Element}} Anchor
 * @typedef {{signal?: AbortSignal, onClose(): void, onStep?(key: string): unknown}} Owner
 *   Who asked for the card. The signal withdraws one that has not opened yet.
 * @typedef {{layer: Layer, card: Card, anchor: Anchor, view: View, owner: Owner, listening: AbortController}} Open
 * @typedef {Pick<Popup, "show" | "release" | "close" | "isAt" | "isPinned">} Presenter
 */
import { around, contains } from "../common/boxes.js";
import { h } from "../common/dom.js";
import { onReal } from "../common/events.js";
import { loadText } from "../common/resources.js";
import { DEFAULTS } from "../common/settings.js";
import { Card } from "./card.js";
import { focusOn, rememberFocus } from "./focus.js";
import { listenForCardKeys } from "./keys.js";
import { Layer } from "./layer.js";
import { bridge, place } from "./placement.js";

const STYLES = ["common/theme.css", "popup/layer.css", "popup/card.css", "popup/meaning.css"];
// Long enough to cut a corner on the way to the card.
const GRACE_MS = 350;

export class Popup {
  settings = DEFAULTS;
  #layer = Promise.all(STYLES.map(loadText)).then((styles) => new Layer(styles.join("\n")));
  /** @type {Open | undefined} */
  #open;
  /** @type {Box | undefined} Where the card was when last clicked: it may have shrunk from under the pointer. */
  #clicked;
  /** @type {(() => void) | undefined} */
  #restoreFocus;
  #closing = 0;

  /**
   * @param {Anchor} anchor
   * @param {View} view
   * @param {Owner} owner
   */
  async show(anchor, view, owner) {
    const layer = await this.#layer;
    if (owner.signal?.aborted || !anchor.element.isConnected) return;
    this.#end(owner);

    const card = new Card();
    card.restyle(this.settings);
    card.show(view.request, view.outcome);
    const viewport = layer.open(anchor.element, [...anchor.boxes.map(mark), card.element]);
    if (view.manner === "focused") {
      this.#restoreFocus = rememberFocus();
      focusOn(card);
    }
    place(card.element, around(anchor.boxes), viewport);
    this.#open = { layer, card, anchor, view, owner, listening: new AbortController() };
    this.#listen(this.#open);
  }

  isPinned() {
    return this.#open !== undefined && this.#open.view.manner !== "passing";
  }

  /**
   * Whether a point is on the card, or on the way to it.
   * @param {{x: number, y: number}} point
   */
  isAt(point) {
    if (!this.#open) return false;
    const card = this.#open.card.element.getBoundingClientRect();
    const zones = [card, bridge(card, around(this.#open.anchor.boxes)), this.#clicked ?? card];
    return zones.some((zone) => contains(zone, point));
  }

  /** The pointer has left. Close, unless it reaches the card in time. */
  release() {
    const card = this.#open?.card.element;
    if (!card || this.#closing || this.isPinned()) return;
    this.#closing = setTimeout(() => (card.matches(":hover") ? this.#hold() : this.close()), GRACE_MS);
  }

  /** @param {string} key */
  press(key) {
    this.#open?.card.press(key);
  }

  close() {
    this.#end();
  }

  /** @param {Owner} [successor] */
  #end(successor) {
    this.#hold();
    if (!this.#open) return;
    const { layer, owner, listening } = this.#open;
    const hadFocus = layer.hasFocus();
    listening.abort();
    layer.close();
    if (hadFocus) this.#restoreFocus?.();
    this.#open = this.#clicked = this.#restoreFocus = undefined;
    if (owner !== successor) owner.onClose();
  }

  #hold() {
    clearTimeout(this.#closing);
    this.#closing = 0;
  }

  /** @param {Open} open */
  #listen({ layer, card, anchor, owner, listening: { signal } }) {
    /** @param {PointerEvent} event */
    const onMove = (event) => {
      if (this.isAt(event) || anchor.boxes.some((box) => contains(box, event))) this.#hold();
      else this.release();
    };
    /** @param {PointerEvent} event */
    const onPress = (event) => {
      const box = card.element.getBoundingClientRect();
      if (contains(box, event)) this.#clicked = box;
      else this.close();
    };
    /** @param {Event} event */
    const onScroll = ({ target }) => {
      if (target === document || (target instanceof Node && target.contains(anchor.element))) this.close();
    };
    onReal("pointermove", onMove, signal);
    onReal("pointerdown", onPress, signal);
    onReal("scroll", onScroll, signal);
    onReal("wheel", (event) => this.isAt(event) || this.close(), signal);
    onReal("pointerout", (event) => event.relatedTarget || this.release(), signal);
    onReal("resize", () => this.close(), signal);
    onReal("pagehide", () => this.close(), signal);
    listenForCardKeys(
      {
        close: () => this.close(),
        press: (key) => card.press(key),
        hasFocus: () => layer.hasFocus(),
        hasPointer: () => card.element.matches(":hover"),
        step: owner.onStep,
      },
      signal,
    );
  }
}

/**
 * Drawn on our layer, so that the page's text and selection stay untouched.
 * @param {Box} box
 */
function mark({ left, top, right, bottom }) {
  const element = h("div", { className: "mark" });
  element.style.cssText = `left:${left}px; top:${top}px; width:${right - left}px; height:${bottom - top}px`;
  return element;
}
