// What a cell says: a name, a gap or a number, in all the ways that people spell them.
import { SITE, fitsLimits } from "../site.js";
import { complaint } from "../wording.js";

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
export const loose = (text) => squeezed(text).normalize("NFKC").toLowerCase();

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

/** @param {string} cell */
const tidy = (cell) =>
  cell
    .trim()
    .replace(/[−–]/g, "-")
    .replace(/[＋-９]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[\u00a0\u202f’']/g, " ");

/** @type {Record<string, RegExp>} */
const SPELLINGS = { ".": wholly(RULES.spellings["."]), ",": wholly(RULES.spellings[","]) };
const UNIT = new RegExp(`[${RULES.money}%]`, "g");

/** @param {string} cell */
export const isNumber = (cell) => Object.values(SPELLINGS).some((form) => form.test(tidy(cell)));

/** @param {string} text @param {string} decimal */
const amountIn = (text, decimal) =>
  Number(text.replace(decimal === "." ? /[^-+\de.]/gi : /[^-+\de,]/gi, "").replace(",", ".")) + 0;

/**
 * The numbers of some columns, in some rows: a row to a point.
 * @param {Grid} grid @param {{name: string, cells: string[]}[]} columns @param {number[]} rows
 */
export function readNumbers({ lines, delimiter, decimal }, columns, rows) {
  const byColumn = columns.map(({ cells }) => rows.map((row) => cells[row]));
  const cells = byColumn.flat();
  const texts = cells.map(tidy);
  /** Complains of a cell, if there is one. @param {number} index @param {string} key */
  const refuse = (index, key, blanks = {}, cause = {}) => {
    if (!cells[index]) return;
    const line = String(lines[rows[index % rows.length]]);
    const column = columns[Math.floor(index / rows.length)].name;
    throw complaint(key, { line, cell: cells[index], column, ...blanks }, cause);
  };
  /** @param {string} mark */
  const misfit = (mark) => {
    const index = texts.findIndex((text) => !SPELLINGS[mark].test(text));
    return index < 0 ? cells.length : index;
  };
  const [usual, other] = delimiter === ";" ? ",." : ".,";
  const lead = misfit(other) - misfit(usual);
  let mark = lead > 0 ? other : usual;
  const bad = misfit(mark);
  refuse(bad, isNumber(cells[bad] ?? "") ? "tables.cell.other_mark" : "tables.cell.not_a_number");
  if (!lead) {
    const signs = delimiter === ";" ? RULES.money.replace("€", "") : RULES.money;
    const unclear = texts.findIndex((text) => text.includes(other));
    if (new RegExp(`[${signs}].+,`).test(texts.join("\n"))) mark = ".";
    else if (decimal) mark = decimal;
    else if (unclear >= 0) {
      const readings = [...".,"].map((decimal) => ({
        decimal,
        value: amountIn(texts[unclear], decimal),
      }));
      refuse(unclear, "tables.cell.two_ways", { mark: other }, { cell: cells[unclear], readings });
    }
  }
  byColumn.forEach((column, i) => {
    const units = column.map((cell) => cell.match(UNIT)?.join("") ?? "");
    const unit = units.find(Boolean) ?? "";
    const odd = units.findIndex(
      (found, row) => found !== unit && (found || (unit === "%" && column[row] !== "0")),
    );
    if (odd >= 0) refuse(i * rows.length + odd, "tables.cell.other_unit", { unit });
  });
  const values = texts.map((text) => amountIn(text, mark));
  const { SMALLEST_VALUE: smallest, LARGEST_VALUE: largest } = SITE.limits;
  const extreme = values.findIndex((value) => !fitsLimits(value));
  refuse(extreme, "tables.cell.extreme", { smallest, largest });
  return rows.map((_, row) => columns.map((_, i) => values[i * rows.length + row]));
}
