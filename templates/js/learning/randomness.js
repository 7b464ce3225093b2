import { SITE } from "../site.js";

export const { FIRST, SECOND, LAYOUT, START, SHUFFLES } = SITE.randomness;
const INDICES = 2 ** SITE.randomness.INDEX_BITS;

/** @param {number} word */
function scramble(word) {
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
