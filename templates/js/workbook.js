// Reads .xlsx files. A script of its own, fetched only when a reader brings one.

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
    .join("")
    .replace(/_x(00[\da-f]{2})_/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));

/** @type {HTMLScriptElement} */ (document.currentScript).sheetsOf = async (bytes, most) => {
  const read = unzip(bytes, most);
  /** @param {string} path From the archive's root, or else from its folder xl. */
  async function open(path) {
    const text = await read(path.startsWith("/") ? path.slice(1) : `xl/${path}`);
    return new DOMParser().parseFromString(text, "text/xml");
  }
  const book = await open("workbook.xml");
  const sheets = within(book, "sheet");
  if (!sheets.length) throw new Error("Not a workbook");
  const links = within(await open("_rels/workbook.xml.rels"), "Relationship");
  const strings = within(await open("sharedStrings.xml"), "si").map(textIn);
  const from1904 = /1|true/.test(attribute(within(book, "workbookPr")[0], "date1904"));
  const formats = formatsIn(await open("styles.xml"), from1904);
  const visible = sheets.filter((sheet) => !/hidden/i.test(attribute(sheet, "state")));
  return Promise.all(
    visible.map(async (sheet) => {
      const link = links.find((each) => attribute(each, "Id") === attribute(sheet, "id"));
      const cells = await open(attribute(link, "Target"));
      return [attribute(sheet, "name"), sheetAsCsv(cells, strings, formats)];
    }),
  );
};

/** @typedef {(value: number) => string} Format */

const DAY = 86_400_000;

/** How each style shows a number. @param {Document} styles @param {boolean} from1904 @returns {Format[]} */
function formatsIn(styles, from1904) {
  const codes = within(styles, "numFmt");
  return within(within(styles, "cellXfs")[0] ?? styles, "xf").map((style) => {
    const id = attribute(style, "numFmtId");
    const code = codes.find((each) => attribute(each, "numFmtId") === id);
    const format = attribute(code, "formatCode");
    const [bare] = format.replace(/"[^"]*"|[\\_*]./g, "").split(";");
    if (id === "46" || /^[^dmyhs]*\[(h+|m+|s+)\]/i.test(bare)) return asDuration;
    const isDate =
      /^(1[4-9]|2[0-2]|4[57])$/.test(id) || /[dmyhs]/i.test(bare.replace(/\[.*?\]/g, ""));
    return isDate ? (days) => asMoment(days, from1904) : String;
  });
}

/** As Python writes a time of day. @param {number} milliseconds */
const asTime = (milliseconds) =>
  `${new Date(milliseconds).toISOString().slice(11, -1)}000`.replace(".000000", "");

/** @param {number} days @param {boolean} from1904 */
function asMoment(days, from1904) {
  if (days < 1) return asTime(Math.round(days * DAY));
  // Excel counts a 29 February 1900 that never was.
  const epoch = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, days < 60 ? 31 : 30);
  const moment = new Date(epoch + Math.round(days * DAY));
  if (!(moment.getUTCFullYear() < 10_000)) return String(days);
  return moment.toISOString().slice(0, 10) + (days % 1 ? ` ${asTime(+moment)}` : "");
}

/** @param {number} days */
function asDuration(days) {
  const milliseconds = Math.round(days * DAY);
  const whole = Math.floor(milliseconds / DAY);
  const time = asTime(milliseconds - whole * DAY).replace(/^0/, "");
  return whole ? `${whole} ${Math.abs(whole) === 1 ? "day" : "days"}, ${time}` : time;
}

/** The row and column of a name such as B3, counted from 1. @param {string} name */
const placeOf = (name) => [
  Number(name.replace(/\D/g, "")),
  [...name.replace(/\d/g, "")].reduce((sum, letter) => 26 * sum + parseInt(letter, 36) - 9, 0),
];

