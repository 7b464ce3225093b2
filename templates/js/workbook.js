// Reads .xlsx files. A script of its own, fetched only when a reader brings one.
import { unzip } from "./tables/unzip.js";

/** @param {Element | Document} parent @param {string} name */
const within = (parent, name) => [...parent.getElementsByTagNameNS("*", name)];

/** @param {Element | undefined} element @param {string} name */
const attribute = (element, name) =>
  [...(element?.attributes ?? [])].find(({ localName }) => localName === name)?.value ?? "";

/** A string's runs, without the hints of how to say it. @param {Element} element */
const textIn = (element) =>
  within(element, "t")
    .filter((run) => run.parentElement?.localName !== "rPh")
    .map((run) => run.textContent)
    .join("");

window.sheetsOfWorkbook = async (bytes, most) => {
  const read = unzip(bytes, most);
  /** @param {string} path From the archive's root, or else from its folder xl. */
  const open = async (path) =>
    new DOMParser().parseFromString(
      await read(path.startsWith("/") ? path.slice(1) : `xl/${path}`),
      "text/xml",
    );
  const sheets = within(await open("workbook.xml"), "sheet");
  if (!sheets.length) throw new Error("Not a workbook");
  const links = within(await open("_rels/workbook.xml.rels"), "Relationship");
  const strings = within(await open("sharedStrings.xml"), "si").map(textIn);
  const dates = dateStyles(await open("styles.xml"));
  const visible = sheets.filter((sheet) => !/hidden/i.test(attribute(sheet, "state")));
  return Promise.all(
    visible.map(async (sheet) => {
      const link = links.find((each) => attribute(each, "Id") === attribute(sheet, "id"));
      const cells = await open(attribute(link, "Target"));
      return [attribute(sheet, "name"), sheetAsCsv(cells, strings, dates)];
    }),
  );
};

/** For each style, whether it shows its number as a date or a time. @param {Document} styles */
function dateStyles(styles) {
  const codes = within(styles, "numFmt");
  return within(within(styles, "cellXfs")[0] ?? styles, "xf").map((style) => {
    const id = attribute(style, "numFmtId");
    const code = codes.find((each) => attribute(each, "numFmtId") === id);
    const bare = attribute(code, "formatCode").replace(/"[^"]*"|\[[^\]]*\]|[\\_]./g, "");
    return /^(1[4-9]|2[0-2]|4[5-7])$/.test(id) || /[dmyhs]/i.test(bare);
  });
}

/** A row to a line. @param {Document} sheet @param {string[]} strings @param {boolean[]} dates */
function sheetAsCsv(sheet, strings, dates) {
  /** @type {string[][]} */
  const rows = [];
  let width = 0;
  for (const row of within(sheet, "row")) {
    /** @type {string[]} */
    const cells = (rows[Number(attribute(row, "r") || rows.length + 1) - 1] = []);
    let place = 0;
    for (const cell of within(row, "c")) {
      const letters = [...attribute(cell, "r").replace(/\d/g, "")];
      place = letters.reduce((sum, letter) => 26 * sum + parseInt(letter, 36) - 9, 0) || place + 1;
      const text = cellText(cell, strings, dates).trim().replace(/\s+/g, " ");
      if (text) cells[place - 1] = `"${text.replaceAll('"', '""')}"`;
    }
    width = Math.max(width, cells.length);
  }
  return rows.map((cells) => Object.assign(Array(width).fill(""), cells).join()).join("\n");
}

/** @param {Element} cell @param {string[]} strings @param {boolean[]} dates */
function cellText(cell, strings, dates) {
  const [type, value] = [attribute(cell, "t") || "n", within(cell, "v")[0]?.textContent];
  if (type === "inlineStr") return textIn(cell);
  if (!value || type === "e") return "";
  if (type === "s") return strings[Number(value)];
  if (type === "b") return String(value === "1");
  if (type !== "n") return value;
  if (!dates[Number(attribute(cell, "s"))]) return String(Number(value));
  const moment = new Date(Date.UTC(1899, 11, 30) + Math.round(Number(value) * 86_400) * 1000);
  return moment.toISOString().slice(0, 19).replace("T00:00:00", "").replace("T", " ");
}
