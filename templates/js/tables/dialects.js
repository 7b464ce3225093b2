// Brings each way of writing a table to plain delimited text, with every row on its old line.
import { total } from "../learning/points.js";
import { RULES } from "./cells.js";
import { complaint } from "./complaints.js";
import { isNumber } from "./numbers.js";

/** The text, and its delimiter. @param {string} text */
export function plainTable(text) {
  text = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  for (const [format, pattern] of Object.entries(RULES.otherFormats)) {
    if (new RegExp(pattern, "iy").test(text.slice(0, RULES.sampleSize).trimStart()))
      throw complaint("tables.other_format", { format });
  }
  const declared = /^"?sep=(.)"?[^\w\n]*(?=\n)/i.exec(text);
  if (declared) return [text.slice(declared[0].length), declared[1]];
  if (/^\s*(%.*\n\s*)*@relation\s/i.test(text)) return [fromArff(text), ","];
  const [quotedRow, ruleLine] = [new RegExp(RULES.quotedRow, "gm"), new RegExp(RULES.rule, "gm")];
  let lines = linesWithDigits(text);
  if (2 * lines.filter((line) => line.match(quotedRow)).length > lines.length)
    text = text.replace(quotedRow, (_, row) => row.replaceAll('""', '"'));
  const rule = text.split("\n", RULES.sample).join("\n").match(ruleLine);
  if (rule) text = text.replace(ruleLine, "");
  lines = linesWithDigits(text);
  const delimiter = rule?.[0].includes("|") ? "|" : likeliestDelimiter(lines);
  if (delimiter === " " || (delimiter === "\t" && lines.every(hasSpacesThenTab)))
    return [text.replaceAll("\t", " "), " "];
  return [delimiter === "\t" ? withoutPaddingTabs(text) : text, delimiter];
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

/** @param {string} text */
const linesWithDigits = (text) =>
  text
    .slice(0, RULES.sampleSize)
    .split("\n")
    .filter((line) => /\d/.test(line))
    .slice(0, RULES.sample);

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
