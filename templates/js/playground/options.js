// Run options as text, and back: for links, commands and typed controls.
import { SITE, UserError, lookUp } from "../site.js";
import { isWithinLimits } from "../tables/numbers.js";
import { split } from "../tables/rows.js";
import { csvRow } from "../tables/writing.js";
import { say } from "../wording.js";
import { override } from "./setup.js";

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
  const [names = [], amount, word] = [split(text, ",").rows[0], Number(text), text.toLowerCase()];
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
  if (kind === "numbers" && amounts.every(isWithinLimits)) return amounts;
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
export const readAmounts = (text) => text.split(",").map((part) => (part ? Number(part) : NaN));
