/**
 * Which character is drawn at a point.
 * @typedef {{x: number, y: number}} Point
 * @typedef {{node: Text, offset: number}} Place
 */
import { contains } from "../../common/boxes.js";
import { lineage, parentOf, shadowOf } from "../../common/tree.js";
import { boxesOf } from "./geometry.js";

// Searching by measurement is for text that the caret cannot reach. These keep it cheap over blank space.
const MOST_LAYERS = 8;
const MOST_CHILDREN = 60;
const LONGEST_MEASURED = 10_000;

/**
 * The elements at a point from the front, down to the first that hides the rest.
 * @param {Point} point
 */
export function layersAt(point) {
  const stack = stackAt(document, point);
  return stack.slice(0, stack.findIndex(isOpaque) + 1 || stack.length);
}

/**
 * @param {Point} point
 * @param {Element[]} layers
 */
export function caretAt({ x, y }, layers) {
  const shadowRoots = layers.map((layer) => layer.getRootNode()).filter((root) => root instanceof ShadowRoot);
  shadowRoots.push(...layers.flatMap((layer) => shadowOf(layer) ?? []));
  return document.caretPositionFromPoint(x, y, { shadowRoots });
}

/**
 * @param {Point} point
 * @param {Element[]} layers
 * @returns {Place | undefined}
 */
export function characterAt(point, layers) {
  return besideCaret(point, layers) ?? byMeasuring(point, layers);
}

/**
 * The usual case, which spares the browser listing every element at the point: that is slow on long pages.
 * @param {Point} point
 */
export function characterInFrontAt(point) {
  const front = document.elementFromPoint(point.x, point.y);
  return front ? besideCaret(point, [front]) : undefined;
}

/**
 * The caret goes to the nearest text however far away or clipped, so its answer is checked.
 * @param {Point} point
 * @param {Element[]} layers
 */
function besideCaret(point, layers) {
  const caret = caretAt(point, layers);
  const node = caret?.offsetNode;
  if (!caret || !(node instanceof Text)) return undefined;
  const holder = holderOf(node);
  if (!holder || !layers.includes(holder) || !isShown(holder)) return undefined;
  const offset = [caret.offset, caret.offset - 1].find(
    (start) => start >= 0 && start < node.length && covers(node, start, start + 1, point),
  );
  return offset === undefined ? undefined : { node, offset };
}

/**
 * Reaches text under overlays, text that cannot be selected, and captions that ignore the pointer.
 * @param {Point} point
 * @param {Element[]} layers
 */
function byMeasuring(point, layers) {
  const front = layers.slice(0, MOST_LAYERS);
  // Captions are drawn over a video as its siblings.
  const stage = front.at(-1)?.matches("video, img, canvas") && front.at(-1)?.parentElement;
  const node = [
    ...front.flatMap((layer) => textsIn(layer, true)),
    ...(stage ? textsIn(stage, false) : []),
  ].find(
    (text) =>
      text.length <= LONGEST_MEASURED && covers(text, 0, text.length, point) && isShown(holderOf(text)),
  );
  if (!node) return undefined;
  let [start, end] = [0, node.length];
  while (end - start > 1) {
    const middle = (start + end) >> 1;
    if (covers(node, start, middle, point)) end = middle;
    else start = middle;
  }
  return { node, offset: start };
}

/**
 * Text inside an element that hit testing does not report under any other element.
 * @param {Element} element
 * @param {boolean} withOwn Whether the element's own text counts, or only its children's.
 * @param {{left: number}} [budget]
 * @returns {Text[]}
 */
function textsIn(element, withOwn, budget = { left: MOST_CHILDREN }) {
  const texts = [];
  let child = (shadowOf(element) ?? element).firstChild;
  for (; child && budget.left-- > 0; child = child.nextSibling) {
    if (child instanceof Text && withOwn && /\S/.test(child.substringData(0, 200))) texts.push(child);
    if (child instanceof Element && getComputedStyle(child).pointerEvents === "none") {
      texts.push(...textsIn(child, true, budget));
    }
  }
  return texts;
}

/**
 * @param {Document | ShadowRoot} root
 * @param {Point} point
 * @returns {Element[]}
 */
function stackAt(root, point) {
  return root
    .elementsFromPoint(point.x, point.y)
    .filter((element) => element.getRootNode() === root)
    .flatMap((element) => {
      const shadow = shadowOf(element);
      return shadow ? [...stackAt(shadow, point), element] : [element];
    });
}

/** @param {Element} element */
function isOpaque(element) {
  const { backgroundColor, opacity } = getComputedStyle(element);
  const alpha = /(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(backgroundColor)?.[1] ?? 1;
  const cover = element.matches("img, video, canvas, iframe, embed, object") ? 1 : Number(alpha);
  return cover * Number(opacity) > 0.5;
}

/**
 * The nearest element that has a box of its own.
 * @param {Text} node
 */
function holderOf(node) {
  const parent = parentOf(node);
  return parent && lineage(parent).find((element) => getComputedStyle(element).display !== "contents");
}

/** @param {Element | null | undefined} element */
function isShown(element) {
  return element?.checkVisibility({ opacityProperty: true, visibilityProperty: true }) ?? false;
}

/**
 * @param {Text} node
 * @param {number} start
 * @param {number} end
 * @param {Point} point
 */
function covers(node, start, end, point) {
  return boxesOf(node, start, end).some((box) => contains(box, point));
}
