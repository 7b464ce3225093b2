// Points as a CSV file that reads back the same, and that a spreadsheet will not run.
import { isNumber } from "./cells.js";

/** @param {string} text */
const guarded = (text) => (/^[-+=@]/.test(text) && !isNumber(text) ? `'${text}` : text);

/** @param {string[]} cells */
export const csvRow = (cells) =>
  cells
    .map((cell) => (/[",;\t|\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell))
    .join(",");

/** The cells of one row, as `csvRow` or a person writes it. @param {string} row */
export const cellsOf = (row) =>
  [...`,${row}`.matchAll(/, *(?:"((?:[^"]|"")*)")?([^,]*)/g)].map(
    ([, quoted = "", rest]) => quoted.replaceAll('""', '"') + rest,
  );

/** @param {Points} points */
export function asCsv({ values, labels, columns, classes, labelColumn }) {
  const header = [...columns, labelColumn].map(guarded);
  const rows = values.map((row, i) => [
    ...row.map(String),
    guarded(classes[labels[i] > 0 ? 1 : 0]),
  ]);
  return [header, ...rows].map((row) => `${csvRow(row)}\n`).join("");
}
