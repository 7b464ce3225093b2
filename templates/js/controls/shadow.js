import { offerPoint } from "../figures/grab.js";
import { dot, plus, scaled } from "../learning/points.js";
import { SITE } from "../site.js";
import { equals, say, spelling, tuple } from "../wording.js";

/** @typedef {{w: Vector, bias: number, point: Spot, view: View, box: Box}} LiveShadow */

/** Lets the reader drag the point that casts a shadow on w. The sums are figures/shadow.py's. */
offerPoint((/** @type {LiveShadow} */ { w, bias }, point, frame) => {
  const [length, product] = [Math.hypot(...w), Number(dot(w, point).toFixed(12))];
  const [cast, score] = [product / length, Number((product + bias).toFixed(12))];
  const numbers = { cast, length, product, score };
  const spelled = spelling([...Object.values(numbers), ...w, ...point]);
  const blanks = {
    ...Object.fromEntries(Object.entries(numbers).map(([name, n]) => [name, spelled(n)])),
    ...{ w: tuple(w, spelled), point: tuple(point, spelled), bias: spelled(bias) },
    is: equals(...Object.values(numbers)),
  };
  const words = (/** @type {string} */ form) => ({ text: say("live.shadow." + form, blanks) });

  const [origin, spot, foot] = [[0, 0], point, scaled(w, cast / length)].map((v) => frame.place(v));
  const [a, b] = [origin, spot].map((end) => {
    const way = plus(end, foot, -1);
    return scaled(way, 15 / Math.max(15, Math.hypot(...way)));
  });
  const { name, shape } = SITE.classes[Number(score > 0)];
  const changes = {
    shadow: { paths: [[origin, foot]] },
    level: { paths: frame.paths([...w, -dot(w, point)], "plain") },
    corner: { paths: [[a, plus(a, b), b].map((shift) => plus(foot, shift))] },
    point: { at: [spot], colour: score ? name : "muted", shape },
    letter: { at: [spot[0] + 24, spot[1]] },
    guess: words(score > 0 ? "pink" : score ? "violet" : "tie"),
    score: words(bias ? "biased" : "score"),
    ...Object.fromEntries(["cast", "product", "parts"].map((form) => [form, words(form)])),
  };
  return { changes, said: `${changes.guess.text}. ${changes.score.text}` };
});
