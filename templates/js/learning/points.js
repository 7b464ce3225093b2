// Vectors, and points as a learner sees them: scaled, and with added features.
import { SITE } from "../site.js";

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** @param {number[]} terms */
export const total = (terms) => terms.reduce((sum, term) => sum + term, 0);

/** @param {Vector} a @param {Vector} b */
export function dot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** @param {Vector} a @param {Vector} b */
export const plus = (a, b, times = 1) => a.map((value, i) => value + times * b[i]);

/**
 * The least and the greatest. Spreading into Math.max would overflow the stack on a large table.
 * @param {number[]} values
 */
export function extent(values) {
  let low = Infinity;
  let high = -Infinity;
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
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

/** @param {Spot} spot @param {string} features */
const vectorOf = ([x, y], features) => [
  x,
  y,
  ...FEATURES[features].map(([a, b, c]) => a * x * x + b * x * y + c * y * y),
  1,
];

/** @param {Spot} spot @param {number} label @param {string} features */
export const exampleOf = (spot, label, features) =>
  vectorOf(spot, features).map((value) => value * label);
