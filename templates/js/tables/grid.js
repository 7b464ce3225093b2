import { range } from "../learning/points.js";
import { isDigits, squeezed, unguarded, unquoted } from "./cells.js";
import { complaint } from "./complaints.js";
import { plainTable } from "./dialects.js";
import { findHeader } from "./header.js";
import { split } from "./rows.js";

/** @param {string} given @param {string | null} label @returns {Grid} */
export function readGrid(given, label = null) {
  if (given.includes("\0")) throw complaint("tables.not_text");
  const [text, delimiter] = plainTable(given);
  const all = split(text, delimiter);
  const { names, start, notes = [] } = findHeader(all.rows, all.lines, label);
  const [rows, lines] = [all.rows.slice(start), all.lines.slice(start)];
  if (!rows.length) throw complaint("tables.no_rows");
  const width = (names ?? rows[0]).length;
  if (names && hasRowNames(rows, width, delimiter, text)) rows.forEach((row) => row.shift());
  const long = rows.findIndex((row) => row.slice(width).join("").trim());
  if (long >= 0) {
    const [line, cells] = [String(lines[long]), rows[long].length];
    throw complaint("tables.long_row", { line, cells, width, delimiter });
  }
  /** @type {string[]} */
  const kept = [];
  const columns = [];
  for (const place of range(width)) {
    const name = unquoted(squeezed(names?.[place] ?? ""));
    const column = rows.map((row) => unquoted((row[place] ?? "").trim()));
    const isRowNumbers = names && !place && !name && column.every(isDigits);
    if ((name || column.some(Boolean)) && !isRowNumbers) {
      kept.push(unguarded(name) || `column ${place + 1}`);
      columns.push(column);
    }
  }
  const toldApart = kept.map((name, i) =>
    kept.indexOf(name) < kept.lastIndexOf(name) ? `${name} (${i + 1})` : name,
  );
  return { names: toldApart, columns, lines, delimiter, notes };
}

/** @param {string[][]} rows @param {number} width @param {string} delimiter @param {string} text */
function hasRowNames(rows, width, delimiter, text) {
  const firsts = rows.map((row) => row[0]);
  return (
    rows.every((row) => row.length === width + 1 && row[width].trim()) &&
    new Set(firsts).size === rows.length &&
    ((delimiter !== "," && firsts.every(isDigits)) || text.split('\n"').length > rows.length)
  );
}
