// Which label is violet and which is pink.
import { listing } from "../wording.js";
import { MISSING, RULES, keyOf, unguarded } from "./cells.js";
import { complaint } from "./complaints.js";

/** @typedef {import("./cells.js").Key} Key */

/** Each label as it is first spelled. @param {string[]} cells */
export function namesIn(cells) {
  /** @type {Map<Key, string>} */
  const names = new Map();
  for (const cell of new Set(cells)) {
    const key = keyOf(cell);
    const padded = Number.isInteger(key) && /e/i.test(cell);
    if (cell && !names.has(key)) names.set(key, padded ? String(key) : unguarded(cell));
  }
  return names;
}

/** @param {Map<Key, string>} names */
export function classesAmong(names) {
  const found = [...names.keys()].filter((key) => !MISSING.has(String(key)));
  return [...found, ...["-", "none"].filter((key) => names.has(key) && found.length === 1)];
}

/** Every class, and the two commonest, violet first. @param {string} column @param {string[]} cells */
export function offerClasses(column, cells) {
  const names = namesIn(cells);
  const found = classesAmong(names);
  /** @param {Key[]} keys */
  const spelled = (keys) => keys.map((key) => names.get(key) ?? "");
  if (found.length < 2) {
    const cause = found.length ? "tables.classes.single" : "tables.classes.none";
    throw complaint(cause, { column, names: listing(spelled(found)) });
  }
  const counts = new Map();
  for (const key of cells.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  const pair = [...found].sort((a, b) => counts.get(b) - counts.get(a)).slice(0, 2);
  const [a, b] = pair.every((key) => typeof key === "number") ? pair : pair.map(String);
  const known = RULES.selfNamed.find((each) => each.every((key) => pair.includes(key)));
  return { all: spelled(found), pair: spelled(known ?? (a < b ? pair : pair.reverse())) };
}

/**
 * The two names, and for each cell −1 or +1, 0 where it is missing, or null for another class.
 * @param {string[]} cells @param {string[]} wanted
 */
export function chooseClasses(cells, wanted) {
  const [names, pair] = [namesIn(cells), wanted.map(keyOf)];
  const name = wanted.find((each) => !names.has(keyOf(each)));
  if (name)
    throw complaint("tables.classes.unknown", { name, names: listing([...names.values()]) });
  if (pair[0] === pair[1]) throw complaint("tables.classes.same", { names: listing(wanted) });
  const signs = cells.map(keyOf).map((key) => {
    if (pair.includes(key)) return 2 * pair.indexOf(key) - 1;
    return MISSING.has(String(key)) ? 0 : null;
  });
  return { names: pair.map((key) => names.get(key) ?? ""), signs };
}
