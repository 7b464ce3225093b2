// A set-up as the fragment of a URL, and back. Readers keep these, so their form is a promise.
import { GENERATED_VIEW } from "../learning/boundary.js";
import { NO_POINTS } from "../learning/generators.js";
import { SITE, UserError, lookUp } from "../site.js";
import { split } from "../tables/grid.js";
import { isWithinLimits } from "../tables/numbers.js";
import { csvRow } from "../tables/writing.js";
import { override, setupOf, withOwn } from "./setup.js";

/** @typedef {{step: number, checked: number}} Progress */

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

/** @param {Setup} setup @param {Progress} progress */
export function writeLink({ scenario, options, own }, { step, checked }) {
  /** @type {[string, unknown][]} */
  const pairs = scenario ? [["scenario", scenario]] : [];
  // The seed is always spelled out, so the link outlives a change to its scenario's.
  const base = { ...(scenario ? setupOf(scenario).options : SITE.defaults), seed: -1 };
  if (!scenario && !own) base.points = "";
  pairs.push(...differences(options, base));
  if (step) pairs.push(["step", step]);
  if (checked) pairs.push(["checked", checked]);
  if (own) {
    const { values, labels, columns, classes, labelColumn } = own.points;
    if (asText([...columns, ...classes, labelColumn]) !== "x,y,violet,pink,label") {
      pairs.push(["columns", columns], ["classes", classes], ["label", labelColumn]);
    }
    if (String(own.view) !== String(GENERATED_VIEW)) pairs.push(["view", own.view.join()]);
    // The count comes first, so that a link which was cut short is known to be.
    pairs.push([
      "data",
      [values.length, ...values.map((spot, i) => `${spot},${labels[i] > 0 ? "p" : "v"}`)].join(";"),
    ]);
  }
  return pairs
    .map(
      ([key, value]) =>
        `${key}=${encodeURIComponent(asText(value)).replaceAll("%2C", ",").replaceAll("%3B", ";")}`,
    )
    .join("&");
}

/** @param {string} fragment @param {Setup} fallback @returns {{setup: Setup} & Progress} */
export function readLink(fragment, fallback) {
  const {
    scenario,
    step = "0",
    checked = "0",
    data,
    view,
    ...rest
  } = Object.fromEntries(new URLSearchParams(fragment));
  /** @type {Partial<RunOptions>} */
  const changes = Object.fromEntries(
    Object.entries(rest).map(([key, text]) => [key, parseOption(key, text.trim())]),
  );
  let setup = fallback;
  if (scenario !== undefined) setup = setupOf(scenario);
  else if (changes.points || data !== undefined)
    setup = { scenario: "", options: SITE.defaults, own: null };
  setup = { ...setup, options: override(setup.options, changes) };
  if (data !== undefined)
    setup = withOwn(setup, readData(data, changes), view ? readView(view) : GENERATED_VIEW);
  if (!/^\d+$/.test(step) || !/^\d+$/.test(checked))
    throw new UserError("Its step is not a whole number.");
  return { setup, step: Number(step), checked: Number(checked) };
}

/** @param {string} key @param {string} text */
function parseOption(key, text) {
  const option = lookUp(SITE.options, key);
  if (!option) throw new UserError(`There is no option named “${key}”.`);
  const [kind, help, low, high, choices] = option;
  const [names = [], amount, word] = [split(text, ",").rows[0], Number(text), text.toLowerCase()];
  if (kind === "text" && text) return text;
  if (kind === "choice" && choices.includes(word)) return word;
  if (kind === "names" && names.length === 2) return names;
  if (kind === "switch" && /^(true|yes|on|1|false|no|off|0)$/.test(word))
    return /^(t|y|on|1)/.test(word);
  const numeric = kind === "number" || (kind === "integer" && Number.isInteger(amount));
  if (numeric && text && amount >= low && amount <= high) return amount;
  throw new UserError(`“${text}” will not do for ${key}. It needs ${help}.`);
}

/** @param {string} text */
const readAmounts = (text) => text.split(",").map((part) => (part ? Number(part) : NaN));

/** @param {string} text @param {Partial<RunOptions>} names @returns {Points} */
function readData(text, { columns, classes, label }) {
  const [count, ...rows] = text.split(";");
  const values = rows.map((row) => readAmounts(row.slice(0, -2)));
  const sound = rows.every(
    (row, i) => /,[pv]$/.test(row) && values[i].length === 2 && values[i].every(isWithinLimits),
  );
  if (!sound || count !== String(rows.length) || rows.length > SITE.limits.POINTS) {
    throw new UserError("Its points are cut short or garbled.");
  }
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
  const view = readAmounts(text);
  if (view.length === 4 && view.every(Number.isFinite) && view[2] > 0 && view[3] > 0) return view;
  throw new UserError("Its view is garbled.");
}
