// The table in a text: its dialect, its rows, its header, and its named columns of cells.
import { range, total } from "../learning/points.js";
import { complaint, say } from "../wording.js";
import {
  RULES,
  isDigits,
  isFilled,
  isLabelName,
  isNumber,
  squeezed,
  unguarded,
  unquoted,
} from "./cells.js";

/**
 * `decimal` is the reader's own word on numbers such as 30,000.
 * @param {string} given @param {string | null} label @param {string} [decimal] @returns {Grid}
 */
export function readGrid(given, label = null, decimal) {
  if (given.includes("\0")) throw complaint("tables.not_text");
  const [text, delimiter] = plainTable(given);
  const all = splitRows(text, delimiter);
  const { names, top, start, notes = [] } = findHeader(all.rows, all.lines, label);
  const [rows, lines] = [all.rows.slice(start), all.lines.slice(start)];
  if (!rows.length) throw complaint("tables.no_rows");
  const width = (names ?? rows[0]).length;
  if (names && hasRowNames(rows, width, delimiter, text)) rows.forEach((row) => row.shift());
  const long = rows.findIndex((row) => row.slice(width).join("").trim());
  if (long >= 0) {
    const [line, cells] = [String(lines[long]), rows[long].length];
    throw complaint("tables.long_row", { line, cells, width, delimiter });
  }
  // A title or a comment that is as wide as the table may have been meant as a row.
  const wide = [...new Map(range(top).map((i) => [all.lines[i], all.rows[i]])), ...all.comments]
    .filter(([, row]) => row.length >= width && filledIn(row) > 1)
    .sort(([a], [b]) => a - b);
  if (wide.length)
    notes.push(say("tables.note.skipped", { count: wide.length, line: String(wide[0][0]) }));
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
  return { names: toldApart, columns, lines, delimiter, decimal, notes };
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

// Dialects

/** Any dialect as delimited text, with every row on its old line; and its delimiter. @param {string} text */
function plainTable(text) {
  text = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  for (const [format, pattern] of Object.entries(RULES.otherFormats)) {
    if (new RegExp(pattern, "iy").test(text.slice(0, RULES.sampleSize).trimStart()))
      throw complaint("tables.other_format", { format });
  }
  const declared = /^"?sep=(.)"?[^\w\n]*(?=\n)/i.exec(text);
  if (declared) return [text.slice(declared[0].length), declared[1]];
  if (/^\s*(%.*\n\s*)*@relation\s/i.test(text)) return [fromArff(text), ","];
  text = text.replace(/^```.*/gm, "");
  text = rewritten(text, RULES.quotedRow, (_, row) => row.replaceAll('""', '"'));
  text = rewritten(text, RULES.bracketedRow, (_, point, label) => {
    const delimiter = [...";, "].find((mark) => point.includes(mark));
    return point + delimiter + label.replace(/[)\], ]+$/, "");
  });
  const ruleLine = new RegExp(RULES.rule, "gm");
  const rule = text.split("\n", RULES.sample).join("\n").match(ruleLine);
  if (rule) text = text.replace(ruleLine, "");
  const lines = sampleOf(text);
  const delimiter = rule?.[0].includes("|") ? "|" : likeliestDelimiter(lines);
  if (delimiter === " " || (delimiter === "\t" && lines.every(hasSpacesThenTab)))
    return [text.replaceAll("\t", " "), " "];
  return [delimiter === "\t" ? withoutPaddingTabs(text) : text, delimiter];
}

/**
 * With its rows of this form made plain, if most rows have it.
 * @param {string} text @param {string} form @param {(...found: string[]) => string} plain
 */
function rewritten(text, form, plain) {
  const [lines, pattern] = [sampleOf(text), new RegExp(form, "gm")];
  const most = 2 * lines.filter((line) => line.match(pattern)).length > lines.length;
  return most ? text.replace(pattern, plain) : text;
}

/** @param {string} text */
function fromArff(text) {
  const [head, data = ""] = text.split(/^ *@data\b.*/im);
  const names = [...head.matchAll(new RegExp(RULES.attribute, "gim"))].map((found) => found[1]);
  const rows = data.replace(/\n *%.*/g, "\n");
  return (
    head.replace(/[^\n]/g, "") +
    names +
    (rows.includes(",") ? rows : rows.replaceAll("\t", ","))
  ).replace(
    /(['"])(\\.|(?!\1)[^\\\n])*\1/g,
    (cell) => `"${cell.slice(1, -1).replace(/\\(.)/g, "$1").replaceAll('"', '""')}"`,
  );
}

/** The first lines that seem to be rows. @param {string} text */
function sampleOf(text) {
  const lines = text
    .slice(0, RULES.sampleSize)
    .split("\n")
    .filter((line) => line.trim());
  const withDigits = lines.filter((line) => /\d/.test(line));
  return (withDigits.length > 1 ? withDigits : lines).slice(0, RULES.sample);
}

/** @param {string[]} lines */
function likeliestDelimiter(lines) {
  const bare = lines.map((line) => line.replace(/"[^"]*"/g, "q"));
  /** @param {string} mark */
  const score = (mark) => total(bare.map((line) => Math.min(line.split(mark).length - 1, 2) ** 3));
  const best = [...RULES.delimiters.trimEnd()].reduce((a, b) => (score(b) > score(a) ? b : a));
  return 8 * score(best) >= score(" ") ? best : " ";
}

/** @param {string} line */
function hasSpacesThenTab(line) {
  const cells = line.trim().split("\t");
  return cells.length < 3 && (line.trim().split(/\s+/).length > 2 || !cells.some(isNumber));
}

/** @param {string} text */
function withoutPaddingTabs(text) {
  /** @param {string} text */
  const isEven = (text) =>
    new Set([1, ...text.split("\n").map((line) => line.trim().split("\t").length)]).size === 2;
  const tight = text.replace(/\t+/g, "\t");
  return isEven(tight) && !isEven(text) ? tight : text;
}

// Rows

/**
 * The rows that hold anything, their lines, and the comments by their lines.
 * @param {string} text @param {string} delimiter
 */
function splitRows(text, delimiter) {
  const mark = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const cell = new RegExp(` *(?:"([^"]*(?:""[^"]*)*)("?))?([^${mark}\\n]*)(${mark}|\\n|$)`, "y");
  const oddQuote = text.split('"').length % 2 === 0;
  /** @type {string[][]} */
  const rows = [];
  const lines = [];
  /** @type {[number, string[]][]} */
  const comments = [];
  const comment = new RegExp(RULES.comment);
  for (let line = 1, row = []; cell.lastIndex < text.length || row.length;) {
    const [, quoted = "", , rest, end] = /** @type {RegExpExecArray} */ (cell.exec(text));
    if (oddQuote && quoted.slice(0, -1).includes("\n"))
      throw complaint("tables.open_quote", { line: String(line) });
    row.push(quoted.replaceAll('""', '"') + rest);
    if (end === delimiter) continue;
    if (delimiter === " " && !row.at(-1)) row.pop();
    const joined = row.join("");
    if (comment.test(row.join(delimiter))) comments.push([line, row]);
    else if (joined.trim()) {
      const [above = 0, remark = []] = comments.at(-1) ?? [];
      const names = !rows.length && headerIn(remark, row);
      if (names) {
        comments.pop();
        rows.push(names);
        lines.push(above);
      }
      rows.push(row);
      lines.push(line);
    }
    line += joined.split("\n").length;
    row = [];
  }
  return { rows, lines, comments };
}

/** @param {string[]} comment @param {string[]} row */
function headerIn(comment, row) {
  if (comment.length === row.length + 1 && comment[0] === "#") comment = comment.slice(1);
  if (comment.length !== row.length || comment.some(isNumber) || !row.some(isNumber)) return null;
  return [comment[0].replace(/^# /, ""), ...comment.slice(1)];
}

/** @param {string[]} row */
const filledIn = (row) => row.filter(isFilled).length;

/** @param {number} place @param {string[][]} rows */
const cellsAt = (place, rows) => [...new Set(rows.map((row) => row[place] ?? ""))].filter(isFilled);

// The header

/**
 * `top` is the first row that is no title, and `start` the first of data.
 * @typedef {{names?: string[], top: number, start: number, notes?: string[]}} Header
 */

/** @param {string[][]} rows @param {number[]} lines @param {string | null} label @returns {Header} */
function findHeader(rows, lines, label) {
  const [count, width, ...classes] = rows[0] ?? [];
  const sizes = count === String(rows.length - 1) && width === String(rows[1]?.length - 1);
  if (sizes && classes.length > 1 && !classes.some(isNumber)) return { top: 0, start: 1 };
  const data = firstDataRow(rows.slice(0, RULES.sample));
  const worded = range(data).filter((i) => !rows[i].some(isNumber));
  const full = worded.filter((i) => filledIn(rows[i]) > 1);
  if (!full.length) return headerWithNumbers(rows, String(lines[0]), data, label);
  const leadsOn = (/** @type {number} */ i) => lines[i + 1] === lines[i] + 1;
  /** @param {number} i */
  const rank = (i) => 2 * new Set(rows[i].filter(isFilled)).size + Number(leadsOn(i));
  let [top] = full.sort((a, b) => rank(b) - rank(a));
  let [names, start] = [rows[top], top + 1];
  /** @param {string[]} row */
  const completes = (row) =>
    row.some((cell, k) => (k || filledIn(row) > 1) && isFilled(cell) && !names[k].trim());
  /** @param {number} i */
  const belongs = (i) =>
    worded.includes(i) &&
    rows[i].length === names.length &&
    (completes(rows[i]) || rows[i].some((cell, k) => cell && cell === names[k]));
  /** @param {string[]} row @param {string[]} fallback */
  const overlaid = (row, fallback) => row.map((name, k) => name.trim() || fallback[k]);
  while (belongs(top - 1) && leadsOn(top - 1)) names = overlaid(names, rows[--top]);
  for (; belongs(start); start++) if (completes(rows[start])) names = overlaid(rows[start], names);
  return { names, top, start };
}

/** @param {string[][]} rows */
function firstDataRow(rows) {
  const all = range(rows.length);
  const full = all.filter((i) => rows[i].filter(isNumber).length > 1 && filledIn(rows[i]) > 2);
  /** @param {number} i */
  const isPoint = (i) => {
    const row = rows[i];
    const below = (full.length ? full : all)
      .filter((k) => k > i && String(rows[k]) !== String(row))
      .map((k) => rows[k]);
    const usual = row.filter((cell, k) => isNumber(cell) || cellsAt(k, below).includes(cell));
    return row.length > 2 && 2 * usual.length > filledIn(row);
  };
  let first =
    full[0] ??
    all.find(isPoint) ??
    all.find((i) => rows[i].some(isNumber)) ??
    Math.min(rows.length, 1);
  while (first && isPoint(first - 1)) first--;
  return first;
}

/**
 * @param {string[][]} rows @param {string} line @param {number} data @param {string | null} label
 * @returns {Header}
 */
function headerWithNumbers(rows, line, data, label) {
  for (const [top, names] of rows.slice(0, data + 1).entries()) {
    for (const [place, cell] of names.entries()) {
      const others =
        (cell === label || isLabelName(cell)) &&
        filledIn(names) > 2 &&
        cellsAt(place, rows.slice(top + 1));
      if (others && others.length > 1 && !others.includes(cell))
        return { names, top, start: top + 1 };
    }
  }
  const [names, ...below] = rows;
  if (!names || data) return { top: data, start: data };
  const [numbers, header] = [names.filter(isNumber), { names, top: 0, start: 1 }];
  const fromZero = numbers.length > 1 && numbers.every((cell, i) => cell === String(i));
  if (fromZero && (!names[0] || numbers.length > 4)) return header;
  if (fromZero || names.every((cell, i) => cell === String(i + 1))) {
    const columns = names.map((_, place) => cellsAt(place, below));
    if (columns.some((cells, k) => isNumber(names[k]) && cells.length && !cells.some(isNumber)))
      return header;
    const last = columns[names.length - 1];
    const few = last.length > 1 && last.length <= Math.min(10, below.length / 2);
    if (numbers.length > 4 || (few && !last.includes(names[names.length - 1])))
      return { ...header, notes: [say("tables.note.as_header", { line })] };
  }
  const odd =
    names[0] === "0" && names[1] === "1" && cellsAt(1, below).every((c) => c.includes("."));
  return { top: 0, start: 0, notes: odd ? [say("tables.note.as_point", { line })] : [] };
}
