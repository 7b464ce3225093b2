import { nearest } from "./nearest.js";
import { dot, extent } from "./points.js";

/** @param {import("./exact.js").Exact} examples @param {Vector} start @returns {Geometry} */
export function geometryOf(examples, start) {
  const [, radiusSquared] = extent(examples.floats.map((example) => dot(example, example)));
  const radius = Math.sqrt(radiusSquared);
  const { direction, distance: margin, shares } = nearest(examples);
  if (!direction)
    return { radius, margin: null, bound: null, solution: { separator: null, witness: shares } };
  const bound = (radiusSquared / margin + 2 * Math.sqrt(dot(start, start))) / margin;
  const solution = { separator: direction.map((value) => value / margin), witness: new Map() };
  return { radius, margin, bound: trim(Math.min(bound, 1e300)), solution };
}

/** @param {number} value */
export function trim(value) {
  const wide = value * 8193;
  return wide - (wide - value);
}
