// A set-up as the fragment of a URL, and back. Readers keep these, so their form is a promise.
import { GENERATED_VIEW } from "../learning/boundary.js";
import { NO_POINTS } from "../learning/generators.js";
import { SITE, UserError, fitsLimits, lookUp, remembered } from "../site.js";
import { complaint, say } from "../wording.js";
import { generatorOf, override, setupOf, withOptions, withOwn } from "./setup.js";

/** @typedef {{step: number, checked: number}} Progress */

/** Firefox refuses an address of over 1,048,576 characters. @param {string} link */
export const isTooLong = (link) => link.length > 1_000_000;
/** What the address holds in place of such a link. */
export const WITHOUT_POINTS = "data=too-many";

/** @param {Session} session */
export function writeLink({ setup: { scenario, options, own }, view, run }) {
  const base = scenario ? setupOf(scenario).options : SITE.defaults;
  /** @type {[string, unknown][]} */
  const pairs = scenario ? [["scenario", scenario]] : [];
  pairs.push(...differences(options, scenario || own ? base : { ...base, points: "" }));
  if (own) {
    const { columns, classes, labelColumn } = own.points;
    if (String([columns, classes, labelColumn]) !== String(Object.values(SITE.names)))
      pairs.push(["columns", columns], ["classes", classes], ["label", labelColumn]);
    if (String(view) !== String(GENERATED_VIEW)) pairs.push(["view", view.join()]);
  }
  if (run.corrections) pairs.push(["step", run.corrections]);
  if (run.last?.wrong === false) pairs.push(["checked", run.checked]);
  // The points come last, and their count first, so that a link which was cut short is known to be.
  return pairs
    .map(spelledPair)
    .concat(own ? spelledPoints(own.points) : [])
    .join("&");
}

/** @param {[string, unknown]} pair */
const spelledPair = ([key, value]) =>
  `${key}=${encodeURIComponent(asText(value)).replace(/%2C|%3B/g, decodeURIComponent)}`;

/** A large table is slow to spell out, and a playing run asks often. */
const spelledPoints = remembered((/** @type {Points} */ { values, labels }) => {
  const rows = values.map((spot, i) => `${spot},${labels[i] > 0 ? "p" : "v"}`);
  return spelledPair(["data", [values.length, ...rows].join(";")]);
});

/** @param {string} fragment @param {Setup} fallback @returns {{setup: Setup, idle: string[]} & Progress} */
export function readLink(fragment, fallback) {
  const given = Object.fromEntries(new URLSearchParams(fragment));
  const { scenario, step = "0", checked = "0", data, view, ...rest } = given;
  /** @type {Partial<RunOptions>} */
  const changes = Object.fromEntries(
    Object.entries(rest).map(([key, text]) => [key, parseOption(key, text.trim())]),
  );
  let setup = fallback;
  if (scenario !== undefined) setup = setupOf(scenario);
  else if (changes.points || data !== undefined)
    setup = { scenario: "", options: SITE.defaults, own: null };
  setup = withOptions(setup, changes);
  if (data !== undefined)
    setup = withOwn(setup, { points: readData(data, changes), view: readView(view) });
  if (!/^\d+$/.test(step) || !/^\d+$/.test(checked)) throw complaint("playground.link.bad_step");
  const idle = Object.keys(changes).filter((key) => isIdle(key, setup));
  return { setup, idle, step: Number(step), checked: Number(checked) };
}

/** Whether an option has no effect on what the playground shows. @param {string} key @param {Setup} setup */
function isIdle(key, setup) {
  const generator = generatorOf(setup);
  if (["columns", "label", "classes"].includes(key)) return !!generator;
  if (key === "room") return !generator?.room;
  if (key === "count") return !generator?.takes_count;
  return key === "points" ? !!setup.own : ["passes", "sheet"].includes(key);
}

/** @param {string} text @param {Partial<RunOptions>} names @returns {Points} */
function readData(text, { columns, classes, label }) {
  const [count, ...rows] = text.split(";");
  const values = rows.map((row) => readAmounts(row.slice(0, -2)));
  const sound = rows.every(
    (row, i) => /,[pv]$/.test(row) && values[i].length === 2 && values[i].every(fitsLimits),
  );
  if (!sound || count !== String(rows.length) || rows.length > SITE.limits.POINTS)
    throw complaint("playground.link.bad_points");
  return {
    values,
    labels: rows.map((row) => (row.endsWith("p") ? 1 : -1)),
    columns: columns ?? NO_POINTS.columns,
    classes: classes ?? NO_POINTS.classes,
    labelColumn: label ?? NO_POINTS.labelColumn,
  };
}

/** @param {string} text */
function readView(text) {
  const view = text ? readAmounts(text) : GENERATED_VIEW;
  if (view.length === 4 && view.every(Number.isFinite) && view[2] > 0 && view[3] > 0) return view;
  throw complaint("playground.link.bad_view");
}

/** @param {unknown} value */
export const asText = (value) => (Array.isArray(value) ? csvRow(value) : String(value));

/**
 * The options that differ from `base`.
 * @param {RunOptions} options @param {RunOptions} base
 */
export function differences(options, base) {
  /** @type {Record<string, unknown>} */
  const from = { ...override(base, { points: options.points }), points: base.points };
  return Object.entries(options).filter(
    ([key, value]) => value !== null && asText(value) !== asText(from[key]),
  );
}

/** @param {string} key @param {string} text */
export function parseOption(key, text) {
  const option = lookUp(SITE.options, key);
  if (!option) throw complaint("playground.link.no_option", { key });
  const [kind, , low, high, choices] = option;
  const [names, amount, word] = [cellsOf(text), Number(text), text.toLowerCase()];
  if (kind === "text" && text) return text;
  if (choices.includes(word)) return word;
  if (kind === "names" && names.length === 2) return names;
  if (kind === "shape" || (kind === "names" && names.length > 2))
    throw complaint("playground.link.beyond", { key });
  const bare = text.replace(/[[\]()\s]/g, "");
  const amounts = readAmounts(bare.replaceAll("−", "-").replaceAll(";", ","));
  if (kind === "numbers" && amounts.every(fitsLimits)) return amounts;
  if (kind === "switch" && /^(true|yes|on|1|false|no|off|0)$/.test(word))
    return /^(t|y|on|1)/.test(word);
  const numeric = kind === "number" || (kind === "integer" && Number.isInteger(amount));
  if (numeric && text && amount >= low && amount <= high) return amount;
  let advice = "";
  if (kind === "numbers") advice = say("playground.link.numbers");
  else if (/number|integer/.test(kind)) advice = say("playground.link.range", { low, high });
  else if (choices.length) advice = say("playground.link.choices", { choices: choices.join(", ") });
  throw new UserError(`${say("playground.link.bad_value", { key, value: text })} ${advice}`);
}

/** @param {string} text */
const readAmounts = (text) => text.split(",").map((part) => (part ? Number(part) : NaN));

/** One row of names, as a link or a CSV file spells it. @param {string[]} cells */
export const csvRow = (cells) =>
  cells
    .map((cell) => (/[",;\t|\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell))
    .join(",");

/** The cells of one row, as `csvRow` or a person writes it. @param {string} row */
const cellsOf = (row) =>
  [...`,${row}`.matchAll(/, *(?:"((?:[^"]|"")*)")?([^,]*)/g)].map(
    ([, quoted = "", rest]) => quoted.replaceAll('""', '"') + rest,
  );
