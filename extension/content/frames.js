/**
 * A frame too small for the card has the top frame draw it.
 * @import {FrameMessage} from "../common/types.js"
 * @import {Popup, Presenter} from "../popup/popup.js"
 * @import {Point} from "./text/hit.js"
 */
import { moved } from "../common/boxes.js";
import { onReal } from "../common/events.js";
import { listenForCardKeys } from "../popup/keys.js";
import { tellFrames } from "./background.js";

const ROOM_FOR_CARD = { width: 440, height: 520 };

/**
 * @param {Popup} popup This frame's own.
 * @returns {Presenter}
 */
export function presenterFor(popup) {
  if (window === top) return popup;
  /** @type {AbortController | undefined} Set while the top frame shows our card. */
  let lent;

  /** @param {"release" | "close"} action */
  const end = (action) => {
    if (lent) void tellFrames({ do: action });
    lent?.abort();
    lent = undefined;
  };

  return {
    isAt: (point) => popup.isAt(point),
    release: () => end("release"),
    async show(anchor, request, outcome, signal) {
      const isSmall = innerWidth < ROOM_FOR_CARD.width || innerHeight < ROOM_FOR_CARD.height;
      const path = pathOf(window);
      const offset = isSmall && !document.fullscreenElement && (await offsetInTop(path));
      if (signal?.aborted) return;
      if (!offset) return popup.show(anchor, request, outcome, signal);

      lent?.abort();
      lent = new AbortController();
      const actions = { close: () => end("close"), expand: () => tellFrames({ do: "expand" }) };
      listenForCardKeys(actions, lent.signal);
      onReal("pointerdown", actions.close, lent.signal);
      const boxes = anchor.boxes.map((box) => moved(box, offset));
      await tellFrames({ do: "show", path, boxes, request, outcome });
    },
  };
}

/**
 * @param {Popup} popup
 * @returns {(message: FrameMessage, respond: (answer?: unknown) => void) => void}
 */
export function frameServer(popup) {
  return (message, respond) => {
    if (message.do === "locate") {
      // Every frame hears the question, and only the parent may answer.
      if (String(message.path.slice(0, -1)) === String(pathOf(window)))
        respond(originOf(message.path.at(-1)));
      return;
    }
    if (message.do === "show") {
      const element = frameElement(message.path[0]);
      if (element) void popup.show({ boxes: message.boxes, element }, message.request, message.outcome);
    } else {
      popup[message.do]();
    }
    respond();
  };
}

/**
 * A frame inside a shadow root has no index, and gets -1.
 * @param {Window} frame
 * @returns {number[]}
 */
function pathOf(frame) {
  const { parent } = frame;
  if (parent === frame) return [];
  const siblings = Array.from({ length: parent.length }, (_, index) => parent[index]);
  return [...pathOf(parent), siblings.indexOf(frame)];
}

/**
 * @param {number[]} path
 * @returns {Promise<Point | undefined>} Undefined if a frame on the way cannot be found.
 */
async function offsetInTop(path) {
  if (path.includes(-1)) return undefined;
  const total = { x: 0, y: 0 };
  for (let depth = 1; depth <= path.length; depth++) {
    /** @type {Point | null} */
    const origin = await tellFrames({ do: "locate", path: path.slice(0, depth) });
    if (!origin) return undefined;
    total.x += origin.x;
    total.y += origin.y;
  }
  return total;
}

/** @param {number | undefined} index */
function frameElement(index = -1) {
  return [...document.querySelectorAll("iframe")].find((frame) => frame.contentWindow === window[index]);
}

/**
 * Where a child frame's viewport begins in ours.
 * @param {number | undefined} index
 */
function originOf(index) {
  const frame = frameElement(index);
  if (!frame) return null;
  const { left, top } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return {
    x: left + frame.clientLeft + parseFloat(paddingLeft),
    y: top + frame.clientTop + parseFloat(paddingTop),
  };
}
