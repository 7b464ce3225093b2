import { SITE } from "../site.js";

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
