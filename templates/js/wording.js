// The page's side of site_builder/words: the same sentences, and numbers spelled the same way.
import { SITE } from "./site.js";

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

/** A point or a vector, as (1, −2.5). @param {Vector} vector */
export const tuple = (vector, digits = 3) =>
  `(${vector.map((value) => number(value, digits, false)).join(numberMark("separator"))})`;

/** @param {string[]} names */
export const listing = (names) =>
  names
    .slice(0, 12)
    .map((name) => `“${name}”`)
    .join(", ") + (names.length > 12 ? "…" : "");
