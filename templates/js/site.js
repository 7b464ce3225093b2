/** The words, constants and scenarios, as the build wrote them into assets/scenarios.js. */
export const SITE = window.onlyWhenWrong;

/** A reader's mistake. Its message is for them. */
export class UserError extends Error {
  name = "UserError";

  /** Each joined script has a class of its own. @param {unknown} error @returns {error is UserError} */
  static [Symbol.hasInstance](error) {
    return error instanceof Error && error.name === "UserError";
  }
}

/**
 * Looks a name up without finding what every object inherits, such as "constructor".
 * @template T
 * @param {Record<string, T>} table
 * @param {string} name
 */
export const lookUp = (table, name) => (Object.hasOwn(table, name) ? table[name] : undefined);

/**
 * A slow function, whose answer is kept for as long as its argument lives.
 * @template {object} Key @template Answer @param {(key: Key) => Answer} work
 */
export function remembered(work) {
  const known = new WeakMap();
  /** @param {Key} key @returns {Answer} */
  return (key) => known.get(key) ?? known.set(key, work(key)).get(key);
}

/** Runs an action, and returns the message of any mistake of the reader's. @param {() => void} action */
export function mistakeIn(action) {
  try {
    action();
    return "";
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

/** @param {number} value */
export const fitsLimits = (value) =>
  value === 0 ||
  (Math.abs(value) >= SITE.limits.SMALLEST_VALUE && Math.abs(value) <= SITE.limits.LARGEST_VALUE);
