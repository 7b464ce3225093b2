import { range } from "../learning/points.js";
import { SITE } from "../site.js";
import { isFilled } from "./cells.js";
import { offerFor } from "./choices.js";
import { chooseClasses } from "./classes.js";
import { complaint } from "./complaints.js";
import { readGrid } from "./grid.js";
import { readNumbers } from "./numbers.js";
import { findColumn } from "./profiles.js";

/** @param {string} text @param {RunOptions} options */
export function readTable(text, options) {
  const grid = readGrid(text, options.label);
  return pointsIn(grid, offerFor(grid, options).choice);
}

/** @param {Grid} grid @param {Choice} choice @returns {{points: Points, leftOut: number}} */
export function pointsIn(grid, choice) {
  const used = choice.columns.map((name) => findColumn(grid, name));
  const label = findColumn(grid, choice.label);
  if (new Set([...used, label]).size < 3) throw complaint("tables.columns.same");
  const { names: classes, signs } = chooseClasses(grid.columns[label], choice.classes);
  const wanted = range(signs.length).filter((row) => signs[row] !== null);
  const rows = wanted.filter(
    (row) => signs[row] && used.every((place) => isFilled(grid.columns[place][row])),
  );
  const limit = SITE.limits.POINTS;
  if (rows.length > limit) throw complaint("tables.too_many_rows", { rows: rows.length, limit });
  const labels = rows.map((row) => Number(signs[row]));
  const absent = [-1, 1].findIndex((sign) => !labels.includes(sign));
  if (absent >= 0) throw complaint("tables.classes.all_missing", { name: classes[absent] });
  const [values, columns] = [readNumbers(grid, used, rows), used.map((place) => grid.names[place])];
  const points = { values, labels, columns, classes, labelColumn: grid.names[label] };
  return { points, leftOut: wanted.length - rows.length };
}
