// The data of site_builder/export/player_data.py, which describes its form, as frames of marks.
import { conicOf } from "../learning/boundary.js";
import { between, plus } from "../learning/points.js";
import { Frame } from "../paint/frame.js";

/** What each sort of mark makes of its paths and its words. */
const SHAPES = /** @type {Record<string, (paths: Spot[][], words: string) => object>} */ ({
  lines: (paths) => ({ paths }),
  area: (paths) => ({ paths }),
  dots: ([at]) => ({ at }),
  arrow: ([[start, end]]) => ({ start, end }),
  text: ([[at]], text) => ({ at, text }),
  picture: ([corners], words) => ({ box: corners.flat(), rows: words.split(" ") }),
});

/** @param {Film} film @returns {Drawing} */
export function drawingOf(film) {
  const [backdrop, points] = marksOf(film.layers, film);
  const [kept, shown] = [film.kept, film.shown].map((frames) => marksOf(frames, film));
  return { ...film, backdrop, points, frames: kept.map((marks, step) => [marks, shown[step]]) };
}

/** @param {PackedMark[][]} frames @param {Film} film */
function marksOf(frames, { styles, grain }) {
  /** The paths of each mark, by its style. @type {number[][][][]} */
  let now = [];
  return frames.map((marks) => {
    const earlier = now;
    now = [];
    return marks.map(([style, words, ...paths]) => {
      const alike = (now[style] ??= []);
      const old = earlier[style]?.[alike.length];
      alike.push(paths);
      const spots = paths.map((path, which) => {
        path.forEach((_, k) => (path[k] += old?.[which]?.[k] ?? path[k - 2] ?? 0));
        return path.flatMap((x, k) => (k % 2 ? [] : [[x / grain, path[k + 1] / grain]]));
      });
      return /** @type {Mark} */ ({ ...styles[style], ...SHAPES[styles[style].is](spots, words) });
    });
  });
}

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
  const weights = between(from, to, part * part * (3 - 2 * part));
  const out = frame.wayOut(conicOf(weights, features, view));
  /** @param {Mark} mark @param {number} share */
  const faded = (mark, share) => ({ ...mark, opacity: (mark.opacity ?? 1) * share });
  const fading = frames[step - 1][1].filter(melts).map((mark) => faded(mark, 1 - part));
  let reach = 0;
  const marks = frames[step][1].flatMap((mark) => {
    if (melts(mark)) return faded(mark, part);
    if (mark.name === "line" && mark.is === "lines")
      return { ...mark, paths: frame.paths(weights, features) };
    if (mark.name !== "arrow") return mark;
    if (!out) return [];
    if (mark.is === "arrow") reach = Math.hypot(...plus(mark.end, mark.start, -1));
    const moved =
      mark.is === "arrow" ? { start: out(0), end: out(reach) } : { at: out(reach + 14) };
    return /** @type {Mark} */ ({ ...mark, ...moved, clip: box });
  });
  return [...fading, ...marks];
}
