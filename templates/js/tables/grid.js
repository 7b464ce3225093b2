import { range, total } from "../learning/points.js";
import { SITE } from "../site.js";
import { complaint } from "./complaints.js";
import { MISSING, isNumber } from "./numbers.js";

const SAMPLE = SITE.reading.sample;

/** @param {string} text @param {string | null} label @returns {Grid} */
export function readGrid(text, label) {
  text = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const declared = /^"?sep=(.)"?[^\w\n]*(?=\n)/i.exec(text);
  if (declared) text = text.slice(declared[0].length);
  const delimiter = declared?.[1] ?? likeliestDelimiter(text);
  const all = split(text, delimiter);
  const sample = all.rows.slice(0, SAMPLE);
  let header = headerRow(sample, all.lines);
  const naming = all.rows.filter((row) => label !== null && row.includes(label));
  if (header < 0 && naming.length === 1 && naming[0] === all.rows[0]) header = 0;
  const first = header < 0 ? firstDataRow(sample) : header + 1;
  const [names, rows, lines] = [all.rows[header], all.rows.slice(first), all.lines.slice(first)];
  if (!rows.length) throw complaint("tables.no_rows");
  const width = (names ?? rows[0]).length;
  const long = rows.findIndex((row) => row.slice(width).join("").trim());
  if (long >= 0) {
    throw complaint("tables.long_row", {
      line: String(lines[long]),
      cells: rows[long].length,
      width,
      delimiter,
    });
  }
  /** @type {Grid} */
  const grid = { names: [], columns: [], lines, delimiter };
  for (const place of range(width)) {
    const name = squeezed(names?.[place] ?? "");
    const column = rows.map((row) => (row[place] ?? "").trim());
    const isRowNumbers = names && !place && !name && column.every((cell) => /^\d+$/.test(cell));
    if ((name || column.some(Boolean)) && !isRowNumbers) {
      grid.names.push(unguarded(name) || `column ${place + 1}`);
      grid.columns.push(column);
    }
  }
  return grid;
}

/**
 * The rows that hold anything, and their lines.
 * @param {string} text @param {string} delimiter
 */
export function split(text, delimiter) {
  const mark = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const cell = new RegExp(` *(?:"([^"]*(?:""[^"]*)*)("?))?([^${mark}\\n]*)(${mark}|\\n|$)`, "y");
  const oddQuote = text.split('"').length % 2 === 0;
  /** @type {string[][]} */
  const rows = [];
  const lines = [];
  /** @type {string[]} */
  let comment = [];
  for (let line = 1, row = []; cell.lastIndex < text.length || row.length;) {
    const [, quoted = "", , rest, end] = /** @type {RegExpExecArray} */ (cell.exec(text));
    if (oddQuote && quoted.slice(0, -1).includes("\n")) {
      throw complaint("tables.open_quote", { line: String(line) });
    }
    row.push(quoted.replaceAll('""', '"') + rest);
    if (end === delimiter) continue;
    const joined = row.join("");
    if (joined.startsWith("# ")) comment = row;
    else if (joined.trim()) {
      const names = comment.length === row.length && !comment.some(isNumber);
      if (!rows.length && names && row.filter(isNumber).length > 1) {
        rows.push(comment);
        lines.push(line - 1);
      }
      rows.push(row);
      lines.push(line);
    }
    line += joined.split("\n").length;
    row = [];
  }
  return { rows, lines };
}

/** @param {string} text */
function likeliestDelimiter(text) {
  const sample = text
    .split("\n", SAMPLE)
    .map((line) => line.replace(/"[^"]*"/g, (cell) => (/\d/.test(cell) ? "0" : "q")));
  /** @param {string} mark */
  const score = (mark) =>
    total(
      sample.map((line) => (/\d/.test(line) ? Math.min(line.split(mark).length - 1, 2) ** 3 : 0)),
    );
  const best = [...SITE.reading.delimiters.slice(0, -1)].reduce((a, b) =>
    score(b) > score(a) ? b : a,
  );
  return 8 * score(best) >= score(" ") ? best : " ";
}

/** @param {string[][]} rows */
function firstDataRow(rows) {
  const full = rows.findIndex((row) => row.filter(isNumber).length > 1 && filled(row) > 2);
  const some = rows.findIndex((row) => row.some(isNumber));
  return full >= 0 ? full : some >= 0 ? some : rows.length;
}

/** @param {string[][]} rows @param {number[]} lines */
function headerRow(rows, lines) {
  const worded = range(firstDataRow(rows)).filter(
    (i) => filled(rows[i]) > 1 && !rows[i].some(isNumber),
  );
  /** @param {number} i */
  const rank = (i) =>
    2 * filled(rows[i]) + Number(i + 1 < rows.length && lines[i + 1] === lines[i] + 1);
  return worded.sort((a, b) => rank(b) - rank(a))[0] ?? -1;
}

/** @param {string[]} row */
const filled = (row) => row.filter((cell) => !MISSING.has(cell.trim().toLowerCase())).length;

/** @param {string} text */
const squeezed = (text) => text.trim().replace(/\s+/g, " ");

/** @param {string} text */
export const loose = (text) => squeezed(text).normalize("NFC").toLowerCase();

/** @param {string} cell */
export const unguarded = (cell) => cell.replace(/^'(?=[-+=@])/, "");
