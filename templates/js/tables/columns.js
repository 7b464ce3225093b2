import { range } from "../learning/points.js";
import { SITE } from "../site.js";
import { listing } from "../wording.js";
import { complaint } from "./complaints.js";
import { loose } from "./grid.js";
import { MISSING, isNumber } from "./numbers.js";

/** @param {Grid} grid @param {string[] | null} columns @param {string | null} label */
export function chooseColumns(grid, columns, label) {
  const names = listing(grid.names);
  if (grid.names.length < 3) throw complaint("tables.columns.too_few", { names });
  const three = grid.names.length === 3;
  let used = (columns ?? []).map((name) => findColumn(grid, name));
  const rest = range(grid.names.length).filter((place) => !used.includes(place));
  const worded = rest.filter((place) => isText(grid.columns[place]));
  let labels = rest.length === 1 ? rest : worded;
  if (label !== null) labels = [findColumn(grid, label)];
  else if (three && worded.length !== 1)
    labels = rest.filter((p) => p === rest.at(-1) || grid.names[p].toLowerCase() === "label");
  if (!columns) used = rest.filter((p) => !labels.includes(p) && (three || !worded.includes(p)));
  if (labels.length !== 1 || used.length !== 2)
    throw complaint("tables.columns.unclear", { names });
  if (new Set([...used, ...labels]).size < 3) throw complaint("tables.columns.same");
  return { used, label: labels[0] };
}

/** @param {string} name */
const bare = (name) => loose(name).replace(/^# /, "");

/** @param {Grid} grid @param {string} name */
function findColumn({ names }, name) {
  const exact = range(names.length).filter((place) => names[place] === name);
  const places = exact.length
    ? exact
    : range(names.length).filter((place) => bare(names[place]) === bare(name));
  if (!places.length) throw complaint("tables.columns.unknown", { name, names: listing(names) });
  if (places.length > 1) throw complaint("tables.columns.twice", { name, count: places.length });
  return places[0];
}

/** @param {string[]} column */
function isText(column) {
  const sample = column
    .slice(0, 20 * SITE.reading.sample)
    .filter((cell) => !MISSING.has(cell.toLowerCase()));
  return 2 * sample.filter(isNumber).length < sample.length;
}
