/**
 * The triangulation graph: each dictionary's senses along one part of a circle, and an arrow from each sense
 * to the one most like it in every other dictionary.
 * @import {Lesson, SenseId} from "./types.js"
 */
import { h } from "../common/dom.js";

const RADIUS = 200;
const LARGEST_NODE = 11;
// Empty places between two dictionaries.
const GAP = 2;

/** @param {Lesson} lesson */
export function graph({ senses, dictionaries, account }) {
  const name = (/** @type {SenseId} */ id) => JSON.stringify(id);
  const linked = new Set(account.arcs.flatMap(([start, end]) => [name(start), name(end)]));
  const sources = senses
    .flatMap((sense, meaning) => sense.sources.map((source) => ({ ...source, meaning })))
    .filter(({ dictionary, id }) => linked.has(name([dictionary, id])));
  const sides = Map.groupBy(sources, ({ dictionary }) => dictionary);
  if (sides.size < 2) {
    const hint = "There is a graph where several dictionaries have the word.";
    return { figure: h("p", { className: "hint" }, hint), highlight() {} };
  }

  const step = (2 * Math.PI) / (sources.length + GAP * sides.size);
  const size = Math.min(LARGEST_NODE, 0.47 * RADIUS * step);
  const placed = [...sides.values()].flatMap((side, shade) => side.map((source) => ({ ...source, shade })));
  const nodes = new Map(
    placed.map((node, place) => [
      name([node.dictionary, node.id]),
      { ...node, angle: step * (place + GAP * node.shade) },
    ]),
  );

  /** @type {[SVGElement, number][]} Each shape, with the meaning that it belongs to. */
  const shapes = [];
  for (const [start, end, closesTriangle] of account.arcs.toSorted((one, other) => +one[2] - +other[2])) {
    const [from, to] = [nodes.get(name(start)), nodes.get(name(end))];
    if (!from || !to) continue;
    const d = `M${point(from.angle, RADIUS - size)} Q0,0 ${point(to.angle, RADIUS - size)}`;
    shapes.push([svg("path", { d, class: closesTriangle ? "arc closed" : "arc" }), from.meaning]);
  }
  for (const { angle, shade, meaning, definition } of nodes.values()) {
    const node = svg(
      "g",
      { class: `node shade-${shade % 5}`, transform: `translate(${point(angle, RADIUS)})` },
      svg("title", {}, definition),
      svg("circle", { r: size }),
      svg("text", { "font-size": 1.1 * size }, String(meaning + 1)),
    );
    node.onpointerenter = () => highlight(meaning);
    node.onpointerleave = () => highlight(null);
    shapes.push([node, meaning]);
  }

  /** @param {number | null} chosen */
  function highlight(chosen) {
    for (const [shape, meaning] of shapes)
      shape.classList.toggle("faded", chosen !== null && meaning !== chosen);
  }

  const arrow = svg(
    "marker",
    {
      id: "arrow",
      viewBox: "0 0 8 8",
      refX: 8,
      refY: 4,
      markerWidth: 8,
      markerHeight: 8,
      markerUnits: "userSpaceOnUse",
      orient: "auto",
    },
    svg("path", { d: "M0,1 L8,4 L0,7 z" }),
  );
  const edge = RADIUS + LARGEST_NODE + 2;
  const picture = svg(
    "svg",
    {
      viewBox: `${-edge} ${-edge} ${2 * edge} ${2 * edge}`,
      role: "img",
      "aria-label": "Triangulation graph",
    },
    arrow,
    ...shapes.map(([shape]) => shape),
  );
  const key = [...sides.keys()].map((side, shade) =>
    h("span", { className: `key shade-${shade % 5}` }, dictionaries[side] ?? side),
  );
  const caption =
    "An arrow leads from a sense to the one most like it in another dictionary. Bold ones close a triangle.";
  return {
    figure: h("figure", {}, picture, h("figcaption", {}, h("p", {}, ...key), h("small", {}, caption))),
    highlight,
  };
}

/**
 * @param {number} angle
 * @param {number} radius
 */
function point(angle, radius) {
  return `${(radius * Math.sin(angle)).toFixed(1)},${(-radius * Math.cos(angle)).toFixed(1)}`;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, String(value));
  element.append(...children);
  return element;
}
