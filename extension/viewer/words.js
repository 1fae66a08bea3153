/**
 * Puts each word of pdf.js's unseen text over the drawn word. pdf.js stretches a whole run of text in a
 * stand-in font, which leaves the middle of a line a few letters out.
 * @import {PDFPageProxy} from "pdfjs-dist"
 * @typedef {{text: string, widths: number[], hyphens: Map<number, number>}} Drawn The page's characters
 *   without white space, their widths in ems, and the widths of soft hyphens by the index that they follow.
 */
import { h } from "../common/dom.js";
import { core } from "./pdfjs.js";

const PIECE = /([\p{L}\p{M}\p{N}'’]+|\S|)(\s*)/gu;
// In ems. Outside this range, the glyphs are not as wide as their font says.
const SPACE = { least: 0.1, most: 0.8 };

/** @type {WeakMap<Element, HTMLElement[] | undefined>} */
const piecesByRun = new WeakMap();

/**
 * @param {HTMLElement[]} runs
 * @param {PDFPageProxy} page
 */
export async function placeWords(runs, page) {
  const drawn = await drawnOn(page);
  let cursor = 0;
  for (const run of runs) {
    const letters = run.textContent.replace(/\s/g, "");
    const start = drawn.text.indexOf(letters, cursor);
    // Right-to-left text is reordered, and stays as pdf.js placed it.
    if (start < 0 || run.dir !== "ltr") continue;
    cursor = start + letters.length;
    piecesByRun.set(run, piecesOf(run, drawn, start, cursor));
  }
  restoreWords(runs);
}

/**
 * pdf.js writes a run anew when it marks or unmarks what was found.
 * @param {HTMLElement[]} runs
 */
export function restoreWords(runs) {
  for (const run of runs) {
    const pieces = piecesByRun.get(run);
    if (pieces && !run.firstElementChild) run.replaceChildren(...pieces);
  }
}

/**
 * @param {PDFPageProxy} page
 * @returns {Promise<Drawn>}
 */
async function drawnOn(page) {
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: core.AnnotationMode.DISABLE });
  /** @type {Drawn} */
  const drawn = { text: "", widths: [], hyphens: new Map() };
  /** @type {({unicode: string, width: number} | number)[]} Numbers are kerning. */
  const glyphs = fnArray.flatMap((step, index) => (step === core.OPS.showText ? argsArray[index][0] : []));
  for (const { unicode, width } of glyphs.filter((glyph) => typeof glyph === "object")) {
    // Many programs give the hyphen at a line's end as a soft one, which pdf.js leaves out.
    if (unicode === "\u00ad" && width) drawn.hyphens.set(drawn.text.length - 1, width / 1000);
    const letters = unicode.replace(/^\p{Cf}+$|\s/gu, "");
    drawn.text += letters;
    drawn.widths.push(...Array(letters.length).fill(width / 1000 / letters.length));
  }
  return drawn;
}

/**
 * @param {HTMLElement} run
 * @param {Drawn} drawn
 * @param {number} start Where the run lies in what is drawn.
 * @param {number} end
 */
function piecesOf(run, { widths, hyphens }, start, end) {
  const stretch = Number(run.style.getPropertyValue("--scale-x")) || 1;
  const { width, fontSize } = getComputedStyle(run);
  const runWidth = (parseFloat(width) / parseFloat(fontSize)) * stretch;
  const inked = sum(widths.slice(start, end));
  const spaces = run.textContent.length - (end - start);
  const share = (runWidth - inked) / spaces;
  const space = share > SPACE.least && share < SPACE.most ? share : inked / (end - start) / 2;
  const scale = runWidth / (inked + space * spaces) / stretch;
  if (!Number.isFinite(scale)) return undefined;

  let next = start;
  return [...run.textContent.matchAll(PIECE)].flatMap(([whole, letters = "", gap = ""]) => {
    let [text, ems] = ["", 0];
    for (const letter of letters.split("")) {
      text += letter + (hyphens.has(next) ? "-" : "");
      ems += (widths[next] ?? 0) + (hyphens.get(next++) ?? 0);
    }
    return whole ? [piece(text, gap, ems * scale, space * gap.length * scale)] : [];
  });
}

/**
 * In a font of one width, letter spacing makes the text any length without measuring it.
 * @param {string} text
 * @param {string} gap
 * @param {number} textEms
 * @param {number} gapEms
 */
function piece(text, gap, textEms, gapEms) {
  // Not a span, since pdf.js's styles would position it.
  const element = h("data", {}, text + gap);
  element.style.width = `${textEms + gapEms}em`;
  if (text) element.style.letterSpacing = `calc(${textEms / text.length}em - 1ch)`;
  return element;
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
