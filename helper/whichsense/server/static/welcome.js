/**
 * The helper's page. The extension, once loaded, reports through `data-pairing`, which the styles follow.
 * @import {Call, Listing, Status} from "/extension/common/types.js"
 */
import { byId, h } from "/extension/common/dom.js";
import { send } from "/extension/common/http.js";
import { notice } from "/extension/common/notice.js";
import { toFailure } from "/extension/common/problem.js";
import { Consent } from "/extension/learning/consent.js";
import { Additions } from "/extension/pages/additions.js";

/** @type {Call} */
const call = (method, path, options) => {
  const token = new URLSearchParams(location.hash.slice(1)).get("token") ?? "";
  return send({ port: Number(location.port || 80), token }, method, path, options);
};
const additions = new Additions(call, refresh);
const consent = new Consent(call);

async function refresh() {
  const trouble = byId("trouble", HTMLElement);
  try {
    /** @type {Status} */
    const { extension } = await call("GET", "/v1/status");
    byId("chrome-folder", HTMLElement).textContent = extension.chrome;
    byId("firefox-folder", HTMLElement).textContent = extension.firefox;

    /** @type {Listing} */
    const { installed, available } = await call("GET", "/v1/dictionaries");
    const titles = new Intl.ListFormat("en").format(installed.map(({ title }) => title));
    byId("installed", HTMLElement).textContent = `You have ${titles}. Add your own files in the options.`;
    byId("more", HTMLElement).hidden = false;
    additions.offer(available);
    await Promise.all([additions.resume(), consent.refresh()]);
    byId("learning", HTMLElement).hidden = false;
    trouble.hidden = true;
  } catch (error) {
    trouble.replaceChildren(notice(toFailure(error)));
    trouble.hidden = false;
  }
}

// A page may not link to the browser's own addresses, so the reader has to paste them.
for (const text of document.querySelectorAll(".copyable")) {
  const button = h("button", { type: "button", className: "button" }, "Copy");
  button.onclick = async () => {
    await navigator.clipboard.writeText(text.textContent);
    button.textContent = "Copied";
  };
  button.onblur = () => (button.textContent = "Copy");
  const line = h("div", { className: "row copy-line" });
  text.replaceWith(line);
  line.append(text, button);
}

byId(navigator.userAgent.includes("Firefox") ? "firefox" : "chrome", HTMLDetailsElement).open = true;
byId("more", HTMLElement).append(additions.element);
byId("learning", HTMLElement).append(consent.element);
addEventListener("hashchange", refresh);
await refresh();
