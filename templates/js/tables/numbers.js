import { SITE } from "../site.js";
import { RULES, wholly } from "./cells.js";
import { complaint } from "./complaints.js";

/** @param {string} cell */
const tidy = (cell) =>
  cell
    .trim()
    .replace(/[−–]/g, "-")
    .replace(/[\u00a0\u202f’']/g, " ");

/** @type {Record<string, RegExp>} */
const SPELLINGS = { ".": wholly(RULES.spellings["."]), ",": wholly(RULES.spellings[","]) };
const UNIT = new RegExp(`[${RULES.money}%]`, "g");

/** @param {string} cell */
export const isNumber = (cell) => Object.values(SPELLINGS).some((form) => form.test(tidy(cell)));

/**
 * The numbers of some columns, in some rows: a row to a point.
 * @param {Grid} grid @param {number[]} places @param {number[]} rows
 */
export function readNumbers({ names, columns, lines, delimiter }, places, rows) {
  const byColumn = places.map((place) => rows.map((row) => columns[place][row]));
  const cells = byColumn.flat();
  const texts = cells.map(tidy);
  /** Complains of a cell, if there is one. @param {number} index @param {string} key */
  const refuse = (index, key, blanks = {}) => {
    if (!cells[index]) return;
    const line = String(lines[rows[index % rows.length]]);
    const column = names[places[Math.floor(index / rows.length)]];
    throw complaint(key, { line, cell: cells[index], column, ...blanks });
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
    if (new RegExp(`[${signs}].+,`).test(texts.join("\n"))) mark = ".";
    else {
      const unclear = texts.findIndex((text) => text.includes(other));
      refuse(unclear, "tables.cell.two_ways", { mark: other });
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
  const dropped = new RegExp(`[^-+\\de${mark}]`, "gi");
  const values = texts.map((text) => Number(text.replace(dropped, "").replace(mark, ".")) + 0);
  const { SMALLEST_VALUE: smallest, LARGEST_VALUE: largest } = SITE.limits;
  const extreme = values.findIndex((value) => !isWithinLimits(value));
  refuse(extreme, "tables.cell.extreme", { smallest, largest });
  return rows.map((_, row) => places.map((_, i) => values[i * rows.length + row]));
}

/** @param {number} value */
export const isWithinLimits = (value) =>
  value === 0 ||
  (Math.abs(value) >= SITE.limits.SMALLEST_VALUE && Math.abs(value) <= SITE.limits.LARGEST_VALUE);
