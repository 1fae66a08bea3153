/**
 * The scrolling pages, drawn by pdf.js as they come into view.
 * @import {PDFDocumentProxy} from "pdfjs-dist"
 * @import {PDFPageView} from "pdfjs-dist/legacy/web/pdf_viewer.mjs"
 */
import { byId } from "../common/dom.js";
import { partParagraphs } from "./paragraphs.js";
import { core, FOLDER, web } from "./pdfjs.js";
import { connectToolbar, listContents } from "./toolbar.js";
import { placeWords, restoreWords } from "./words.js";

const eventBus = new web.EventBus();
const linkService = new web.PDFLinkService({
  eventBus,
  externalLinkTarget: web.LinkTarget.BLANK,
  ignoreDestinationZoom: true,
});
const places = new web.PDFHistory({ eventBus, linkService });
const viewer = new web.PDFViewer({
  container: byId("scroller", HTMLDivElement),
  eventBus,
  linkService,
  findController: new web.PDFFindController({ eventBus, linkService }),
  // Forms are shown but not filled, since nothing here could save them.
  annotationMode: core.AnnotationMode.ENABLE,
  annotationEditorMode: core.AnnotationEditorType.DISABLE,
  imageResourcesPath: `${FOLDER}legacy/web/images/`,
});
linkService.setViewer(viewer);
linkService.setHistory(places);
connectToolbar(viewer);

/** @type {WeakSet<Element>} By their first run: zooming keeps a page's text, and scrolling far away drops it. */
const prepared = new WeakSet();

eventBus.on("textlayerrendered", async (/** @type {{source: PDFPageView}} */ { source: page }) => {
  flagMissingText();
  const runs = runsIn(page.div);
  if (!runs[0] || prepared.has(runs[0])) return;
  prepared.add(runs[0]);
  partParagraphs(runs);
  await placeWords(runs, page.pdfPage);
});
eventBus.on("updatetextlayermatches", () => restoreWords(runsIn(viewer.container)));
eventBus.on("annotationlayerrendered", (/** @type {{source: PDFPageView}} */ { source: page }) => {
  // A PDF's link is a bare rectangle, which a screen reader could not name.
  for (const link of page.div.querySelectorAll("a:not([title])")) link.ariaLabel = "Link within the document";
});
eventBus.on("pagechanging", flagMissingText);
// Setting a named scale again fits it to the new width.
addEventListener(
  "resize",
  () => viewer.pagesCount && (viewer.currentScaleValue = `${viewer.currentScaleValue}`),
);

/**
 * @param {PDFDocumentProxy} pdf
 * @param {string} place As after the # of a PDF's address, such as page=3.
 * @param {AbortSignal} signal
 */
export async function show(pdf, place, signal) {
  signal.addEventListener("abort", () => (byId("no-text", HTMLElement).hidden = true));
  const laidOut = new Promise((resolve) => eventBus.on("pagesinit", resolve, { once: true }));
  viewer.setDocument(pdf);
  linkService.setDocument(pdf);
  await Promise.race([laidOut, viewer.pagesPromise]);
  signal.throwIfAborted();

  viewer.currentScaleValue = "auto";
  // The tab's history holds the place, so it outlasts a reload, and Back returns from a link.
  places.initialize({ fingerprint: pdf.fingerprints[0] ?? "" });
  const start = places.initialBookmark ?? place;
  if (start) linkService.setHash(start);

  const [{ info }, outline] = await Promise.all([pdf.getMetadata(), pdf.getOutline()]);
  signal.throwIfAborted();
  listContents(outline ?? [], linkService);
  // Lookups take the title as the topic, and saved words keep it.
  const title = "Title" in info && String(info.Title).trim();
  if (title && !/^\(?untitled\)?$/i.test(title)) document.title = title;
}

function flagMissingText() {
  /** @type {PDFPageView | undefined} */
  const page = viewer.getPageView(viewer.currentPageNumber - 1);
  const layer = page?.textLayer?.div;
  const isEmpty = layer?.querySelector(".endOfContent") && !layer.textContent.trim();
  byId("no-text", HTMLElement).hidden = !isEmpty;
}

/**
 * The pieces of text that pdf.js lays, unseen, over the picture of a page.
 * @param {Element} pages
 */
function runsIn(pages) {
  const runs = /** @type {NodeListOf<HTMLElement>} */ (pages.querySelectorAll(".textLayer span[dir]"));
  return [...runs].filter((run) => run.textContent.trim());
}
