// Which row names the columns, and where the data starts.
import { range } from "../learning/points.js";
import { say } from "../wording.js";
import { MISSING, RULES, isFilled, isLabelName } from "./cells.js";
import { isNumber } from "./numbers.js";

/** @typedef {{names?: string[], start: number, notes?: string[]}} Header */

/** @param {string[][]} rows @param {number[]} lines @param {string | null} label @returns {Header} */
export function findHeader(rows, lines, label) {
  const [count, width, ...classes] = rows[0] ?? [];
  const sizes = count === String(rows.length - 1) && width === String(rows[1]?.length - 1);
  if (sizes && classes.length > 1 && !classes.some(isNumber)) return { start: 1 };
  const data = firstDataRow(rows.slice(0, RULES.sample));
  const worded = range(data).filter((i) => filledIn(rows[i]) > 1 && !rows[i].some(isNumber));
  /** @param {number} i */
  const rank = (i) => 2 * filledIn(rows[i]) + Number(lines[i + 1] === lines[i] + 1);
  const [header] = worded.sort((a, b) => rank(b) - rank(a));
  if (worded.length) return { names: rows[header], start: header + 1 };
  return headerWithNumbers(rows, String(lines[0]), data, label);
}

/**
 * @param {string[][]} rows @param {string} line @param {number} data @param {string | null} label
 * @returns {Header}
 */
function headerWithNumbers(rows, line, data, label) {
  /** The different cells below a row. @param {number} i @param {number} place */
  const below = (i, place) =>
    [...new Set(rows.slice(i + 1).map((row) => row[place] ?? ""))].filter((c) => !MISSING.has(c));
  for (const [i, names] of rows.slice(0, data + 1).entries()) {
    for (const [place, cell] of names.entries()) {
      const others =
        (cell === label || isLabelName(cell)) && filledIn(names) > 2 && below(i, place);
      if (others && others.length > 1 && !others.includes(cell)) return { names, start: i + 1 };
    }
  }
  const [names] = rows;
  if (!names || data) return { start: data };
  const numbers = names.filter(isNumber);
  if (numbers.length > 1 && numbers.every((cell, i) => cell === String(i))) {
    if (!names[0] || numbers.length > 4) return { names, start: 1 };
    const last = below(0, names.length - 1);
    const few = last.length > 1 && last.length <= Math.min(10, (rows.length - 1) / 2);
    if (few && !last.includes(names[names.length - 1]))
      return { names, start: 1, notes: [say("tables.note.as_header", { line })] };
  }
  const odd = names[0] === "0" && names[1] === "1" && below(0, 1).every((c) => c.includes("."));
  return { start: 0, notes: odd ? [say("tables.note.as_point", { line })] : [] };
}

/** @param {string[][]} rows */
function firstDataRow(rows) {
  const full = rows.findIndex((row) => row.filter(isNumber).length > 1 && filledIn(row) > 2);
  const some = rows.findIndex((row) => row.some(isNumber));
  return full >= 0 ? full : some >= 0 ? some : Math.min(rows.length, 1);
}

/** @param {string[]} row */
const filledIn = (row) => row.filter(isFilled).length;
