// Vectors, and points as a learner sees them: scaled, and with added features.
import { SITE } from "../site.js";

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** @param {number[]} terms */
export const total = (terms) => terms.reduce((sum, term) => sum + term, 0);

/** How often each occurs. @param {unknown[]} items */
export function tally(items) {
  const counts = new Map();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** @param {Vector} a @param {Vector} b */
export function dot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** @param {Vector} a @param {Vector} b */
export const plus = (a, b, times = 1) => a.map((value, i) => value + times * b[i]);

/** @param {Vector} vector @param {number} times */
export const scaled = (vector, times) => vector.map((value) => value * times);

/** @param {Vector} from @param {Vector} to @param {number} part Of the way. */
export const between = (from, to, part) => plus(from, plus(to, from, -1), part);

/**
 * The least and the greatest. Spreading into Math.max would overflow the stack on a large table.
 * @param {number[]} values
 */
export function extent(values) {
  return [
    values.reduce((low, value) => Math.min(low, value), Infinity),
    values.reduce((high, value) => Math.max(high, value), -Infinity),
  ];
}

/** @param {Spot[]} values @param {boolean} standardize @returns {Scale} */
export function scaleOf(values, standardize) {
  const columns = [0, 1].map((column) => {
    const cells = values.map((row) => row[column]);
    if (!standardize || !cells.length) return [0, 1];
    if (cells.every((cell) => cell === cells[0])) return [cells[0], 1];
    const centre = total(cells) / cells.length;
    const offsets = cells.map((cell) => cell - centre);
    return [centre, Math.sqrt(dot(offsets, offsets) / cells.length)];
  });
  return { centre: columns.map(([centre]) => centre), spread: columns.map(([, spread]) => spread) };
}

/** @param {Scale} scale @param {Spot} spot */
export const applyScale = ({ centre, spread }, spot) =>
  spot.map((value, i) => (value - centre[i]) / spread[i]);

/** Each added feature, as how much it holds of x², x·y and y². */
export const FEATURES = SITE.features;

/** @param {Spot} spot @param {number} label @param {string} features */
export function exampleOf([x, y], label, features) {
  const added = FEATURES[features].map(([a, b, c]) => a * x * x + b * x * y + c * y * y);
  return scaled([x, y, ...added, 1], label);
}
