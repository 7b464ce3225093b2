// Goldfarb and Idnani's method, step for step as in site_builder/learning/margin.py.
import { dot, extent, plus, range, total } from "./points.js";

const ROUNDING = 2 ** -46;

/** @param {Vector[]} examples @param {Vector} start @returns {Geometry} */
export function geometryOf(examples, start) {
  const [, radiusSquared] = extent(examples.map((example) => dot(example, example)));
  const radius = Math.sqrt(radiusSquared);
  const solution = examples.length ? separate(examples) : { separator: null, witness: new Map() };
  if (!solution.separator) return { radius, margin: null, bound: null, solution };
  const lengthSquared = dot(solution.separator, solution.separator);
  const length = Math.sqrt(lengthSquared);
  const bound = radiusSquared * lengthSquared + 2 * Math.sqrt(dot(start, start)) * length;
  return { radius, margin: 1 / length, bound: trim(bound), solution };
}

/** @param {number} value */
function trim(value) {
  const wide = value * 8193;
  return wide - (wide - value);
}

/** @param {Vector[]} examples @returns {Solution} */
function separate(examples) {
  const last = examples[0].length - 1;
  const spans = range(last + 1).map((k) => extent(examples.map((row) => row[k] * row[last])));
  const centre = spans.map(([low, high], k) => (k === last ? 0 : (low + high) / 2));
  const spread = spans.map(([low, high]) => (high > low ? (high - low) / 2 : 1));
  const blur = spans.map(
    ([low, high], k) => 1 + (high > low ? Math.abs(centre[k]) / spread[k] / 64 : 0),
  );
  const levelled = examples.map((row) =>
    row.map((value, k) => (value - row[last] * centre[k]) / spread[k]),
  );
  const level = solve(levelled, blur);
  if (!level.separator) return level;
  const some = level.separator.map((value, k) => value / spread[k]);
  some[last] -= dot(some, centre);
  let best = null;
  for (const u of [
    solve(
      examples,
      spans.map(([low, high]) => Math.max(-low, high)),
    ).separator,
    some,
  ]) {
    const least = u ? dot(examples[worst(examples, u)], u) : 0;
    const fitted = u && least > 0 ? u.map((value) => value / least) : null;
    if (fitted && (!best || dot(fitted, fitted) < dot(best, best))) best = fitted;
  }
  return { separator: best ?? some, witness: new Map() };
}

/** @param {Vector[]} examples @param {Vector} separator */
function worst(examples, separator) {
  const scores = examples.map((example) => dot(example, separator));
  return scores.indexOf(extent(scores)[0]);
}

/** @param {Vector[]} examples @param {Vector} sizes @returns {Solution} */
function solve(examples, sizes) {
  let separator = sizes.map(() => 0);
  /** @type {number[]} */
  const active = [];
  /** @type {number[]} */
  let shares = [];
  const tried = new Set();
  for (;;) {
    const index = worst(examples, separator);
    const example = examples[index];
    const slack = ROUNDING * dot(separator.map(Math.abs), example.map(Math.abs));
    const attempt = String([index, ...active]);
    if (1 - dot(separator, example) <= slack || active.includes(index) || tried.has(attempt)) {
      return { separator, witness: new Map() };
    }
    tried.add(attempt);
    let share = 0;
    for (;;) {
      const [rest, parts] = decompose(
        example,
        active.map((key) => examples[key]),
      );
      const largest = Math.max(0, ...parts.map(Math.abs));
      const free = rest.some((value, k) => Math.abs(value) > ROUNDING * sizes[k] * (1 + largest));
      let full = Infinity;
      if (active.length < sizes.length && free)
        full = (1 - dot(separator, example)) / dot(rest, rest);
      const blocks = parts.map((part, k) => (part > 0 ? shares[k] / part : Infinity));
      const step = Math.min(full, ...blocks);
      if (step === Infinity) {
        const witness = new Map([[index, 1]]);
        active.forEach((key, k) => witness.set(key, -parts[k]));
        return { separator: null, witness };
      }
      if (full < Infinity) separator = plus(separator, rest, step);
      shares = plus(shares, parts, -step);
      share += step;
      if (step === full) {
        active.push(index);
        shares.push(share);
        break;
      }
      active.splice(blocks.indexOf(step), 1);
      shares.splice(blocks.indexOf(step), 1);
    }
  }
}

/** @param {Vector} vector @param {Vector[]} others */
function decompose(vector, others) {
  const [count, size] = [others.length, vector.length];
  const rows = [...others, vector].map((row, i) => [
    ...row,
    ...range(count + 1).map((k) => +(k === i)),
  ]);
  for (let done = 1; done <= count; done++) {
    const basis = rows.slice(0, done).map((row) => row.slice(0, size));
    for (let sweep = 0; sweep < 3; sweep++) {
      const along = basis.map((row) => dot(row, rows[done]) / dot(row, row));
      rows[done] = rows[done].map((value, k) => value - total(along.map((a, i) => rows[i][k] * a)));
    }
  }
  const parts = rows[count].slice(size, -1).map((part) => (Math.abs(part) > ROUNDING ? -part : 0));
  return [rows[count].slice(0, size), parts];
}
