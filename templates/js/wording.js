// The page's side of site_builder/words: the same sentences, and numbers spelled the same way.
import { SITE, UserError } from "./site.js";

/**
 * A sentence of the catalogue. A blank named `count` chooses its form.
 * @param {string} key @param {Record<string, string | number>} blanks
 */
export function say(key, blanks = {}) {
  const sentence =
    SITE.words[key] ?? SITE.words[`${key}.${formFor(blanks.count)}`] ?? SITE.words[`${key}.other`];
  return sentence.replace(/\{(\w+)\}/g, (_, name) => {
    const value = blanks[name];
    return typeof value === "string" ? value : number(value);
  });
}

/** A reader's mistake, in a sentence of the catalogue. @param {string} key @param {Record<string, string | number>} blanks @param {object} [cause] */
export const complaint = (key, blanks = {}, cause) => new UserError(say(key, blanks), { cause });

/** One of the page's own formulas, in the site's notation. @param {string} formula */
export const noted = (formula) =>
  formula.replace(/\b[xypt]\b/g, (letter) => say(`common.letter.${letter}`));

/** @type {Intl.PluralRules | undefined} */
let plurals;

/** @param {unknown} count */
function formFor(count) {
  plurals ??= new Intl.PluralRules([document.documentElement.lang.split("-")[0] || "en", "en"]);
  return plurals.select(Number(count));
}

/** @param {string} name */
const numberMark = (name) => SITE.words[`common.number.${name}`];

/**
 * Rounds a tie to the even digit, as Python does. JavaScript would round it up.
 * @param {number} size @param {"toFixed" | "toExponential"} form @param {number} places
 */
function roundedEvenly(size, form, places) {
  const exact = size[form](100);
  const cut = exact.indexOf(".") + 1 + places;
  const down = /^50*(e|$)/.test(exact.slice(cut)) && /[02468]\.?$/.test(exact.slice(0, cut));
  return (down ? size * (1 - Number.EPSILON) : size)[form](places);
}

/**
 * Whole numbers in full; others to a few digits, with a power of ten when extreme.
 * @param {number} value @returns {string}
 */
export function number(value, digits = 3, grouped = true) {
  if (!value || !Number.isFinite(value)) return String(value);
  const [size, sign] = [Math.abs(value), value < 0 ? "−" : ""];
  if (size < 1e-4 || size >= 1e9) {
    const [mantissa, exponent] = roundedEvenly(size, "toExponential", digits - 1).split(/e\+?/);
    const power = exponent.replace(/./g, (sign) => "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"["-0123456789".indexOf(sign)]);
    return `${sign}${number(Number(mantissa), digits)} × 10${power}`;
  }
  const places = Math.max(0, digits - 1 - Math.floor(Math.log10(size)));
  const [whole, rest = ""] = roundedEvenly(size, "toFixed", places).split(".");
  const decimals = rest.replace(/0+$/, "");
  const groups = whole.split(/(?=(?:...)+$)/).join(grouped ? numberMark("thousands") : "");
  return sign + groups + (decimals && numberMark("decimal") + decimals);
}

/** Digits. A number with no more could have been typed, or worked out by hand. */
const SHORT = 7;

/** Whether it is printed whole. The error of a float's last bits does not count. @param {number} value */
const isShort = (value) =>
  (Math.abs(value) < 1e9 && value % 1 === 0) ||
  Math.abs(Number(value.toPrecision(SHORT)) - value) <= 1e-13 * Math.abs(value);

/** For numbers that are read together. Short ones are whole; the rest share their decimals. @param {number[]} values */
export function spelling(values) {
  const decimals = Math.max(
    2,
    2 - Math.floor(Math.log10(Math.max(0, ...values.map(Math.abs)) || 1)),
  );
  return (/** @type {number} */ value) => {
    const size = Math.abs(value);
    if (isShort(value)) return number(value, SHORT, false);
    if (size * 10 ** Math.min(decimals, 300) < 1) return number(value, 1); // It keeps its sign, and is not zero.
    if (size < 1e-4 || size >= 1e9) return number(value);
    return (
      (value < 0 ? "−" : "") +
      roundedEvenly(size, "toFixed", decimals).replace(".", numberMark("decimal"))
    );
  };
}

/** The sign to write before these, which marks them if any is rounded. @param {number[]} values */
export const equals = (...values) => (values.every(isShort) ? "=" : "≈");

/** A point or a vector, as (1, −2.5). @param {Vector} vector */
export const tuple = (vector, spelled = spelling(vector)) =>
  `(${vector.map(spelled).join(numberMark("separator"))})`;

/** @param {string[]} names */
export const listing = (names) =>
  names
    .slice(0, 12)
    .map((name) => `“${name}”`)
    .join(", ") + (names.length > 12 ? "…" : "");
