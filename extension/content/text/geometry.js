/**
 * Where part of a text node is drawn: one box for each line.
 * @param {Text} node
 * @param {number} start
 * @param {number} end
 */
export function boxesOf(node, start, end) {
  const range = new Range();
  range.setStart(node, start);
  range.setEnd(node, end);
  return [...range.getClientRects()].filter((box) => box.width > 0);
}

/**
 * The white space that the eye sees between two neighbouring characters.
 * @param {DOMRect} one
 * @param {DOMRect} other
 */
export function gapBetween(one, other) {
  if (one.bottom <= other.top + other.height / 2 || other.bottom <= one.top + one.height / 2) return "\n";
  const distance = Math.max(one.left - other.right, other.left - one.right);
  return distance > 0.15 * Math.min(one.height, other.height) ? " " : "";
}
