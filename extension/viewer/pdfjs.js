/** pdf.js, which build.py fetches. It is imported by address, so the checks use its published types. */

export const FOLDER = chrome.runtime.getURL("viewer/pdfjs/");

/** @type {typeof import("pdfjs-dist")} */
export const core = await import(`${FOLDER}legacy/build/pdf.min.mjs`);
core.GlobalWorkerOptions.workerSrc = `${FOLDER}legacy/build/pdf.worker.min.mjs`;

/** @type {typeof import("pdfjs-dist/legacy/web/pdf_viewer.mjs")} Needs the core to be loaded first. */
export const web = await import(`${FOLDER}legacy/web/pdf_viewer.mjs`);
