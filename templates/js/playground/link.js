// A set-up as the fragment of a URL, and back. Readers keep these, so their form is a promise.
import { GENERATED_VIEW } from "../learning/boundary.js";
import { NO_POINTS } from "../learning/generators.js";
import { SITE, UserError, fitsLimits, lookUp } from "../site.js";
import { cellsOf, csvRow } from "../tables/row.js";
import { say } from "../wording.js";
import { generatorOf, override, setupOf, viewFor, withOptions, withOwn } from "./setup.js";

/** @typedef {{step: number, checked: number}} Progress */

/** Firefox refuses an address of over 1,048,576 characters. @param {string} link */
export const isTooLong = (link) => link.length > 1_000_000;
/** What the address holds in place of such a link. */
export const WITHOUT_POINTS = "data=too-many";

/** A large table is slow to spell out, and a playing run asks often. @type {WeakMap<Setup, string>} */
const spelledSetups = new WeakMap();

/** @param {Setup} setup @param {import("./run.js").Run} run */
export function writeLink(setup, { task, corrections, checked, last }) {
  if (!spelledSetups.has(setup)) spelledSetups.set(setup, spellSetup(setup, viewFor(setup, task)));
  const progress =
    (corrections ? `&step=${corrections}` : "") +
    (last?.wrong === false ? `&checked=${checked}` : "");
  // The points come last, and their count first, so that a link which was cut short is known to be.
  const [options, data] = (spelledSetups.get(setup) ?? "").split(/(?=&data=)/);
  return (options + progress + (data ?? "")).slice(1);
}

/** @param {Setup} setup @param {View} view */
function spellSetup({ scenario, options, own }, view) {
  /** @type {[string, unknown][]} */
  const pairs = scenario ? [["scenario", scenario]] : [];
  const base = scenario ? setupOf(scenario).options : SITE.defaults;
  pairs.push(...differences(options, scenario || own ? base : { ...base, points: "" }));
  if (own) {
    const { values, labels, columns, classes, labelColumn } = own.points;
    if (String([columns, classes, labelColumn]) !== String(Object.values(SITE.names)))
      pairs.push(["columns", columns], ["classes", classes], ["label", labelColumn]);
    if (String(view) !== String(GENERATED_VIEW)) pairs.push(["view", view.join()]);
    const rows = values.map((spot, i) => `${spot},${labels[i] > 0 ? "p" : "v"}`);
    pairs.push(["data", [values.length, ...rows].join(";")]);
  }
  return pairs
    .map(([key, value]) => `&${key}=${encodeURIComponent(asText(value))}`)
    .join("")
    .replaceAll("%2C", ",")
    .replaceAll("%3B", ";");
}

/** @param {string} fragment @param {Setup} fallback @returns {{setup: Setup, idle: string[]} & Progress} */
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
  setup = withOptions(setup, changes);
  if (data !== undefined)
    setup = withOwn(setup, {
      points: readData(data, changes),
      view: view ? readView(view) : GENERATED_VIEW,
    });
  if (!/^\d+$/.test(step) || !/^\d+$/.test(checked))
    throw new UserError(say("playground.link.bad_step"));
  const idle = Object.keys(changes).filter((key) => isIdle(key, setup));
  return { setup, idle, step: Number(step), checked: Number(checked) };
}

/** Whether an option has no effect on what the playground shows. @param {string} key @param {Setup} setup */
function isIdle(key, setup) {
  const generator = generatorOf(setup);
  if (["columns", "label", "classes"].includes(key)) return !!generator;
  const used = {
    passes: false,
    sheet: false,
    room: !!generator?.room,
    count: !!generator?.takes_count,
    points: !setup.own,
  };
  return lookUp(used, key) === false;
}

/** @param {string} text @param {Partial<RunOptions>} names @returns {Points} */
function readData(text, { columns, classes, label }) {
  const [count, ...rows] = text.split(";");
  const values = rows.map((row) => readAmounts(row.slice(0, -2)));
  const sound = rows.every(
    (row, i) => /,[pv]$/.test(row) && values[i].length === 2 && values[i].every(fitsLimits),
  );
  if (!sound || count !== String(rows.length) || rows.length > SITE.limits.POINTS) {
    throw new UserError(say("playground.link.bad_points"));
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
  throw new UserError(say("playground.link.bad_view"));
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
  if (!option) throw new UserError(say("playground.link.no_option", { key }));
  const [kind, , low, high, choices] = option;
  const [names, amount, word] = [cellsOf(text), Number(text), text.toLowerCase()];
  if (kind === "text" && text) return text;
  if (choices.includes(word)) return word;
  if (kind === "names" && names.length === 2) return names;
  if (kind === "shape" || (kind === "names" && names.length > 2))
    throw new UserError(say("playground.link.beyond", { key }));
  const amounts = readAmounts(
    text
      .replace(/[[\]()\s]/g, "")
      .replaceAll("−", "-")
      .replaceAll(";", ","),
  );
  if (kind === "numbers" && amounts.every(fitsLimits)) return amounts;
  if (kind === "switch" && /^(true|yes|on|1|false|no|off|0)$/.test(word))
    return /^(t|y|on|1)/.test(word);
  const numeric = kind === "number" || (kind === "integer" && Number.isInteger(amount));
  if (numeric && text && amount >= low && amount <= high) return amount;
  let advice = choices.length
    ? say("playground.link.choices", { choices: choices.join(", ") })
    : "";
  if (kind === "numbers") advice = say("playground.link.numbers");
  else if (/number|integer/.test(kind)) advice = say("playground.link.range", { low, high });
  throw new UserError(`${say("playground.link.bad_value", { key, value: text })} ${advice}`);
}

/** @param {string} text */
const readAmounts = (text) => text.split(",").map((part) => (part ? Number(part) : NaN));
