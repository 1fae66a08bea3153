/** @import {Box} from "./types.js" */

/**
 * @param {Box} box
 * @param {{x: number, y: number}} point
 */
export function contains(box, { x, y }) {
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

/**
 * @param {Box[]} boxes
 * @returns {Box}
 */
export function around(boxes) {
  return {
    left: Math.min(...boxes.map((box) => box.left)),
    top: Math.min(...boxes.map((box) => box.top)),
    right: Math.max(...boxes.map((box) => box.right)),
    bottom: Math.max(...boxes.map((box) => box.bottom)),
  };
}

/**
 * @param {Box} box
 * @param {{x: number, y: number, scale: number}} origin Of the box's viewport, in another.
 * @returns {Box}
 */
export function moved({ left, top, right, bottom }, { x, y, scale }) {
  return {
    left: left * scale + x,
    top: top * scale + y,
    right: right * scale + x,
    bottom: bottom * scale + y,
  };
}
