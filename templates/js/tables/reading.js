// A file's bytes to the text of its table, and a grid to labelled points.
import { range } from "../learning/points.js";
import { SITE_FOLDER, loadScript } from "../page/files.js";
import { SITE, mistakeIn } from "../site.js";
import { complaint, listing, say } from "../wording.js";
import { RULES, isFilled, keyOf, readNumbers } from "./cells.js";
import { asInput, findColumn, offerFor } from "./columns.js";
import { readGrid } from "./grid.js";
import { chooseClasses, profileOf, profilesOf } from "./labels.js";

/** A file's table as text. @param {Uint8Array<ArrayBuffer>} bytes */
export async function readFile(bytes) {
  if (String(bytes.slice(0, 4)) === "80,75,3,4") return readWorkbook(bytes);
  // A browser has no detector of encodings, so this tries the three that spreadsheets write.
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[String(bytes.slice(0, 2))];
  try {
    return { text: new TextDecoder(marked, { fatal: !marked }).decode(bytes), notes: [] };
  } catch {
    const encoding = "Windows-1252";
    const text = new TextDecoder(encoding).decode(bytes);
    return { text, notes: [say("tables.note.encoding", { encoding })] };
  }
}

/** Its first sheet with a table. @param {Uint8Array<ArrayBuffer>} bytes */
async function readWorkbook(bytes) {
  const { sheetsOf } = await loadScript(`${SITE_FOLDER}assets/workbook.js`).catch(() => {
    throw complaint("tables.workbook.unavailable");
  });
  const texts = await sheetsOf(bytes, RULES.mostUnpacked).catch((error) => {
    const key = error.cause === "size" ? "tables.workbook.too_large" : "tables.not_text";
    throw complaint(key, { limit: RULES.mostUnpacked / 1e6 });
  });
  if (texts.length === 1) return { text: texts[0][1], notes: [] };
  const [name, text] = texts.find(([, text]) => holdsTable(text)) ?? [];
  if (!name || !text) throw complaint("tables.workbook.no_table");
  const names = listing(texts.map(([name]) => name));
  return { text, notes: [say("tables.note.sheet", { name, names })] };
}

/** @param {string} text */
function holdsTable(text) {
  /** @type {import("./labels.js").Profile[]} */
  let table = [];
  mistakeIn(() => (table = profilesOf(readGrid(text))));
  const inputs = table.filter((column) => !column.isText || column.isSwitch);
  return table.length > 2 && inputs.length > 1 && table[0].cells.length > 1;
}

/** @param {string} text @param {RunOptions} options */
export function readTable(text, options) {
  const grid = readGrid(text, options.label);
  return pointsIn(grid, offerFor(grid, options).choice);
}

/** @param {Grid} grid @param {Choice} choice @returns {{points: Points, leftOut: number, notes: string[]}} */
export function pointsIn(grid, choice) {
  const used = choice.columns.map((name) => findColumn(grid, name));
  const label = findColumn(grid, choice.label);
  if (new Set([...used, label]).size < 3) throw complaint("tables.columns.same");
  const { names: classes, signs, notes } = chooseClasses(grid.columns[label], choice.classes);
  const profiles = used.map((place) => profileOf(grid, place));
  const inputs = profiles.map(asInput);
  const wanted = range(signs.length).filter((row) => signs[row] !== null);
  const rows = wanted.filter(
    (row) => signs[row] && inputs.every(({ cells }) => isFilled(cells[row])),
  );
  const limit = SITE.limits.POINTS;
  if (rows.length > limit) throw complaint("tables.too_many_rows", { rows: rows.length, limit });
  const labels = rows.map((row) => Number(signs[row]));
  const absent = [-1, 1].findIndex((sign) => !labels.includes(sign));
  if (absent >= 0) throw complaint("tables.classes.all_missing", { name: classes[absent] });
  const [values, columns] = [readNumbers(grid, inputs, rows), inputs.map(({ name }) => name)];
  const points = { values, labels, columns, classes, labelColumn: grid.names[label] };
  notes.push(...notesOnWords(profiles));
  const isOnes = (/** @type {number} */ k) =>
    keyOf(grid.columns[k][0]) === 1 && profileOf(grid, k).isOnes;
  const ones = grid.names.find((_, k) => ![label, ...used].includes(k) && isOnes(k));
  if (ones) notes.push(say("tables.note.ones", { column: ones }));
  return { points, leftOut: wanted.length - rows.length, notes: [...grid.notes, ...notes] };
}

/** Which word is 0 and which is 1. @param {import("./labels.js").Profile[]} inputs */
function notesOnWords(inputs) {
  const worded = inputs.filter(({ twoWords }) => twoWords.length);
  const notes = worded.map(({ twoWords: [zero, one] }) => {
    const alike = worded.filter(({ twoWords }) => twoWords[0] === zero && twoWords[1] === one);
    return say("tables.note.two_words", { columns: listing(alike.map((c) => c.name)), zero, one });
  });
  return new Set(notes);
}
