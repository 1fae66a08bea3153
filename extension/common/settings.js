/**
 * @typedef {typeof DEFAULTS} Settings
 */

const VERSION = 1;

export const DEFAULTS = {
  enabled: true,
  offSites: /** @type {string[]} */ ([]),
  rest: true,
  /** In milliseconds. */
  restDelay: 500,
  /** The key that opens the card at once, or "none". */
  modifier: "Shift",
  doubleClick: true,
  selection: false,
  touch: true,
  /** In pixels. */
  textSize: 15,
  spacing: "normal",
  font: "system",
  highContrast: false,
  oneAtATime: false,
};

/** @returns {Promise<Settings>} */
export async function loadSettings() {
  /** @type {{settings?: {version: number, values: Partial<Settings>}}} */
  const { settings } = await chrome.storage.local.get("settings");
  return { ...DEFAULTS, ...(settings?.version === VERSION && settings.values) };
}

/**
 * For the extension's own pages, which share one lock.
 * @param {(settings: Settings) => Partial<Settings>} change
 */
export function changeSettings(change) {
  return navigator.locks.request("settings", async () => {
    const before = await loadSettings();
    const values = { ...before, ...change(before) };
    await chrome.storage.local.set({ settings: { version: VERSION, values } });
  });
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

/**
 * @param {Settings} settings
 * @param {string} site
 */
export function isOnAt({ enabled, offSites }, site) {
  return enabled && !offSites.includes(siteName(site));
}

/**
 * @param {string} site
 * @param {boolean} isOn
 */
export function switchSite(site, isOn) {
  return changeSettings(({ offSites }) => {
    const others = offSites.filter((other) => other !== siteName(site));
    return { offSites: isOn ? others : [...others, siteName(site)] };
  });
}

/** @param {string} host */
export function siteName(host) {
  return host.replace(/^www\./, "");
}
