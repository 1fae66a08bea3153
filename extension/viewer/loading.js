/** Getting a document from the web or the disk, and saying why when that fails. */
import { fileSize } from "../common/format.js";
import { Problem } from "../common/problem.js";
import { core, FOLDER } from "./pdfjs.js";
import { askForPassword, showProgress } from "./prompts.js";

// A local file is read whole, and browsers refuse a buffer of twice this size.
const LARGEST_FILE = 1e9;

/** @param {URL | File} source */
export function nameOf(source) {
  if (source instanceof File) return source.name;
  return core.getPdfFilenameFromUrl(source.href, "") || source.host + source.pathname;
}

/**
 * @param {URL | File} source
 * @param {AbortSignal} signal Frees the document, even after it has loaded.
 */
export async function load(source, signal) {
  showProgress(nameOf(source));
  const content = await contentOf(source);
  signal.throwIfAborted();
  const task = core.getDocument({
    ...content,
    cMapUrl: `${FOLDER}cmaps/`,
    iccUrl: `${FOLDER}iccs/`,
    standardFontDataUrl: `${FOLDER}standard_fonts/`,
    wasmUrl: `${FOLDER}wasm/`,
  });
  signal.addEventListener("abort", () => task.destroy());
  task.onPassword = (/** @type {(password: string) => void} */ retry, /** @type {number} */ reason) =>
    askForPassword(reason === core.PasswordResponses.INCORRECT_PASSWORD, retry);
  return task.promise.catch((error) => Promise.reject(explain(error, source)));
}

/** @param {URL | File} source */
async function contentOf(source) {
  if (source instanceof File) return { data: await bytesOf(source) };
  // With the reader's cookies, as the browser would, so that a journal's sign-in holds.
  if (/^https?:$/.test(source.protocol)) return { url: source.href, withCredentials: true };
  const response = source.protocol === "file:" && (await fetch(source).catch(() => false));
  if (response instanceof Response) return { data: await bytesOf(await response.blob()) };
  throw new Problem(
    "no_access",
    "The browser does not let the viewer read it by its address. Choose it here.",
  );
}

/** @param {Blob} file */
function bytesOf(file) {
  if (file.size <= LARGEST_FILE) return file.arrayBuffer();
  const sizes = `It is ${fileSize(file.size)}, and the most is ${fileSize(LARGEST_FILE)}.`;
  throw new Problem("too_large", `${sizes} Split it, and open one part.`);
}

/**
 * @param {Error & {status?: number}} error
 * @param {URL | File} source
 */
function explain(error, source) {
  const isLocal = source instanceof File || source.protocol === "file:";
  const byHand = "If it opens in the browser, save it and choose it here.";
  if (error instanceof core.InvalidPDFException) {
    return isLocal
      ? new Problem("not_pdf", "It is not a PDF, or it is damaged. Get a new copy, or choose another file.")
      : new Problem("not_pdf", `The site sent something else, such as a sign-in page. ${byHand}`);
  }
  if (isLocal) return new Problem("unreadable", `${error.message} Get a new copy, or choose another file.`);
  const cause = error.status ? `answered with error ${error.status}` : "could not be reached";
  return new Problem("not_fetched", `${source.hostname} ${cause}. ${byHand}`);
}
