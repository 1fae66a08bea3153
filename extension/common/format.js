/**
 * @param {number} number
 * @param {string} noun In the singular.
 */
export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} bytes */
export function fileSize(bytes) {
  const [unit, size] = bytes >= 1e9 ? ["GB", 1e9] : bytes >= 1e6 ? ["MB", 1e6] : ["kB", 1e3];
  return `${Math.max(1, bytes / size).toLocaleString("en", { maximumSignificantDigits: 2 })} ${unit}`;
}

/** @param {(string | false | undefined)[]} facts Falsy ones are left out. */
export function dotted(facts) {
  return facts.filter(Boolean).join(" · ");
}
