// Guesses the columns, the label and the classes. The commands ask where the page guesses.
import { range, scaleOf, total } from "../learning/points.js";
import { mistakeIn } from "../site.js";
import { listing } from "../wording.js";
import { RULES, isFilled, keyOf } from "./cells.js";
import { chooseClasses, offerClasses } from "./classes.js";
import { complaint } from "./complaints.js";
import { readNumbers } from "./numbers.js";
import { findColumn, profilesOf } from "./profiles.js";

/** @typedef {import("./profiles.js").Profile} Profile */

/**
 * What menus can offer, and a choice that keeps whatever is given.
 * @param {Grid} grid @param {{[Key in keyof Choice]?: Choice[Key] | null}} given
 */
export function offerFor(grid, given = {}) {
  const [table, names] = [profilesOf(grid), listing(grid.names)];
  if (table.length < 3) throw complaint("tables.columns.too_few", { names });
  /** @param {string} name */
  const named = (name) => table[findColumn(grid, name)];
  let used = given.columns?.map(named);
  const labels = likelyLabels(table, used, given.classes ?? []);
  const label = given.label ? named(given.label) : labels[0];
  if (!(given.label || given.classes || label.canGiveClasses))
    throw complaint("tables.columns.no_label", { names });
  const rest = table.filter((column) => column !== label);
  const numbers = rest.length === 2 ? rest : rest.filter((column) => !column.isText);
  if (numbers.length < 2) throw complaint("tables.columns.few_numbers", { names });
  // A footnote in the label's column is not a third class.
  const cells = label.cells.map((cell, row) =>
    given.classes || (used ?? numbers).some((each) => isFilled(each.cells[row])) ? cell : "",
  );
  const { all, pair } = offerClasses(label.name, cells);
  const { names: classes, signs } = chooseClasses(cells, given.classes ?? pair);
  used ??= bestPair(grid, numbers, signs);
  return {
    numbers: numbers.map((column) => column.name),
    labels: [...new Set([...labels, label])].map((column) => column.name),
    classes: all,
    choice: { columns: used.map((column) => column.name), label: label.name, classes },
  };
}

/** Likeliest first. @param {Profile[]} table @param {Profile[] | undefined} used @param {string[]} wanted */
function likelyLabels(table, used, wanted) {
  let free = table.filter((column) => !used?.includes(column));
  const worded = free.filter((column) => column.isText);
  if (worded.length && !used && free.length - worded.length < 3) free = worded;
  const last = free[free.length - 1];
  const byPlace = table.length === 3 || free.length === 1 ? last : null;
  const usual = worded.length === 1 ? worded[0] : byPlace;
  const holding = free.filter(
    ({ classes }) => wanted.length && wanted.every((name) => classes.includes(keyOf(name))),
  );
  const fitting = holding.length ? holding : free.filter((column) => column.couldBeLabel);
  const alone = usual?.isConstant && free.every((c) => c === usual || !c.isNamedLabel);
  if (!fitting.length || alone) return [usual ?? last];
  const isGate = table.length === 3 && table.every((column) => column.isBinary);
  /** @param {Profile[]} columns */
  const kindsOfRow = (columns) =>
    new Set(last.cells.map((_, row) => String(columns.map(({ cells }) => cells[row])))).size;
  /** Each place counts for more than all after it. @param {Profile} c */
  const rank = (c) =>
    [
      c.isNamedLabel,
      isGate && kindsOfRow(table.filter((other) => other !== c)) === kindsOfRow(table),
      c === usual && (c.isBinary || holding.length > 0),
      +c.isText + +c.isBinary + +c.isAtEdge,
      c.isBinary && table.length < RULES.picture,
      c.isAtEdge,
    ].reduce((/** @type {number} */ sum, part) => 4 * sum + +part, 0);
  return fitting.sort((a, b) => rank(b) - rank(a) || b.place - a.place);
}

/** The two in which the classes lie furthest apart. @param {Grid} grid @param {Profile[]} numbers @param {(number | null)[]} signs */
function bestPair(grid, numbers, signs) {
  const withoutIds = numbers.filter((column) => !column.isNamedId);
  if (withoutIds.length > 1) numbers = withoutIds;
  if (numbers.length === 2) return numbers;
  const worth = numbers.map(({ place, cells, isMeasurement }) => {
    const rows = range(cells.length).filter((row) => signs[row] && isFilled(cells[row]));
    if (!isMeasurement || new Set(rows.map((row) => signs[row])).size < 2) return -1;
    /** @type {number[][]} */
    let values = [];
    if (mistakeIn(() => (values = readNumbers(grid, [place, place], rows)))) return 0;
    if (values.every(([value]) => value === values[0][0])) return -1;
    const [violet, pink] = [-1, 1].map((sign) => {
      const own = values.filter((_, i) => signs[rows[i]] === sign);
      return total(own.map(([value]) => value)) / own.length;
    });
    return Math.round((1e6 * Math.abs(pink - violet)) / scaleOf(values, true).spread[0]);
  });
  const best = range(numbers.length).sort((a, b) => worth[b] - worth[a]);
  return numbers.filter((_, i) => best.indexOf(i) < 2);
}
