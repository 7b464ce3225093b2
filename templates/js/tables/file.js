// A file's bytes to the text of its table.
import { loadScript } from "../page/files.js";
import { mistakeIn } from "../site.js";
import { say } from "../wording.js";
import { RULES } from "./cells.js";
import { complaint } from "./complaints.js";
import { readGrid } from "./grid.js";
import { profilesOf } from "./profiles.js";

// Only while the script first runs can it learn its own address.
const ASSETS = document.currentScript?.getAttribute("src")?.replace(/[^/]*$/, "") ?? "assets/";

/** @param {Uint8Array<ArrayBuffer>} bytes @returns {Promise<{text: string, notes: string[]}>} */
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

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function readWorkbook(bytes) {
  if (!window.sheetsOfWorkbook) await loadScript(`${ASSETS}workbook.js`).catch(() => {});
  if (!window.sheetsOfWorkbook) throw complaint("tables.workbook.unavailable");
  const sheets = await window.sheetsOfWorkbook(bytes, RULES.mostUnpacked).catch((error) => {
    const key = error.cause === "size" ? "tables.workbook.too_large" : "tables.not_text";
    throw complaint(key, { limit: RULES.mostUnpacked / 1e6 });
  });
  if (sheets.length === 1) return { text: sheets[0][1], notes: [] };
  const [name, text] = sheets.find(([, text]) => holdsTable(text)) ?? [];
  if (!name || !text) throw complaint("tables.workbook.no_table");
  return { text, notes: [say("tables.note.sheet", { name })] };
}

/** @param {string} text */
function holdsTable(text) {
  /** @type {import("./profiles.js").Profile[]} */
  let table = [];
  mistakeIn(() => (table = profilesOf(readGrid(text))));
  return table.length > 2 && table.filter((c) => !c.isText).length > 1 && table[0].cells.length > 1;
}
