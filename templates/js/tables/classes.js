import { SITE } from "../site.js";
import { listing } from "../wording.js";
import { complaint } from "./complaints.js";
import { loose, unguarded } from "./grid.js";
import { MISSING } from "./numbers.js";

/** @typedef {string | number} Key */

/** @param {string} cell @returns {Key} */
export function keyOf(cell) {
  const text = loose(unguarded(cell)).replaceAll("−", "-");
  return /^[-+]?\d{1,15}([.,]\d+)?(e[-+]?\d\d?)?$/.test(text)
    ? Number(text.replace(",", "."))
    : text;
}

/**
 * The two names, and for each cell −1 or +1, 0 where it is missing, or null for another class.
 * @param {string} column @param {string[]} cells @param {string[] | null} wanted
 */
export function chooseClasses(column, cells, wanted) {
  const keys = new Map([...new Set(cells)].map((cell) => [cell, keyOf(cell)]));
  /** @type {Map<Key, string>} */
  const names = new Map();
  for (const [cell, key] of keys) if (cell && !names.has(key)) names.set(key, unguarded(cell));
  const pair = wanted ? wanted.map(keyOf) : onlyPair(column, names);
  const absent = wanted?.find((name) => !names.has(keyOf(name)));
  if (absent)
    throw complaint("tables.classes.unknown", {
      name: absent,
      names: listing([...names.values()]),
    });
  if (pair[0] === pair[1]) throw complaint("tables.classes.same", { names: listing(wanted ?? []) });
  const signs = cells.map((cell) => {
    const key = keys.get(cell) ?? "";
    if (pair.includes(key)) return 2 * pair.indexOf(key) - 1;
    return MISSING.has(String(key)) ? 0 : null;
  });
  return { names: pair.map((key) => names.get(key) ?? ""), signs };
}

/** @param {string} column @param {Map<Key, string>} names */
function onlyPair(column, names) {
  const found = [...names.keys()].filter((key) => !MISSING.has(String(key)));
  if (found.length === 1)
    found.push(...[...names.keys()].filter((key) => key === "-" || key === "none"));
  if (found.length !== 2) {
    const shown = listing(found.map((key) => names.get(key) ?? ""));
    const cause =
      ["tables.classes.none", "tables.classes.single"][found.length] ?? "tables.classes.many";
    throw complaint(cause, { column, count: found.length, names: shown });
  }
  const [a, b] = found.every((key) => typeof key === "number") ? found : found.map(String);
  return (
    SITE.reading.selfNamed.find((pair) => pair.every((key) => found.includes(key))) ??
    (a < b ? found : found.reverse())
  );
}
