import { gradient, valueAt } from "../learning/boundary.js";
import { penOf } from "../paint/canvas.js";
import { colour } from "../paint/colours.js";

/** Opacities, out of 255. */
const [SIDE_INK, BAND_INK] = [19, 44];
/** A side's tint is at full strength this far from the line, in the view's units. */
const RAMP = 1 / 25;

/**
 * Tints each side of the line, and the margin rule's band. A few cells, once stretched, will do.
 * @param {HTMLCanvasElement} canvas @param {import("./scene.js").Scene} scene @param {Vector} weights
 */
export function paintTint(canvas, scene, weights) {
  const [pen, cells, conic] = [penOf(canvas), canvas.width, scene.conic(weights)];
  const image = pen.createImageData(cells, cells);
  const { data } = image;
  const band = weights.some(Boolean) ? scene.task.band / scene.task.options.eta : 0;
  const [violet, pink, orange] = ["violet-wash", "pink", "line"].map((name) =>
    parseInt(colour(name).slice(1), 16),
  );
  for (let cell = 0; cell < cells ** 2; cell++) {
    const x = (2 * (cell % cells) + 1) / cells - 1;
    const y = 1 - (2 * Math.floor(cell / cells) + 1) / cells;
    const value = valueAt(conic, x, y);
    const [dx, dy] = gradient(conic, x, y);
    const distance = Math.abs(value) / Math.sqrt(dx * dx + dy * dy);
    const inside = Math.abs(value) < band;
    const rgb = inside ? orange : value > 0 ? pink : violet;
    data[4 * cell] = rgb >> 16;
    data[4 * cell + 1] = (rgb >> 8) & 255;
    data[4 * cell + 2] = rgb & 255;
    data[4 * cell + 3] = inside ? BAND_INK : Math.min(1, distance / RAMP) * SIDE_INK;
  }
  pen.putImageData(image, 0, 0);
}
