// Vectors with no rounding in them, as in site_builder/geometry/exact.py.
import { FEATURES, exampleOf, extent } from "./points.js";

/** No float of an `Exact` is further than this share from its true value. */
export const BLUR = 2 ** -49;

/** @param {bigint[]} terms */
export const wholeSum = (terms) => terms.reduce((sum, term) => sum + term, 0n);

/** @param {bigint[]} a @param {bigint[]} b */
export const wholeDot = (a, b) => a.reduce((sum, value, k) => sum + value * b[k], 0n);

/**
 * Each point's vector times its label. Coordinate k is `row(index)[k]` over √`divisors[k]`, and
 * `wholeDot(weighted(a), b)` is an inner product times `common`.
 * @param {{ values: Spot[], labels: number[] }} points @param {string} features
 * @param {boolean} standardize @param {boolean} bias Without it, the last input is 0.
 */
export function exactExamples({ values, labels }, features, standardize, bias = true) {
  const [places, typed] = decimalsOf(values.flat());
  /** @param {number} index */
  let columns = (index) => values[index].map(typed);
  let [dx, dy] = [0, 1].map(() => 100n ** BigInt(places));
  let seen = values;
  if (standardize) {
    const [count, cells] = [BigInt(values.length), values.map((_, index) => columns(index))];
    const both = [0, 1].map((k) => cells.map((cell) => cell[k]));
    const sums = both.map(wholeSum);
    [dx, dy] = both.map((column, k) => count * wholeDot(column, column) - sums[k] ** 2n || 1n);
    columns = (index) => cells[index].map((value, k) => count * value - sums[k]);
    const roots = [dx, dy].map((divisor) => Math.sqrt(Number(divisor)));
    seen = values.map((_, index) => columns(index).map((value, k) => Number(value) / roots[k]));
  }
  const added = FEATURES[features].map((feature) => feature.map(BigInt));
  const divisors = [dx, dy, ...added.map(([, b]) => (dx * dy) ** (b ? 1n : 2n)), 1n];
  const common = divisors.reduce((product, divisor) => product * divisor);
  /** @type {bigint[][]} */
  const known = [];
  /** @param {number} index */
  const rowOf = (index) => {
    const [x, y] = columns(index);
    const more = added.map(([a, b, c]) => (b ? b * x * y : a * dy * x * x + c * dx * y * y));
    return [x, y, ...more, BigInt(bias)].map((value) => value * BigInt(labels[index]));
  };
  /** @param {bigint[]} row */
  const weighted = (row) => row.map((value, k) => value * (common / divisors[k]));
  return {
    floats: seen.map((spot, index) =>
      exampleOf(spot, labels[index], features).fill(0, divisors.length - +!bias),
    ),
    row: (/** @type {number} */ index) => (known[index] ??= rowOf(index)),
    divisors,
    common,
    weighted,
  };
}

/** The nearest float to a fraction that is not negative. @param {bigint} above @param {bigint} below */
export function ratio(above, below) {
  const shift = 64 + 4 * (below.toString(16).length - above.toString(16).length);
  if (shift > 0) above <<= BigInt(shift);
  else below <<= BigInt(-shift);
  // A remainder sets the last bit, so that it cannot pass for a tie.
  return Number((above / below) | BigInt(above % below > 0)) / 2 ** 64 / 2 ** (shift - 64);
}

/**
 * Enough decimal places to make every value whole, and a way to move its point by that many.
 * @param {number[]} values @returns {[number, (value: number) => bigint]}
 */
export function decimalsOf(values) {
  for (let places = 0, unit = 1; places < 23; places++, unit *= 10) {
    const moved = (/** @type {number} */ value) => Math.floor(value * unit + 0.5);
    if (values.every((value) => Math.abs(value) * unit < 1e15 && moved(value) / unit === value))
      return [places, (value) => BigInt(moved(value))];
  }
  const [smallest] = extent(values.filter(Boolean).map(Math.abs));
  const places = Math.max(0, 16 - +smallest.toExponential().split("e")[1]);
  /** @param {number} value */
  const spelled = (value) => {
    const [digits, power] = value.toExponential().split("e");
    const [first, rest = ""] = digits.split(".");
    return BigInt(first + rest) * 10n ** BigInt(places + +power - rest.length);
  };
  return [places, spelled];
}
