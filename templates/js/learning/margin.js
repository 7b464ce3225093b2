// The radius, margin and bound, by Wolfe's method in whole numbers, step for step as in Python.
import { BLUR, ratio, wholeDot, wholeSum } from "./exact.js";
import { dot, extent } from "./points.js";

/** @param {Exact} examples @param {Vector} start @returns {Geometry} */
export function geometryOf(examples, start) {
  const [, radiusSquared] = extent(examples.floats.map((example) => dot(example, example)));
  const radius = Math.sqrt(radiusSquared);
  const { direction, distance: margin, shares } = nearest(examples);
  if (!direction) return { radius, margin: null, bound: null, direction, witness: shares };
  const bound = (radiusSquared / margin + 2 * Math.sqrt(dot(start, start))) / margin;
  return { radius, margin, bound: trim(Math.min(bound, 1e300)), direction, witness: new Map() };
}

/** @param {number} value */
export function trim(value) {
  const wide = value * 8193;
  return wide - (wide - value);
}

/** The point of the examples' hull that is nearest the origin. @param {Exact} exact */
function nearest(exact) {
  const { floats, row, weighted, common, divisors } = exact;
  const sizes = divisors.map((_, k) => extent(floats.map((example) => Math.abs(example[k])))[1]);
  const kept = new Corral(exact);
  if (floats.length) kept.take(0);
  for (;;) {
    const { members, shares } = kept;
    const total = wholeSum(shares);
    const point = divisors.map((_, k) => wholeSum(members.map((at, i) => shares[i] * row(at)[k])));
    const towards = weighted(point);
    const squared = wholeDot(point, towards);
    const mix = () => new Map(members.map((index, i) => [index, ratio(shares[i], total)]));
    if (!squared) return { direction: null, distance: 0, shares: mix() };
    const direction = point.map(
      (value, k) => (value < 0 ? -1 : 1) * Math.sqrt(ratio(value * towards[k], squared)),
    );
    // Floats only rule out the examples that cannot be the lowest.
    const scores = floats.map((example) => dot(example, direction));
    const low = extent(scores)[0] + 6 * BLUR * dot(sizes, direction.map(Math.abs));
    let [lowest, least] = [-1, 0n];
    scores.forEach((score, index) => {
      if (score > low) return;
      const truly = wholeDot(row(index), towards);
      if (lowest < 0 || truly < least) [lowest, least] = [index, truly];
    });
    if (least * total >= squared) {
      const distance = Math.sqrt(ratio(squared << 600n, common * total * total)) / 2 ** 300;
      return { direction, distance, shares: mix() };
    }
    kept.take(lowest);
    kept.settle([...shares, 0n]);
  }
}

/** A few examples, and the inverse of their inner products plus 1, as adjugate / determinant. */
class Corral {
  /** @type {number[]} */
  members = [];
  /** @type {bigint[][]} */
  adjugate = [];

  /** @param {Exact} exact */
  constructor(exact) {
    this.exact = exact;
    this.determinant = exact.common;
  }

  get shares() {
    return this.adjugate.map(wholeSum);
  }

  /** @param {number} index */
  take(index) {
    const { row, weighted, common } = this.exact;
    const towards = weighted(row(index));
    this.members.push(index);
    const inner = this.members.map((member) => wholeDot(row(member), towards) + common);
    const parts = [
      ...this.adjugate.map((line) => wholeDot(line, inner) / common),
      -this.determinant,
    ];
    this.pivot(parts, -wholeDot(parts, inner) / common, 1n);
  }

  /** @param {number} place */
  drop(place) {
    const [parts] = this.adjugate.splice(place, 1);
    const [determinant] = parts.splice(place, 1);
    for (const list of [this.members, ...this.adjugate]) list.splice(place, 1);
    this.pivot(parts, determinant, -1n);
  }

  /** @param {bigint[]} parts @param {bigint} determinant @param {bigint} sign */
  pivot(parts, determinant, sign) {
    this.adjugate = parts.map((a, i) =>
      parts.map(
        (b, j) => (determinant * (this.adjugate[i]?.[j] ?? 0n) + sign * a * b) / this.determinant,
      ),
    );
    this.determinant = determinant;
  }

  /** Moves from these shares to their flat's nearest point, dropping any left with none. @param {bigint[]} shares */
  settle(shares) {
    const goal = this.shares;
    let first = -1;
    goal.forEach((share, i) => {
      if (share <= 0 && (first < 0 || share * shares[first] < goal[first] * shares[i])) first = i;
    });
    if (first < 0) return;
    const left = shares.map((share, i) => goal[i] * shares[first] - share * goal[first]);
    for (let place = left.length; place--;) if (!left[place]) this.drop(place);
    this.settle(left.filter(Boolean));
  }
}
