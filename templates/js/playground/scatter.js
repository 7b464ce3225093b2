// Dots of two classes, in an order in which neither hides the other.
import { range } from "../learning/points.js";
import { dotsMark } from "../paint/marks.js";
import { SITE } from "../site.js";

const TURNS = 16;
const ENLARGED = 1.6;

/**
 * The classes take turns, so that a crowd shows each by its share. Where both lie on one spot,
 * the more numerous goes under the other, and is enlarged to show around it.
 * @param {Spot[][]} groups @param {number} radius
 */
export function scatter(groups, radius) {
  /** @param {Spot} spot */
  const cellOf = ([x, y]) => Math.round((2 * x) / radius) * 1e5 + Math.round((2 * y) / radius);
  const counts = groups.map((spots) => {
    const count = new Map();
    for (const cell of spots.map(cellOf)) count.set(cell, (count.get(cell) ?? 0) + 1);
    return count;
  });
  const layers = groups.map((spots, k) => {
    /** @type {Spot[][]} */
    const turns = range(TURNS + 1).map(() => []);
    spots.forEach((spot, i) => {
      const [own, others] = [k, 1 - k].map((side) => counts[side].get(cellOf(spot)));
      turns[own + k > others ? 0 : 1 + (i % TURNS)].push(spot);
    });
    return turns;
  });
  return range(TURNS + 1).flatMap((turn) =>
    SITE.classes.map(({ name, shape }, k) =>
      dotsMark(layers[k][turn], name, turn ? radius : ENLARGED * radius, shape),
    ),
  );
}
