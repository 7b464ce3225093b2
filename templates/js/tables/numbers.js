import { SITE, UserError } from "../site.js";

export const MISSING = new Set([
  "",
  "na",
  "n/a",
  "#n/a",
  "<na>",
  "nan",
  "null",
  "none",
  "?",
  "-",
  "–",
  "—",
  ".",
]);

/** @param {string} cell */
const tidy = (cell) =>
  cell
    .trim()
    .replace(/[−–]/g, "-")
    .replace(/[\u00a0\u202f’']/g, " ");

/** @param {string} decimal @param {string} thousands */
function spelling(decimal, thousands) {
  const whole = `(\\d+|[1-9]\\d{0,2}([${thousands} ]\\d{3})+)`;
  return new RegExp(`^[-+]?(${whole}([${decimal}]\\d*)?|[${decimal}]\\d+)(e[-+]?\\d+)?$`, "i");
}

/** @type {Record<string, RegExp>} */
const SPELLINGS = { ".": spelling(".", ","), ",": spelling(",", ".") };

/** @param {string} cell */
export const isNumber = (cell) => Object.values(SPELLINGS).some((form) => form.test(tidy(cell)));

/**
 * @param {string[]} names @param {string[][]} columns @param {number[]} lines
 * @param {string} delimiter
 */
export function readNumbers(names, columns, lines, delimiter) {
  const cells = columns.flat();
  const texts = cells.map(tidy);
  /** @param {number} index @param {string} fault */
  const complain = (index, fault) => {
    const name = names[Math.floor(index / lines.length)];
    return new UserError(
      `Line ${lines[index % lines.length]}: “${cells[index]}” in “${name}” ${fault}`,
    );
  };
  /** @param {string} mark */
  const misfit = (mark) => {
    const index = texts.findIndex((text) => !SPELLINGS[mark].test(text));
    return index < 0 ? cells.length : index;
  };
  const [usual, other] = delimiter === ";" ? ",." : ".,";
  const mark = misfit(other) > misfit(usual) ? other : usual;
  const bad = misfit(mark);
  if (bad < cells.length) {
    throw complain(
      bad,
      isNumber(cells[bad]) ? "has another decimal mark than the rest." : "is not a finite number.",
    );
  }
  const unclear = texts.findIndex((text) => text.includes(other));
  if (mark === usual && misfit(other) === cells.length && unclear >= 0) {
    throw complain(
      unclear,
      "can be read two ways. Drop the thousands marks, or give one value a fourth decimal.",
    );
  }
  const thousands = mark === "." ? /[ ,]/g : /[ .]/g;
  const values = texts.map((text) => Number(text.replace(thousands, "").replace(mark, ".")) + 0);
  const extreme = values.findIndex((value) => !isWithinLimits(value));
  if (extreme >= 0) throw complain(extreme, "is too large or too small. Change its units.");
  return lines.map((_, row) => [values[row], values[lines.length + row]]);
}

/** @param {number} value */
export const isWithinLimits = (value) =>
  value === 0 ||
  (Math.abs(value) >= SITE.limits.SMALLEST_VALUE && Math.abs(value) <= SITE.limits.LARGEST_VALUE);
