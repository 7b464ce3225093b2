import { SITE } from "../site.js";
import { complaint } from "./complaints.js";

export const MISSING = new Set(SITE.reading.missing);

/** @param {string} cell */
const tidy = (cell) =>
  cell
    .trim()
    .replace(/[−–]/g, "-")
    .replace(/[\u00a0\u202f’']/g, " ");

const SPELLINGS = Object.fromEntries(
  Object.entries(SITE.reading.spellings).map(([mark, form]) => [mark, new RegExp(`^${form}$`)]),
);

/** @param {string} cell */
export const isNumber = (cell) => Object.values(SPELLINGS).some((form) => form.test(tidy(cell)));

/**
 * @param {string[]} names @param {string[][]} columns @param {number[]} lines
 * @param {string} delimiter
 */
export function readNumbers(names, columns, lines, delimiter) {
  const cells = columns.flat();
  const texts = cells.map(tidy);
  /** @param {number} index @param {string} key */
  const complain = (index, key, blanks = {}) =>
    complaint(key, {
      line: String(lines[index % lines.length]),
      cell: cells[index],
      column: names[Math.floor(index / lines.length)],
      ...blanks,
    });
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
      isNumber(cells[bad]) ? "tables.cell.other_mark" : "tables.cell.not_a_number",
    );
  }
  const unclear = texts.findIndex((text) => text.includes(other));
  if (mark === usual && misfit(other) === cells.length && unclear >= 0) {
    throw complain(unclear, "tables.cell.two_ways", { mark: other });
  }
  const thousands = mark === "." ? /[ ,]/g : /[ .]/g;
  const values = texts.map((text) => Number(text.replace(thousands, "").replace(mark, ".")) + 0);
  const extreme = values.findIndex((value) => !isWithinLimits(value));
  if (extreme >= 0)
    throw complain(extreme, "tables.cell.extreme", {
      smallest: SITE.limits.SMALLEST_VALUE,
      largest: SITE.limits.LARGEST_VALUE,
    });
  return lines.map((_, row) => [values[row], values[lines.length + row]]);
}

/** @param {number} value */
export const isWithinLimits = (value) =>
  value === 0 ||
  (Math.abs(value) >= SITE.limits.SMALLEST_VALUE && Math.abs(value) <= SITE.limits.LARGEST_VALUE);
