/**
 * @typedef {object} Settings
 * @property {boolean} rest Whether resting on a word opens the card.
 * @property {number} restDelay In milliseconds.
 * @property {"Shift" | "Alt" | "Control" | "none"} modifier The key that opens it at once.
 */

const VERSION = 1;

/** @type {Settings} */
export const DEFAULTS = { rest: true, restDelay: 500, modifier: "Shift" };

/** @returns {Promise<Settings>} */
export async function loadSettings() {
  /** @type {{settings?: {version: number, values: Partial<Settings>}}} */
  const { settings } = await chrome.storage.local.get("settings");
  return { ...DEFAULTS, ...(settings?.version === VERSION && settings.values) };
}

/** @param {Settings} values */
export function saveSettings(values) {
  return chrome.storage.local.set({ settings: { version: VERSION, values } });
}

/**
 * Call back with the settings now, and after every change.
 * @param {(settings: Settings) => void} apply
 */
export async function watchSettings(apply) {
  const refresh = async () => apply(await loadSettings());
  chrome.storage.local.onChanged.addListener(refresh);
  await refresh();
}
