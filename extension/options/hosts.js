/**
 * The host names in what the reader typed, which may be whole addresses.
 * @param {string} text
 */
export function hostsIn(text) {
  const entries = text.split(/[\s,;]+/).filter(Boolean);
  return entries.map(
    (entry) => URL.parse(entry.includes("://") ? entry : `http://${entry}`)?.hostname ?? entry,
  );
}
