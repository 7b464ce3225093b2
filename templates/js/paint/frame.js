import { boundary, conicOf, foot, gradient, hull, valueAt } from "../learning/boundary.js";
import { plus } from "../learning/points.js";

/** A view of the plane, placed in a box. */
export class Frame {
  /** @param {Box} box @param {View} view */
  constructor(box, view) {
    this.box = box;
    this.view = view;
  }

  /** From −1…1 each way to the box. @param {Spot} spot */
  fromView([x, y]) {
    const [left, top, right, bottom] = this.box;
    return [left + ((x + 1) * (right - left)) / 2, top + ((1 - y) * (bottom - top)) / 2];
  }

  /** @param {Spot} value */
  place([x, y]) {
    const [x0, y0, width, height] = this.view;
    return this.fromView([(x - x0) / width, (y - y0) / height]);
  }

  /** @param {Spot} place */
  contains([x, y]) {
    const [left, top, right, bottom] = this.box;
    return x >= left && x <= right && y >= top && y <= bottom;
  }

  /** The nearest place that is so far inside the box, across and down. @param {Spot} place */
  held(place, margins = [0, 0]) {
    return margins.map((by, k) => clamp(place[k], this.box[k] + by, this.box[k + 2] - by));
  }

  /**
   * The value at a place, held within the box, and rounded to at least so many `steps` each way.
   * @param {Spot} place
   */
  valueOf([across, down], steps = 20) {
    const [left, top, right, bottom] = this.box;
    const shares = [(across - left) / (right - left), (bottom - down) / (bottom - top)];
    return shares.map((share, k) => {
      const value = this.view[k] + this.view[k + 2] * clamp(2 * share - 1, -1, 1);
      const power = Math.floor(Math.log10(this.view[k + 2] / steps));
      return Number(`${Math.round(value / 10 ** power)}e${power}`);
    });
  }

  /** @param {Vector} weights @param {string} features */
  paths(weights, features, view = this.view) {
    return boundary(conicOf(weights, features, view)).map((piece) =>
      piece.map((spot) => this.fromView(spot)),
    );
  }

  /** The outline of what lies on a line's pink side. @param {Vector} weights */
  side(weights) {
    const conic = conicOf(weights, "plain", this.view);
    const corners = cornersOf([-1, -1, 1, 1]).filter(([x, y]) => valueAt(conic, x, y) > 0);
    return hull([...corners, ...boundary(conic).flat()]).map((spot) => this.fromView(spot));
  }

  /**
   * The way from a boundary towards its pink side, as the place at each distance along it.
   * Null if the boundary is out of view.
   * @param {Conic} conic @returns {((distance: number) => Spot) | null}
   */
  wayOut(conic) {
    const spot = foot(boundary(conic));
    if (!spot) return null;
    const [left, top, right, bottom] = this.box;
    const [dx, dy] = gradient(conic, spot[0], spot[1]);
    const way = [dx / (right - left), -dy / (bottom - top)];
    return (distance) => plus(this.fromView(spot), way, distance / (Math.hypot(...way) || 1));
  }
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @param {Box} box */
export const cornersOf = ([left, top, right, bottom]) => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
  [left, top],
];
