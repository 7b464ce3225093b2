// Seeded random numbers, and the points that are made of them: the same bits as in Python.
import { SITE } from "../site.js";
import { range } from "./points.js";

export const { FIRST, SECOND, LAYOUT, START, SHUFFLES } = SITE.randomness;
const INDICES = 2 ** SITE.randomness.INDEX_BITS;

/** @param {number} word */
export function scramble(word) {
  word = Math.imul(word ^ (word >>> 16), 0x7feb352d);
  word = Math.imul(word ^ (word >>> 15), 0x846ca68b);
  return (word ^ (word >>> 16)) >>> 0;
}

/** @param {number} seed @param {number} stream @param {number} size */
function words(seed, stream, size) {
  const key = scramble(scramble(seed + 0x9e3779b9) + stream);
  return new Float64Array(size).map((_, index) => scramble(scramble(index + key) ^ key));
}

/** @param {number} seed @param {number} stream @param {number} size */
export const uniform = (seed, stream, size) =>
  Array.from(words(seed, stream, size), (word) => word / 2 ** 31 - 1);

/** @param {number} seed @param {number} stream @param {number} size */
export const permutation = (seed, stream, size) =>
  words(seed, stream, size)
    .map((word, index) => word * INDICES + index)
    .sort()
    .map((key) => key - Math.floor(key / INDICES) * INDICES);

/** @typedef {(count: number, room: number, seed: number) => number[][]} Maker x, y and label */

/** @param {number} value */
export const snap = (value) => Math.floor(value * SITE.grid + 0.5) / SITE.grid;

/** @param {number} index */
const alternating = (index, period = 1) => (Math.floor(index / period) % 2 ? 1 : -1);

/** @param {number} count @param {number} seed */
function disc(count, seed) {
  const second = uniform(seed, SECOND, count);
  return uniform(seed, FIRST, count).map((a, index) => {
    const b = second[index];
    return [a * Math.sqrt(1 - (b * b) / 2), b * Math.sqrt(1 - (a * a) / 2)];
  });
}

/** @param {number[]} labels @returns {Maker} */
const gate =
  (...labels) =>
  () =>
    range(4).map((index) => [index >> 1, index & 1, labels[index]]);

/** @type {Record<string, Maker>} */
const MAKERS = {
  gap(count, room, seed) {
    const [tilt, side, offset] = uniform(seed, LAYOUT, 3);
    const slope = (1 + 0.5 * tilt) * (side < 0 ? 1 : -1);
    const size = Math.min(1, 1.4 - 0.4 * room);
    const length = Math.sqrt(1 + slope * slope);
    return disc(count, seed).map((spot, index) => {
      const label = alternating(index);
      const [place, depth] = index < 4 ? [[-0.9, -0.6, 0.6, 0.9][index], 0] : spot;
      const across = 0.35 * offset + label * (room / 2 + 1.05 * size * Math.abs(depth));
      const along = 1.7 * size * place;
      return [(slope * across - along) / length, (across + slope * along) / length, label];
    });
  },
  xor(count, room, seed) {
    const radius = Math.min(0.55, 1 - room / 4);
    const centre = room / 2 + radius;
    return disc(count, seed).map(([x, y], index) => {
      const [label, side] = [alternating(index), alternating(index, 2)];
      return [side * centre + radius * x, -side * label * centre + radius * y, label];
    });
  },
  rings: (count, room, seed) =>
    disc(count, seed).map(([x, y], index) => {
      const label = alternating(index);
      const stretch = label > 0 ? 0.65 : (0.65 + room) / Math.sqrt(x * x + y * y) + 0.35;
      return [x * stretch, y * stretch, label];
    }),
  four: (_, room) =>
    [
      [1, 1],
      [-1, 1],
      [0.5, -1],
      [-0.5, -1],
    ].map(([x, label]) => [x, (label * room) / 2, label]),
  and: gate(-1, -1, -1, 1),
  or: gate(-1, 1, 1, 1),
  parity: gate(-1, 1, 1, -1),
};

/** @type {Points} */
export const NO_POINTS = { values: [], labels: [], ...SITE.names };

/** @param {number} count @param {number} seed @returns {Points} */
function target(count, seed) {
  const [x1, y1, x2, y2] = uniform(seed, LAYOUT, 4).map(snap);
  const [a, b, bias] = [y2 - y1, x1 - x2, x2 * y1 - x1 * y2];
  const second = uniform(seed, SECOND, count);
  const values = uniform(seed, FIRST, count).map((x, index) => [snap(x), snap(second[index])]);
  const labels = values.map(([x, y]) => (a * x + b * y + bias > 0 ? 1 : -1));
  return { ...NO_POINTS, values, labels, target: [a, b, bias] };
}

/**
 * @param {string} name @param {number} count @param {number} room @param {number} seed
 * @returns {Points}
 */
export function generate(name, count, room, seed) {
  if (name === "target") return target(count, seed);
  const made = MAKERS[name](count, room, seed);
  const values = made.map(([x, y]) => (name === "four" ? [x, y] : [snap(x), snap(y)]));
  return { ...NO_POINTS, values, labels: made.map((row) => row[2]) };
}
