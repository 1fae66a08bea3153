/** Puts the content script together. An extension page gets hovering by including start.js. */
import { loadText } from "../common/resources.js";
import { watchSettings } from "../common/settings.js";
import { Popup } from "../popup/popup.js";
import { lookUp } from "./background.js";
import { frameServer, presenterFor } from "./frames.js";
import { Hover } from "./hover.js";

const popup = new Popup(lookUp);

export const serveFrame = frameServer(popup);

/** @type {Promise<void> | undefined} */
let started;

/** @param {() => PointerEvent} latestMove Covers the moves made while this was loading. */
export function start(latestMove) {
  return (started ??= listen(latestMove));
}

/** @param {() => PointerEvent} latestMove */
async function listen(latestMove) {
  const functionWords = new Set(JSON.parse(await loadText("function_words.json")));
  const hover = new Hover(presenterFor(popup), functionWords);
  await watchSettings((settings) => (hover.settings = settings));
  hover.listen(latestMove());
}
