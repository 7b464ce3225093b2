// The spellings of a name, a label or a gap that all mean the same.
import { SITE } from "../site.js";

/** @typedef {string | number} Key */

export const RULES = SITE.reading;
export const MISSING = new Set(RULES.missing);

/** @param {string} pattern */
export const wholly = (pattern) => new RegExp(`^(?:${pattern})$`);
const NUMERIC_LABEL = wholly(RULES.numericLabel);

/** @param {string} cell */
export const isFilled = (cell) => !MISSING.has(cell.trim().toLowerCase());

/** @param {string} text */
export const squeezed = (text) => text.trim().replace(/\s+/g, " ");

/** @param {string} text */
export const loose = (text) => squeezed(text).normalize("NFC").toLowerCase();

/** @param {string} cell */
export const unquoted = (cell) => cell.replace(/^b?'(.*)'$/, "$1");

/** @param {string} cell */
export const unguarded = (cell) => cell.replace(/^'(?=[-+=@])/, "");

/** @param {string} cell @returns {Key} */
export function keyOf(cell) {
  const text = loose(unguarded(unquoted(cell))).replaceAll("−", "-");
  return NUMERIC_LABEL.test(text) ? Number(text.replace(",", ".")) : text;
}

/** @param {string} name */
export const isLabelName = (name) => wholly(RULES.labelName).test(loose(name));

/** @param {string} cell */
export const isDigits = (cell) => /^\d+$/.test(cell);

/** @param {number} value */
export const fitsLimits = (value) =>
  value === 0 ||
  (Math.abs(value) >= SITE.limits.SMALLEST_VALUE && Math.abs(value) <= SITE.limits.LARGEST_VALUE);
