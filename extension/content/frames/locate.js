/**
 * Where a frame lies in the top frame. Frames ask by way of the background script, where the page cannot listen.
 * @import {FrameMessage} from "../../common/types.js"
 * @typedef {{x: number, y: number, scale: number}} Origin
 */
import { ask } from "../../common/background.js";
import { shadowOf } from "../../common/tree.js";

// A frame between us and the top may have no content script, and then nobody answers.
const PATIENCE_MS = 2000;

/** @param {FrameMessage} message */
export function tellFrames(message) {
  return ask({ type: "frames", message });
}

/**
 * A frame inside a shadow root has no index, and gets -1.
 * @param {Window} frame
 * @returns {number[]}
 */
export function pathOf(frame) {
  const { parent } = frame;
  if (parent === frame) return [];
  const siblings = Array.from({ length: parent.length }, (_, index) => parent[index]);
  return [...pathOf(parent), siblings.indexOf(frame)];
}

/**
 * @param {number[]} path
 * @returns {Promise<Origin[] | undefined>} Of each frame in its parent, innermost first, if all are found.
 */
export async function originsAlong(path) {
  const asking = path.map((_, index) => tellFrames({ do: "locate", path: path.slice(0, index + 1) }));
  /** @type {(Origin | null)[]} */
  const origins = await Promise.race([
    Promise.all(asking),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, [null])),
  ]);
  return origins.every((origin) => !!origin) ? origins.reverse() : undefined;
}

/**
 * @param {number[]} path
 * @param {(origin: Origin | null) => void} respond Called only in the parent of that frame.
 */
export function answerLocate(path, respond) {
  if (String(path.slice(0, -1)) !== String(pathOf(window))) return;
  const frame = frameElement(path.at(-1));
  // Nothing can be put inside a frame element, and all outside a fullscreen one is inert.
  if (!frame || frame.matches(":fullscreen")) return respond(null);
  const { left, top, width } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const scale = width / frame.offsetWidth;
  respond({
    x: left + (frame.clientLeft + parseFloat(paddingLeft)) * scale,
    y: top + (frame.clientTop + parseFloat(paddingTop)) * scale,
    scale,
  });
}

/** @param {number | undefined} index */
export function frameElement(index = -1) {
  if (index >= 0) return framesIn(document).find((frame) => frame.contentWindow === window[index]);
  const shown = framesInShadows(document).filter((frame) => frame.checkVisibility());
  return shown.length === 1 ? shown[0] : shown.find((frame) => frame.matches(":hover"));
}

/** @param {Document | ShadowRoot} root */
function framesIn(root) {
  return /** @type {HTMLIFrameElement[]} */ ([...root.querySelectorAll("iframe, frame")]);
}

/**
 * @param {Document | ShadowRoot} root
 * @returns {HTMLIFrameElement[]}
 */
function framesInShadows(root) {
  const shadows = [...root.querySelectorAll("*")].flatMap((element) => shadowOf(element) ?? []);
  return shadows.flatMap((shadow) => [...framesIn(shadow), ...framesInShadows(shadow)]);
}
