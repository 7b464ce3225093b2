import { range } from "../learning/points.js";
import { SITE } from "../site.js";
import { chooseClasses, keyOf } from "./classes.js";
import { chooseColumns } from "./columns.js";
import { complaint } from "./complaints.js";
import { readGrid } from "./grid.js";
import { MISSING, readNumbers } from "./numbers.js";

/** @param {string} text @param {RunOptions} options @returns {{points: Points, leftOut: number}} */
export function readTable(text, options) {
  if (text.includes("\0")) throw complaint("tables.not_text");
  const grid = readGrid(text, options.label);
  const { used, label } = chooseColumns(grid, options.columns, options.label);
  /** @param {number} row */
  const present = (row) =>
    used.map((place) => !MISSING.has(grid.columns[place][row].toLowerCase()));
  // A footnote in the label's column is not a third class.
  const named = grid.columns[label].map((cell, row) =>
    options.classes || present(row).includes(true) ? cell : "",
  );
  const [first, ...below] = named.map(keyOf);
  const others = new Set(below.filter((key) => !MISSING.has(String(key))));
  if (
    !options.classes &&
    grid.names[label].startsWith("column ") &&
    others.size === 2 &&
    !others.has(first) &&
    !MISSING.has(String(first))
  )
    throw complaint("tables.classes.lone", { line: String(grid.lines[0]), name: named[0] });
  const { names: classes, signs } = chooseClasses(grid.names[label], named, options.classes);
  const wanted = range(signs.length).filter((row) => signs[row] !== null);
  const rows = wanted.filter((row) => signs[row] && !present(row).includes(false));
  if (rows.length > SITE.limits.POINTS) {
    throw complaint("tables.too_many_rows", { rows: rows.length, limit: SITE.limits.POINTS });
  }
  const labels = rows.map((row) => Number(signs[row]));
  const absent = [-1, 1].findIndex((sign) => !labels.includes(sign));
  if (absent >= 0) throw complaint("tables.classes.all_missing", { name: classes[absent] });
  const columns = used.map((place) => grid.names[place]);
  const cells = used.map((place) => rows.map((row) => grid.columns[place][row]));
  const values = readNumbers(
    columns,
    cells,
    rows.map((row) => grid.lines[row]),
    grid.delimiter,
  );
  const points = { values, labels, columns, classes, labelColumn: grid.names[label] };
  return { points, leftOut: wanted.length - rows.length };
}

/**
 * A browser has no detector of encodings, so this tries the three that spreadsheets write.
 * @param {Uint8Array} bytes
 */
export function decode(bytes) {
  if (bytes[0] + bytes[1] === 0xff + 0xfe) {
    return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-16be").decode(bytes);
  }
  const text = new TextDecoder().decode(bytes);
  return text.includes("\ufffd") ? new TextDecoder("windows-1252").decode(bytes) : text;
}
