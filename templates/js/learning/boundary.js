// A boundary's curve and a class's hull. As in Python, a view's own units run from −1 to 1 each way.
import { SITE } from "../site.js";
import { FEATURES, dot, range, total } from "./points.js";

const { REACH, EASED } = SITE.boundary;
export const GENERATED_VIEW = SITE.generatedView;

/** @param {Spot} low @param {Spot} high @param {boolean} square @returns {View} */
export function viewOf(low, high, square) {
  let spans = [0, 1].map((k) => [low[k], high[k]]);
  const wider = spans.map(([a, b]) => [Math.min(a, 0), Math.max(b, 0)]);
  // Made-up points keep their origin, and real data fills the picture.
  if (square && spans.every(([a, b], k) => 4 * (b - a) >= wider[k][1] - wider[k][0])) spans = wider;
  const centre = spans.map(([a, b]) => (a + b) / 2);
  const reach = spans.map(([a, b]) => 0.56 * (b - a) || Math.abs(a) || 1);
  const side = 1.4 * Math.max(...reach);
  return [...centre, ...(square ? [side, side] : reach)];
}

/** @param {Vector} weights @param {string} features @param {View} view @returns {Conic} */
export function conicOf(weights, features, [x, y, width, height]) {
  const [xx, xy, yy] = range(3).map((k) =>
    dot(
      FEATURES[features].map((row) => row[k]),
      weights.slice(2),
    ),
  );
  const whole = { xx, xy, yy, x: weights[0], y: weights[1], one: weights[weights.length - 1] };
  const [slopeX, slopeY] = gradient(whole, x, y);
  return {
    xx: xx * width * width,
    xy: xy * width * height,
    yy: yy * height * height,
    x: slopeX * width,
    y: slopeY * height,
    one: valueAt(whole, x, y),
  };
}

/** @param {Conic} c @param {number} x @param {number} y */
export const valueAt = (c, x, y) => (c.xx * x + c.xy * y + c.x) * x + (c.yy * y + c.y) * y + c.one;

/** @param {Conic} c @param {number} x @param {number} y */
export const gradient = (c, x, y) => [2 * c.xx * x + c.xy * y + c.x, c.xy * x + 2 * c.yy * y + c.y];

/** @param {Conic} conic @returns {Spot[][]} */
export function boundary(conic) {
  const bend = Math.abs(conic.xx) + Math.abs(conic.xy) + Math.abs(conic.yy);
  return bend <= 1e-7 * (Math.abs(conic.x) + Math.abs(conic.y)) ? straight(conic) : curved(conic);
}

/** @param {Conic} conic */
function straight({ x, y, one: c }) {
  if (Math.abs(c) >= Math.abs(x) + Math.abs(y)) return [];
  const flat = Math.abs(y) >= Math.abs(x);
  const [a, b] = flat ? [x, y] : [y, x];
  const ends = a ? [(-c - b) / a, (-c + b) / a] : [-1, 1];
  const along = [Math.max(-1, Math.min(...ends)), Math.min(1, Math.max(...ends))];
  return [along.map((t) => (flat ? [t, (-c - a * t) / b] : [(-c - a * t) / b, t]))];
}

/** @param {Conic} conic */
function curved(conic) {
  const [cos, sin] = mainAxis(conic);
  const uu = conic.xx * sin * sin - conic.xy * sin * cos + conic.yy * cos * cos;
  const vv = conic.xx + conic.yy - uu;
  const middle = -(conic.x * cos + conic.y * sin) / (2 * vv);
  const [a, b, c] = [
    -uu / vv,
    (conic.x * sin - conic.y * cos) / vv,
    middle * middle - conic.one / vv,
  ];
  const levels = [0, REACH - middle, REACH + middle];
  const cuts = [...(a ? [-b / (2 * a)] : []), ...levels.flatMap((v) => roots(a, b, c - v * v))];
  const edges = [-REACH, REACH, ...cuts.filter((u) => Math.abs(u) < REACH)].sort((p, q) => p - q);
  return edges.slice(1).flatMap((end, index) => {
    const start = edges[index];
    const halfway = (start + end) / 2;
    const inside = (a * halfway + b) * halfway + c;
    return [1, -1]
      .filter((sign) => end > start && Math.abs(middle + sign * Math.sqrt(inside)) < REACH)
      .map((sign) =>
        EASED.map((t) => {
          const u = start + t * (end - start);
          const v = middle + sign * Math.sqrt(Math.max(0, (a * u + b) * u + c));
          return [v * cos - u * sin, v * sin + u * cos];
        }),
      );
  });
}

/** @param {Conic} conic */
function mainAxis({ xx, xy, yy }) {
  const size = Math.max(Math.abs((xx - yy) / 2), Math.abs(xy / 2)) * (xx + yy < 0 ? -1 : 1);
  if (!size) return [1, 0];
  const [half, cross] = [(xx - yy) / 2 / size, xy / 2 / size];
  const root = Math.sqrt(half * half + cross * cross);
  const [x, y] = half > 0 ? [half + root, cross] : [cross, root - half];
  const length = Math.sqrt(x * x + y * y);
  return [x / length, y / length];
}

/** @param {number} a @param {number} b @param {number} c */
function roots(a, b, c) {
  const discriminant = b * b - 4 * a * c;
  if (discriminant < 0) return [];
  const q = -(b + (b < 0 ? -1 : 1) * Math.sqrt(discriminant)) / 2;
  return [...(a ? [q / a] : []), ...(q ? [c / q] : [])];
}

/** @param {Spot[][]} pieces @returns {Spot | null} */
export function foot(pieces) {
  const spots = pieces.flat();
  if (spots.length === 2) {
    const [[x, y], end] = spots;
    const [dx, dy] = [end[0] - x, end[1] - y];
    const t = Math.min(0.9, Math.max(0.1, -(x * dx + y * dy) / (dx * dx + dy * dy || 1)));
    return [x + t * dx, y + t * dy];
  }
  const visible = spots.filter(([x, y]) => Math.abs(x) < 1 && Math.abs(y) < 1);
  return visible.sort((p, q) => dot(p, p) - dot(q, q))[0] ?? null;
}

/**
 * The outline of some points, by Andrew's monotone chain.
 * @param {Spot[]} values
 */
export function hull(values) {
  const spots = [...values].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  /** @param {Spot[]} ordered */
  const chain = (ordered) => {
    const kept = [];
    for (const [x, y] of ordered) {
      while (kept.length > 1) {
        const [[ax, ay], [bx, by]] = kept.slice(-2);
        if ((bx - ax) * (y - ay) > (by - ay) * (x - ax)) break;
        kept.pop();
      }
      kept.push([x, y]);
    }
    return kept.slice(0, -1);
  };
  return spots.length > 1 ? [...chain(spots), ...chain(spots.reverse())] : spots;
}

/**
 * The point in both hulls that a proof of no separator names.
 * @param {Points} points @param {Map<number, number>} witness
 */
export function sharedPoint({ values, labels }, witness) {
  const pink = [...witness].filter(([index]) => labels[index] > 0);
  const weight = total(pink.map(([, share]) => share));
  return [0, 1].map((k) => total(pink.map(([index, share]) => share * values[index][k])) / weight);
}
