// Reads the data of site_builder/export/player_data.py, which describes its form.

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
