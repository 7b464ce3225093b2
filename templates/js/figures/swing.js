import { boundary, conicOf, foot, gradient } from "../learning/boundary.js";
import { plus } from "../learning/points.js";
import { Frame } from "../paint/frame.js";

/** Tints that go with the line. @param {Mark} mark */
const melts = ({ name }) => name === "regions" || name === "band";

/**
 * A frame's marks, with its line only `part` of the way there from the frame before. The weights
 * are the true ones in between. Null where there is no line to turn.
 * @param {Drawing} drawing @param {number} step @param {number} part @returns {Mark[] | null}
 */
export function swung({ swing, frames }, step, part) {
  const [from, to] = [swing?.vectors[step - 1], swing?.vectors[step]];
  if (!swing || !from?.some(Boolean) || !to || String(from) === String(to)) return null;
  const { box, view, features } = swing;
  const frame = new Frame(box, view);
  const weights = plus(from, plus(to, from, -1), part * part * (3 - 2 * part));
  const conic = conicOf(weights, features, view);
  const spot = foot(boundary(conic));
  const [start, [dx, dy]] = spot
    ? [frame.fromView(spot), gradient(conic, spot[0], spot[1])]
    : [[], []];
  const towards = [dx / (box[2] - box[0]), -dy / (box[3] - box[1])];
  /** @param {number} reach */
  const out = (reach) => plus(start, towards, reach / Math.hypot(...towards));
  /** @param {Mark} mark @param {number} share */
  const faded = (mark, share) => ({ ...mark, opacity: (mark.opacity ?? 1) * share });
  const fading = frames[step - 1][1].filter(melts).map((mark) => faded(mark, 1 - part));
  let reach = 0;
  const marks = frames[step][1].flatMap((mark) => {
    if (melts(mark)) return faded(mark, part);
    if (mark.name === "line" && mark.is === "lines")
      return { ...mark, paths: frame.paths(weights, features) };
    if (mark.name !== "arrow") return mark;
    if (!spot) return [];
    if (mark.is === "arrow") reach = Math.hypot(...plus(mark.end, mark.start, -1));
    const moved = mark.is === "arrow" ? { start, end: out(reach) } : { at: out(reach + 14) };
    return /** @type {Mark} */ ({ ...mark, ...moved, clip: box });
  });
  return [...fading, ...marks];
}
