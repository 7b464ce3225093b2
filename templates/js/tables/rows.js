import { complaint } from "./complaints.js";
import { isNumber } from "./numbers.js";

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
    if (oddQuote && quoted.slice(0, -1).includes("\n"))
      throw complaint("tables.open_quote", { line: String(line) });
    row.push(quoted.replaceAll('""', '"') + rest);
    if (end === delimiter) continue;
    if (delimiter === " " && !row.at(-1)) row.pop();
    const joined = row.join("");
    if (row.slice(0, 2).join(delimiter).startsWith("# ")) comment = row;
    else if (joined.trim()) {
      const names = !rows.length && headerIn(comment, row);
      if (names) {
        rows.push(names);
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

/** @param {string[]} comment @param {string[]} row */
function headerIn(comment, row) {
  if (comment.length === row.length + 1 && comment[0] === "#") comment = comment.slice(1);
  if (comment.length !== row.length || comment.some(isNumber) || row.filter(isNumber).length < 2)
    return null;
  return [comment[0].replace(/^# (?!of )/, ""), ...comment.slice(1)];
}
