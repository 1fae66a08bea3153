/** The page as it is drawn: shadow roots in place of their hosts' children, and slots filled. */

/**
 * @param {Element} element
 * @returns {ShadowRoot | null} Closed roots too.
 */
export function shadowOf(element) {
  if (!(element instanceof HTMLElement) || element.matches("input, textarea, video, audio")) return null;
  // Firefox has the property, and Chrome the function.
  if ("openOrClosedShadowRoot" in element) return /** @type {ShadowRoot} */ (element.openOrClosedShadowRoot);
  const { dom } = chrome;
  return dom.openOrClosedShadowRoot(element);
}

/**
 * @param {Node} node
 * @returns {Element | null}
 */
export function parentOf(node) {
  return node.parentNode instanceof ShadowRoot ? node.parentNode.host : (slotOf(node) ?? node.parentElement);
}

/**
 * The element itself, then all that it is drawn inside.
 * @param {Element} element
 */
export function lineage(element) {
  const elements = [];
  for (let /** @type {Element | null} */ next = element; next; next = parentOf(next)) elements.push(next);
  return elements;
}

/**
 * @param {Node} node
 * @param {1 | -1} step
 * @returns {Node | null}
 */
export function siblingOf(node, step) {
  const slotted = slotOf(node)?.assignedNodes();
  if (slotted) return slotted[slotted.indexOf(node) + step] ?? null;
  return step > 0 ? node.nextSibling : node.previousSibling;
}

/**
 * The child met first when moving in the direction of `step`.
 * @param {Element} element
 * @param {1 | -1} step
 * @returns {Node | null}
 */
export function entryOf(element, step) {
  const slotted = element instanceof HTMLSlotElement && element.assignedNodes().at(step > 0 ? 0 : -1);
  const parent = shadowOf(element) ?? element;
  return slotted || (step > 0 ? parent.firstChild : parent.lastChild);
}

/** The element that has the focus, however deep in shadow roots. */
export function focusedElement() {
  let focused = document.activeElement;
  for (let inner = focused; inner; inner = shadowOf(inner)?.activeElement ?? null) focused = inner;
  return focused;
}

/**
 * The text nodes beyond a node, in reading order or against it.
 * @param {Node} origin
 * @param {1 | -1} step
 * @param {(element: Element) => boolean} enters
 * @returns {Generator<Text>}
 */
export function* textsBeyond(origin, step, enters) {
  /** @type {Node | null} */
  let node = origin;
  while (node) {
    /** @type {Node | null} */
    let next = node instanceof Element && enters(node) ? entryOf(node, step) : null;
    for (; node && !next; node = parentOf(node)) next = siblingOf(node, step);
    node = next;
    if (node instanceof Text) yield node;
  }
}

/**
 * `assignedSlot` would hide the slots of closed roots.
 * @param {Node} node
 */
function slotOf(node) {
  const slots = node.parentElement && shadowOf(node.parentElement)?.querySelectorAll("slot");
  return slots && [...slots].find((slot) => slot.assignedNodes().includes(node));
}
