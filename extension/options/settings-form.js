/**
 * Each named control of the page edits the setting of that name.
 * @import {Settings} from "../common/settings.js"
 */
import { byId, h } from "../common/dom.js";
import { DEFAULTS, changeSettings, switchSite, watchSettings } from "../common/settings.js";

export async function editSettings() {
  const names = /** @type {(keyof Settings)[]} */ (Object.keys(DEFAULTS));
  const controls = names.flatMap((name) => {
    const control = document.querySelector(`[name=${name}]`);
    return control instanceof HTMLInputElement || control instanceof HTMLSelectElement
      ? { name, control }
      : [];
  });

  for (const { name, control } of controls) {
    control.onchange = () => {
      const chosen = typeof DEFAULTS[name] === "number" ? Number(control.value) : control.value;
      const value = control instanceof HTMLInputElement ? control.checked : chosen;
      return changeSettings(() => ({ [name]: value }));
    };
  }
  await watchSettings((settings) => {
    for (const { name, control } of controls) {
      if (control instanceof HTMLInputElement) control.checked = Boolean(settings[name]);
      else control.value = String(settings[name]);
    }
    byId("rest-delay", HTMLSelectElement).disabled = !settings.rest;
    byId("off-sites", HTMLElement).replaceChildren(...settings.offSites.map(offSite));
  });

  byId("change-shortcut", HTMLElement).onclick = openShortcutSettings;
  document.addEventListener("visibilitychange", showShortcut);
  await showShortcut();
}

/** @param {string} site */
function offSite(site) {
  const button = h(
    "button",
    { type: "button", className: "plain", onclick: () => switchSite(site, true) },
    "Switch on",
  );
  button.ariaLabel = `Switch on for ${site}`;
  return h("li", { className: "row" }, `Off on ${site}`, button);
}

async function showShortcut() {
  const commands = await chrome.commands.getAll();
  byId("shortcut", HTMLElement).textContent =
    commands.find(({ name }) => name === "look-up")?.shortcut || "not set";
}

/** Firefox has a function for it, and Chrome an address. */
function openShortcutSettings() {
  const commands = /** @type {{openShortcutSettings?(): Promise<void>}} */ (chrome.commands);
  return commands.openShortcutSettings
    ? commands.openShortcutSettings()
    : chrome.tabs.create({ url: "chrome://extensions/shortcuts" });
}
