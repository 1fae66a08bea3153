/** @import {Failure} from "./types.js" */
import { h } from "./dom.js";

/** @type {Record<string, string>} */
const TITLES = {
  helper_not_running: "The helper is not running",
  helper_slow: "The helper is not answering",
  no_consent: "Wiktionary has not been allowed yet",
  no_voice: "No voice to read with",
  not_paired: "Not paired with the helper",
  wrong_helper: "Another program has the helper’s port",
};

/**
 * @param {Failure} failure
 * @param {string} [title] For a failure that has none of its own.
 */
export function notice({ code, message }, title = "That did not work") {
  const parts = message.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
  return h(
    "div",
    { className: "notice", role: "alert" },
    h("strong", {}, TITLES[code] ?? title),
    h("p", {}, ...parts),
  );
}
