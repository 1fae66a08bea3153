/** @import {Failure, Pairing, Status} from "../common/types.js" */
import { byId, h } from "../common/dom.js";
import { dotted } from "../common/format.js";
import { notice } from "../common/notice.js";
import { readPairing, writePairing } from "../link/pairings.js";

/**
 * @param {{status?: Status, error?: Failure}} state
 * @param {() => unknown} onRepaired Called when the reader changes the pairing.
 */
export async function showHelperState({ status, error }, onRepaired) {
  const [current, offered] = await Promise.all([readPairing("current"), readPairing("offered")]);
  const badge = byId("state", HTMLElement);
  badge.className = status ? "connected" : "";
  badge.textContent = status ? "Connected to the helper" : "Not connected";
  for (const section of document.querySelectorAll("[data-needs-helper]"))
    section.toggleAttribute("hidden", !status);
  fill("trouble", error?.message, () => (error ? [notice(error)] : []));
  fill("offer", offered && `${offered.port} ${offered.token}`, () =>
    offered ? offer(offered, onRepaired) : [],
  );

  byId("helper", HTMLElement).hidden = !current;
  const facts = [`Paired at 127.0.0.1:${current?.port}`, status && `version ${status.version}`];
  byId("helper-facts", HTMLElement).replaceChildren(
    dotted(facts),
    h("br"),
    status ? `Data folder: ${status.home}` : "",
  );
  byId("unpair", HTMLButtonElement).onclick = async () => {
    await writePairing("current", undefined);
    onRepaired();
  };
}

/** @type {Map<string, string | undefined>} */
const shown = new Map();

/**
 * Redraw a panel only when its subject changes, so that retries do not repeat an alert or drop the focus.
 * @param {string} id
 * @param {string | undefined} subject Undefined hides the panel.
 * @param {() => Node[]} draw
 */
function fill(id, subject, draw) {
  if (shown.get(id) === subject) return;
  shown.set(id, subject);
  const panel = byId(id, HTMLElement);
  panel.hidden = subject === undefined;
  panel.replaceChildren(...draw());
}

/**
 * @param {Pairing} pairing The one that is described is the one that a click accepts.
 * @param {() => unknown} onRepaired
 */
function offer(pairing, onRepaired) {
  /** @param {boolean} accepts */
  const answer = (accepts) => async (/** @type {Event} */ event) => {
    if (!event.isTrusted) return;
    if (accepts) await writePairing("current", pairing);
    await writePairing("offered", undefined);
    onRepaired();
  };
  const warning = "It would receive the words that you point at. Switch only if you started it yourself.";
  return [
    h(
      "div",
      {},
      h("h2", {}, `Switch to the helper on port ${pairing.port}?`),
      h("p", { className: "hint" }, warning),
    ),
    h(
      "div",
      { className: "row" },
      h("button", { type: "button", className: "plain", onclick: answer(false) }, "Keep the old one"),
      h("button", { type: "button", className: "button primary", onclick: answer(true) }, "Switch"),
    ),
  ];
}