/** A row to a line. @param {Document} sheet @param {string[]} strings @param {Format[]} formats */
function sheetAsCsv(sheet, strings, formats) {
  /** @type {string[][]} */
  const rows = [];
  let [width, height] = [0, 0];
  for (const row of within(sheet, "row")) {
    /** @type {string[]} */
    const cells = (rows[Number(attribute(row, "r") || rows.length + 1) - 1] = []);
    let place = 0;
    for (const cell of within(row, "c")) {
      place = placeOf(attribute(cell, "r"))[1] || place + 1;
      const text = cellText(cell, strings, formats).trim().replace(/\s+/g, " ");
      if (text) cells[place - 1] = `"${text.replaceAll('"', '""')}"`;
    }
    width = Math.max(width, cells.length);
    if (cells.length) height = rows.length;
  }
  // A merged cell counts in each of its rows, but in one column, or a title would be a header.
  for (const merged of within(sheet, "mergeCell")) {
    const [first, last = first] = attribute(merged, "ref").split(":");
    const [[top, left], [bottom]] = [first, last].map(placeOf);
    const text = rows[top - 1]?.[left - 1];
    for (let row = top; text && row < Math.min(bottom, height); row++)
      (rows[row] ??= [])[left - 1] = text;
  }
  return rows.map((cells) => Object.assign(Array(width).fill(""), cells).join()).join("\n");
}

/** @param {Element} cell @param {string[]} strings @param {Format[]} formats */
function cellText(cell, strings, formats) {
  const [type, value] = [attribute(cell, "t") || "n", within(cell, "v")[0]?.textContent];
  if (type === "inlineStr") return textIn(cell);
  if (!value || type === "e") return "";
  if (type === "s") return strings[Number(value)];
  if (type === "b") return String(value === "1");
  return type === "n" ? (formats[Number(attribute(cell, "s"))] ?? String)(Number(value)) : value;
}

/**
 * A reader of the files in a ZIP archive, whose names may be in any case.
 * @param {Uint8Array<ArrayBuffer>} bytes @param {number} most The limit on their unpacked size.
 * @returns {(name: string) => Promise<string>} Gives "" for a file that is not there.
 */
function unzip(bytes, most) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const short = (/** @type {number} */ at) => view.getUint16(at, true);
  const long = (/** @type {number} */ at) => view.getUint32(at, true);
  let end = bytes.length - 22;
  while (long(end) !== 0x06054b50) end--; // Running off the start throws, as it should.
  const files = new Map();
  const wide = (/** @type {number} */ at) => Number(view.getBigUint64(at, true));
  const isZip64 = long(end - 20) === 0x07064b50;
  for (let at = isZip64 ? wide(wide(end - 12) + 48) : long(end + 16); long(at) === 0x02014b50;) {
    let extra = at + 46 + short(at + 28);
    const name = new TextDecoder().decode(bytes.subarray(at + 46, extra)).toLowerCase();
    // ZIP64 fills these three fields with ones, and keeps their values in the extra field 1.
    const fields = [24, 20, 42].map((field) => long(at + field));
    while (fields.includes(0xffffffff) && short(extra) !== 1) extra += 4 + short(extra + 2);
    let moved = 0;
    const [unpacked, size, header] = fields.map((n) =>
      n < 0xffffffff ? n : wide(extra + 4 + 8 * moved++),
    );
    const start = header + 30 + short(header + 26) + short(header + 28);
    files.set(name, { packed: short(at + 10), data: bytes.subarray(start, start + size) });
    most -= unpacked;
    at += 46 + short(at + 28) + short(at + 30) + short(at + 32);
  }
  if (most < 0) throw new Error("Too large", { cause: "size" });
  return (name) => {
    const { packed, data = "" } = files.get(name.toLowerCase()) ?? {};
    const stream = new Blob([data]).stream();
    return new Response(
      packed ? stream.pipeThrough(new DecompressionStream("deflate-raw")) : stream,
    ).text();
  };
}
