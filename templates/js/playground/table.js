// The reader's own table: its points, and the menus for its columns and classes.
import { scaled } from "../learning/points.js";
import { all, field, made, one } from "../page/dom.js";
import { SITE, UserError, remembered } from "../site.js";
import { offerFor } from "../tables/columns.js";
import { readGrid } from "../tables/grid.js";
import { pointsIn, readFile } from "../tables/reading.js";
import { complaint, number, say } from "../wording.js";
import { withOptions, withOwn } from "./setup.js";

/** @typedef {{cell?: string, readings?: {decimal: string, value: number}[]}} TwoWays */

/** @param {Playground} playground @param {File | string} source A file, or the text of a table. @param {HTMLElement} near */
export async function bringTable(playground, source, near) {
  const limit = SITE.limits.FILE_BYTES;
  try {
    if (typeof source === "string") useTable(playground, { text: source }, near);
    else if (source.size > limit)
      throw complaint("playground.data.too_large", { limit: limit / 1e6 });
    else {
      const { text, notes } = await readFile(new Uint8Array(await source.arrayBuffer()));
      useTable(playground, { text }, near, {}, notes);
    }
  } catch (error) {
    refuseTable(playground, error, near);
  }
}

const gridOf = remembered((/** @type {Table} */ table) =>
  readGrid(table.text, null, table.decimal),
);

/**
 * Puts a table's points in play, guessing whatever is not given.
 * @param {Playground} playground @param {Table} table @param {HTMLElement} near Where to complain.
 * @param {Partial<Choice>} given @param {string[]} notes
 */
function useTable(playground, table, near, given = {}, notes = []) {
  const { root, session } = playground;
  try {
    const grid = gridOf(table);
    const found = pointsIn(grid, offerFor(grid, given).choice);
    const { points, leftOut } = found;
    playground.touched = true;
    // A scenario's seed stays with its points.
    const { seed } = session.setup.own ? session.setup.options : SITE.defaults;
    session.change(withOwn(withOptions(session.setup, { axes: null, seed }), { points, table }));
    const read = say("playground.data.read", { count: points.labels.length });
    const gaps = leftOut ? say("playground.data.left_out", { count: leftOut }) : "";
    playground.tell([read, gaps, ...notes, ...found.notes].join(" "));
    if (!given.label)
      for (const part of all(root, ".stage, [data-do=play]"))
        part.scrollIntoView({ block: "nearest" });
  } catch (error) {
    refuseTable(playground, error, near, (decimal) =>
      useTable(playground, { ...table, decimal }, near, given, notes),
    );
  }
}

/**
 * Says why a table was not used. Of a number that reads two ways, such as 30,000, it asks which.
 * @param {Playground} playground @param {unknown} error @param {HTMLElement} near
 * @param {(decimal: string) => void} [retry]
 */
function refuseTable(playground, error, near, retry) {
  if (!(error instanceof UserError)) throw error;
  const { cell, readings = [] } = /** @type {TwoWays} */ (error.cause ?? {});
  const why = cell
    ? say("playground.data.which", { cell })
    : `${error.message} ${say("playground.data.unchanged")}`;
  const buttons = readings.map(({ decimal, value }) =>
    made("button", number(value, 15, false), {
      onclick() {
        playground.focus();
        retry?.(decimal);
      },
    }),
  );
  playground.tell(why, { isError: !cell, near, buttons });
}

/** What each group of menus was last filled for. @type {WeakMap<Element, [Table, string]>} */
const filledFor = new WeakMap();

/** @param {HTMLElement} group @param {Table} table @param {Points} points */
export function showColumns(group, table, { columns, labelColumn: label, classes }) {
  /** @type {HTMLSelectElement[]} */
  const menus = all(group, "select");
  const [shownTable, shown] = filledFor.get(group) ?? [];
  const values = [...columns, label, ...classes];
  if (table !== shownTable || String(values) !== shown) {
    const offer = offerFor(gridOf(table), { columns, label });
    const lists = [offer.numbers, offer.numbers, offer.labels, offer.classes, offer.classes];
    menus.forEach((menu, k) => menu.replaceChildren(...lists[k].map((n) => new Option(n, n))));
  }
  menus.forEach((menu, k) => (menu.value = values[k]));
  filledFor.set(group, [table, String(values)]);
}

/** Choosing what the other of a pair holds swaps the two, and keeps any edits. @param {Playground} playground @param {Own} own */
export function chooseColumns(playground, { table, points, view }) {
  const { root, session } = playground;
  const chosen = (/** @type {string} */ name) => field(root, `table-${name}`).value;
  const [x, y, label, violet, pink] = ["x", "y", "label", "violet", "pink"].map(chosen);
  const { values, labels, columns, classes, labelColumn } = points;
  /** @param {Partial<Points>} changes */
  const swap = (changes) =>
    session.change(withOwn(session.setup, { table, view, points: { ...points, ...changes } }));
  if (x === y) {
    view &&= [view[1], view[0], view[3], view[2]];
    swap({ columns: columns.toReversed(), values: values.map((spot) => spot.toReversed()) });
  } else if (violet === pink) swap({ classes: classes.toReversed(), labels: scaled(labels, -1) });
  else if (table) {
    const read = pointsIn(gridOf(table), { columns, classes, label: labelColumn }).points;
    const edited = String([read.values, read.labels]) !== String([values, labels]);
    const given = {
      label,
      ...(![x, y].includes(label) && { columns: [x, y] }),
      ...(label === labelColumn && { classes: [violet, pink] }),
    };
    const notes = edited ? [say("playground.data.edits_lost")] : [];
    useTable(playground, table, one(root, ".setup"), given, notes);
  }
}
