/**
 * Make an element. Strings become text nodes, so nothing is ever parsed as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string | false | null | undefined)} children Falsy ones are left out.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties = {}, ...children) {
  // Named in full, because an SVG or XML document would otherwise make an element with no behaviour.
  const element = document.createElementNS("http://www.w3.org/1999/xhtml", tag);
  element.append(...children.flatMap((child) => child || []));
  return /** @type {HTMLElementTagNameMap[Tag]} */ (Object.assign(element, properties));
}

/**
 * An element that our own page is known to have.
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new TypeError(`The page has no ${kind.name} with the id "${id}".`);
  return element;
}
