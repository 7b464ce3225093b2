/**
 * Whole numbers in full; others to a few digits.
 * @param {number} value
 */
export function number(value, digits = 3) {
  const size = Math.abs(value);
  let text;
  if (value && (size < 1e-4 || size >= 1e9)) {
    text = value.toExponential(digits - 1).replace(/\.?0*e\+?/, "e");
  } else {
    const kept = size >= 10 ** digits ? Math.round(size) : Number(size.toPrecision(digits));
    const [whole, decimals] = String(kept).split(".");
    text = (value < 0 ? "-" : "") + whole.replace(/\B(?=(...)+$)/g, ",");
    text += decimals ? `.${decimals}` : "";
  }
  return text.replaceAll("-", "−");
}

/** @param {Vector} vector */
export const tuple = (vector, digits = 3) =>
  `(${vector.map((value) => number(value, digits).replaceAll(",", "")).join(", ")})`;

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  const plural = noun.endsWith("s") ? "es" : "s";
  return `${number(count)} ${noun}${count === 1 ? "" : plural}`;
}

/** @param {string[]} names */
export const listing = (names) =>
  names
    .slice(0, 12)
    .map((name) => `“${name}”`)
    .join(", ") + (names.length > 12 ? "…" : "");
