// Which columns hold the numbers, and which the label. The commands ask where the page guesses.
import { range, scaleOf, total } from "../learning/points.js";
import { mistakeIn } from "../site.js";
import { complaint, listing } from "../wording.js";
import { isFilled, keyOf, loose, readNumbers, unquoted } from "./cells.js";
import { chooseClasses, likelyLabels, offerClasses, profilesOf } from "./labels.js";

/** @typedef {import("./labels.js").Profile} Profile */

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
  const inputs = rest.filter((c) => rest.length === 2 || !c.isText || c.twoWords.length);
  const numbers = defaultColumns(inputs);
  if (numbers.length < 2) throw complaint("tables.columns.few_numbers", { names });
  // A footnote in the label's column is not a third class.
  const cells = label.cells.map((cell, row) =>
    given.classes || (used ?? numbers).some((each) => isFilled(each.cells[row])) ? cell : "",
  );
  const { all, pair } = offerClasses(label.name, cells);
  const { names: classes, signs } = chooseClasses(cells, given.classes ?? pair);
  used ??= bestPair(grid, numbers, label, signs);
  return {
    numbers: inputs.map((column) => column.name),
    labels: [...new Set([...labels, label])].map((column) => column.name),
    classes: all,
    choice: { columns: used.map((column) => column.name), label: label.name, classes },
  };
}

/** The numbers. Columns of two words make up for a lack of them. @param {Profile[]} inputs */
function defaultColumns(inputs) {
  const numbers = inputs.filter((column) => !column.isText);
  if (numbers.filter((column) => !column.isNamedId && !column.isOnes).length > 1) inputs = numbers;
  const withoutIds = inputs.filter((column) => !column.isNamedId);
  if (withoutIds.length > 1) inputs = withoutIds;
  const withoutOnes = inputs.filter((column) => !column.isOnes);
  return withoutOnes.length === inputs.length - 1 && inputs.length > 2 ? withoutOnes : inputs;
}

/** A column with 0 and 1 in place of two words. @param {Profile} column */
export function asInput({ name, cells, twoWords }) {
  const keys = twoWords.map(keyOf);
  const digit = (/** @type {string} */ cell) => ["0", "1"][keys.indexOf(keyOf(cell))] ?? "";
  return { name, cells: keys.length ? cells.map(digit) : cells };
}

/**
 * The two in which the classes lie furthest apart.
 * @param {Grid} grid @param {Profile[]} numbers @param {Profile} label @param {(number | null)[]} signs
 */
function bestPair(grid, numbers, label, signs) {
  if (numbers.length === 2) return numbers;
  let worth = numbers.map((column) => {
    const [input, { cells, isMeasurement }] = [asInput(column), column];
    const rows = range(cells.length).filter((row) => signs[row] && isFilled(input.cells[row]));
    if (!isMeasurement || new Set(rows.map((row) => signs[row])).size < 2) return -1;
    /** @type {number[][]} */
    let values = [];
    if (mistakeIn(() => (values = readNumbers(grid, [input, input], rows)))) return 0;
    if (values.every(([value]) => value === values[0][0])) return -1;
    const [violet, pink] = [-1, 1].map((sign) => {
      const own = values.filter((_, i) => signs[rows[i]] === sign);
      return total(own.map(([value]) => value)) / own.length;
    });
    return Math.round((1e6 * Math.abs(pink - violet)) / scaleOf(values, true).spread[0]);
  });
  // Where the inputs come first, what follows the label was worked out from it.
  const before = numbers.map((column) => column.place < label.place);
  if (worth.filter((score, i) => score >= 0 && before[i]).length > 1)
    worth = worth.map((score, i) => (before[i] ? score : -1));
  const best = range(numbers.length).sort((a, b) => worth[b] - worth[a]);
  return numbers.filter((_, i) => best.indexOf(i) < 2);
}

/** @param {string} name */
const bareName = (name) => unquoted(loose(name)).replace(/^# /, "");

/** @param {Grid} grid @param {string} name */
export function findColumn({ names }, name) {
  if (names.includes(name)) return names.indexOf(name);
  const alike = names.filter((each) => bareName(each) === bareName(name));
  if (!alike.length) throw complaint("tables.columns.unknown", { name, names: listing(names) });
  if (alike.length > 1) throw complaint("tables.columns.twice", { name, count: alike.length });
  return names.indexOf(alike[0]);
}
