/**
 * The card on a web page: where it opens, and when it closes.
 * @import {Box, LookupRequest, Outcome} from "../common/types.js"
 * @import {LookUp} from "./card.js"
 * @typedef {{boxes: Box[], element: Element}} Anchor
 * @typedef {Pick<Popup, "show" | "release" | "isAt">} Presenter
 */
import { around, contains } from "../common/boxes.js";
import { h } from "../common/dom.js";
import { onReal } from "../common/events.js";
import { loadText } from "../common/resources.js";
import { Card } from "./card.js";
import { listenForCardKeys } from "./keys.js";
import { Layer } from "./layer.js";
import { bridge, place } from "./placement.js";

const STYLES = ["common/theme.css", "popup/layer.css", "popup/card.css"];
// Long enough to cut a corner on the way to the card.
const GRACE_MS = 350;

export class Popup {
  #lookUp;
  /** @type {Promise<Layer> | undefined} */
  #layer;
  /** @type {{layer: Layer, card: Card, anchor: Anchor, listening: AbortController} | undefined} */
  #open;
  /** @type {Box | undefined} Where the card was when last clicked: it may have shrunk from under the pointer. */
  #clicked;
  #closing = 0;

  /** @param {LookUp} lookUp */
  constructor(lookUp) {
    this.#lookUp = lookUp;
  }

  /**
   * @param {Anchor} anchor
   * @param {LookupRequest} request
   * @param {Outcome | null} outcome Null while the helper is still working.
   * @param {AbortSignal} [signal] Withdraws a card that has not opened yet.
   */
  async show(anchor, request, outcome, signal) {
    this.#layer ??= Promise.all(STYLES.map(loadText)).then((styles) => new Layer(styles.join("\n")));
    const layer = await this.#layer;
    if (signal?.aborted || !anchor.element.isConnected) return;
    this.close();

    const card = new Card(this.#lookUp);
    card.show(request, outcome);
    const viewport = layer.open(anchor.element, [...anchor.boxes.map(mark), card.element]);
    place(card.element, around(anchor.boxes), viewport);
    this.#open = { layer, card, anchor, listening: new AbortController() };
    this.#listen(this.#open);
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
    if (!card || this.#closing) return;
    this.#closing = setTimeout(() => (card.matches(":hover") ? this.#hold() : this.close()), GRACE_MS);
  }

  expand() {
    this.#open?.card.expand();
  }

  close() {
    this.#hold();
    this.#open?.listening.abort();
    this.#open?.layer.close();
    this.#open = this.#clicked = undefined;
  }

  #hold() {
    clearTimeout(this.#closing);
    this.#closing = 0;
  }

  /** @param {{layer: Layer, card: Card, anchor: Anchor, listening: AbortController}} open */
  #listen({ layer, card, anchor, listening: { signal } }) {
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
    const hasFocus = () => layer.hasFocus();
    listenForCardKeys({ close: () => this.close(), expand: () => card.expand(), hasFocus }, signal);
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
