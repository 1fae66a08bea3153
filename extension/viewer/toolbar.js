/**
 * Page number, zoom, finding and the table of contents.
 * @import {PDFLinkService, PDFViewer} from "pdfjs-dist/legacy/web/pdf_viewer.mjs"
 * @typedef {{title: string, dest: string | unknown[] | null, items: Heading[]}} Heading
 */
import { byId, h } from "../common/dom.js";
import { web } from "./pdfjs.js";

// Chapters, sections and subsections. Deeper headings would bury them.
const DEEPEST_HEADING = 2;
const scroller = byId("scroller", HTMLElement);

/** @param {PDFViewer} viewer */
export function connectToolbar(viewer) {
  connectPageNumber(viewer);
  connectZoom(viewer);
  connectFinding(viewer);
}

/**
 * @param {Heading[]} outline
 * @param {PDFLinkService} links
 */
export function listContents(outline, links) {
  const contents = byId("contents", HTMLSelectElement);
  const headings = flatten(outline, 0);
  const options = headings.map(({ title }) => h("option", {}, title));
  contents.replaceChildren(h("option", { hidden: true, selected: true }, "Contents"), ...options);
  contents.hidden = !headings.length;
  contents.onblur = () => (contents.selectedIndex = 0);
  contents.onchange = () => links.goToDestination(headings[contents.selectedIndex - 1]?.dest ?? []);
}

/**
 * @param {Heading[]} headings
 * @param {number} depth
 * @returns {{title: string, dest: string | unknown[]}[]}
 */
function flatten(headings, depth) {
  if (depth > DEEPEST_HEADING) return [];
  return headings.flatMap(({ title, dest, items }) => [
    ...(dest ? [{ title: "\u2003".repeat(depth) + title, dest }] : []),
    ...flatten(items, depth + 1),
  ]);
}

/** @param {PDFViewer} viewer */
function connectPageNumber(viewer) {
  const field = byId("page", HTMLInputElement);
  const show = () => {
    field.valueAsNumber = viewer.currentPageNumber;
    byId("page-count", HTMLElement).textContent = `of ${viewer.pagesCount}`;
  };
  viewer.eventBus.on("pagesinit", show);
  viewer.eventBus.on("pagechanging", show);
  field.onfocus = () => field.select();
  field.onchange = () => {
    const wanted = Math.trunc(field.valueAsNumber);
    if (wanted > 0) viewer.linkService.goToPage(Math.min(wanted, viewer.pagesCount));
    show();
  };
  field.onkeyup = (event) => event.key === "Enter" && scroller.focus();
}

/** @param {PDFViewer} viewer */
function connectZoom(viewer) {
  const fit = byId("fit", HTMLButtonElement);
  byId("smaller", HTMLElement).onclick = () => viewer.decreaseScale();
  byId("larger", HTMLElement).onclick = () => viewer.increaseScale();
  fit.onclick = () =>
    (viewer.currentScaleValue = viewer.currentScaleValue === "auto" ? "page-width" : "auto");
  viewer.eventBus.on("scalechanging", (/** @type {{scale: number, presetValue?: string}} */ zoom) => {
    fit.textContent = `${Math.round(zoom.scale * 100)}%`;
    fit.title = zoom.presetValue === "auto" ? "Fit the width" : "Back to the usual size";
  });
}

/**
 * The browser's own search would see only the few pages that are drawn.
 * @param {PDFViewer} viewer
 */
function connectFinding({ eventBus }) {
  const field = byId("find", HTMLInputElement);
  const matches = byId("matches", HTMLOutputElement);
  const find = (type = "", findPrevious = false) =>
    eventBus.dispatch("find", { type, query: field.value, highlightAll: true, findPrevious });
  /** @param {{state?: number, matchesCount: {current: number, total: number}}} progress */
  const show = ({ state, matchesCount: { current, total } }) => {
    const counted = total ? `${current} of ${total}` : "";
    matches.value = field.value && (state === web.FindState.NOT_FOUND ? "Not found" : counted);
  };
  eventBus.on("updatefindmatchescount", show);
  eventBus.on("updatefindcontrolstate", show);
  eventBus.on("pagesinit", () => (field.value = matches.value = ""));
  field.oninput = () => find();
  field.onkeydown = (event) => {
    if (event.key === "Enter") find("again", event.shiftKey);
    if (event.key !== "Escape") return;
    field.value = "";
    find();
    scroller.focus();
  };
  addEventListener("keydown", (event) => {
    if (event.key !== "f" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    field.focus();
    field.select();
  });
}
