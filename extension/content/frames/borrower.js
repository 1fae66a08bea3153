/**
 * A frame may be too small for the card, or partly out of view, so it has the top frame draw it.
 * @import {FrameMessage, View} from "../../common/types.js"
 * @import {Anchor, Owner, Popup, Presenter} from "../../popup/popup.js"
 */
import { moved } from "../../common/boxes.js";
import { onReal } from "../../common/events.js";
import { listenForCardKeys } from "../../popup/keys.js";
import { originsAlong, pathOf, tellFrames } from "./locate.js";

/** @implements {Presenter} */
export class Borrower {
  #own;
  /** @type {{loan: number, view: View, owner: Owner, listening: AbortController} | undefined} */
  #borrowed;

  /** @param {Popup} own For a frame that fills the screen, or that the top frame cannot find. */
  constructor(own) {
    this.#own = own;
  }

  /**
   * @param {Anchor} anchor
   * @param {View} view
   * @param {Owner} owner
   */
  async show(anchor, view, owner) {
    const path = pathOf(window);
    const origins = !document.fullscreenElement && (await originsAlong(path));
    if (owner.signal?.aborted) return;
    if (!origins) return this.#own.show(anchor, view, owner);

    this.#forget(owner);
    const loan = Math.random();
    const listening = new AbortController();
    this.#borrowed = { loan, view, owner, listening };
    const close = () => this.close();
    listenForCardKeys({ close, press: (key) => tellFrames({ do: "press", loan, key }) }, listening.signal);
    for (const type of /** @type {const} */ (["pointerdown", "wheel", "pagehide"])) {
      onReal(type, close, listening.signal);
    }
    onReal(
      "scroll",
      ({ target }) => target instanceof Node && target.contains(anchor.element) && close(),
      listening.signal,
    );
    const boxes = anchor.boxes.map((box) => origins.reduce(moved, box));
    await tellFrames({ do: "show", loan, path, boxes, view });
  }

  /** @param {FrameMessage} message From the top frame, about any frame's card. */
  receive(message) {
    if (!("loan" in message) || message.loan !== this.#borrowed?.loan) return;
    if (message.do === "closed") this.#forget();
    if (message.do === "step") this.#borrowed?.owner.onStep?.(message.key);
  }

  /** @param {{x: number, y: number}} point */
  isAt(point) {
    return this.#own.isAt(point);
  }

  isPinned() {
    return this.#borrowed ? this.#borrowed.view.manner !== "passing" : this.#own.isPinned();
  }

  release() {
    if (this.#borrowed) void tellFrames({ do: "release", loan: this.#borrowed.loan });
    this.#own.release();
  }

  close() {
    if (this.#borrowed) void tellFrames({ do: "close", loan: this.#borrowed.loan });
    this.#forget();
    this.#own.close();
  }

  /** @param {Owner} [successor] */
  #forget(successor) {
    this.#borrowed?.listening.abort();
    if (this.#borrowed?.owner !== successor) this.#borrowed?.owner.onClose();
    this.#borrowed = undefined;
  }
}
