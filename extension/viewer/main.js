/** The PDF viewer's page: opens the document in its address, or one that is chosen or dropped. */
import { byId } from "../common/dom.js";
import { toFailure } from "../common/problem.js";
import { pageOf } from "./launch.js";
import { askForFile, closePrompt, showFailure } from "./prompts.js";

const PRIVATE_WINDOW =
  "This browser keeps the viewer out of private windows, so the address was not passed on. " +
  "Save the PDF and choose it here, or open it in a normal window.";
const NOT_BUILT =
  "Install Node.js with npm. Then run `python3 build.py run` again, or reinstall the package, " +
  "and reload the extension.";

const chooser = byId("file", HTMLInputElement);
/** Ends when another document is opened. */
let opening = new AbortController();

const isBuilt = await fetch("pdfjs/LICENSE").then(
  (response) => response.ok,
  () => false,
);
if (isBuilt) await start();
else showFailure("This build has no PDF viewer", { code: "not_built", message: NOT_BUILT }, false);

async function start() {
  byId("open", HTMLElement).onclick = () => chooser.click();
  chooser.onchange = () => {
    openFile(chooser.files?.[0]);
    chooser.value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openFile(event.dataTransfer?.files[0]);
  });

  const address = URL.parse(pageOf(location.href).url);
  if (address) await open(address);
  else if (location.search === "?private") askForFile(PRIVATE_WINDOW);
  else askForFile();
}

/** @param {File | undefined} file */
function openFile(file) {
  if (!file) return;
  // The tab's address is what a saved word is credited to.
  history.replaceState(null, "", location.pathname);
  void open(file);
}

/** @param {URL | File} source */
async function open(source) {
  opening.abort();
  const { signal } = (opening = new AbortController());
  document.body.classList.remove("reading");
  const [{ load, nameOf }, { show }] = await Promise.all([import("./loading.js"), import("./pages.js")]);
  const name = nameOf(source);
  document.title = byId("name", HTMLElement).textContent = name;
  const original = byId("original", HTMLAnchorElement);
  original.hidden = !(source instanceof URL && source.protocol !== "file:");
  original.href = source instanceof URL ? source.href : "";
  try {
    const pdf = await load(source, signal);
    signal.throwIfAborted();
    await show(pdf, source instanceof URL ? source.hash.slice(1) : "", signal);
    signal.throwIfAborted();
    closePrompt();
    document.body.classList.add("reading");
    byId("scroller", HTMLElement).focus();
  } catch (error) {
    if (!signal.aborted) showFailure(`${name} did not open`, toFailure(error));
  }
}
