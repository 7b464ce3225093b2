import { grab, offerControl } from "../figures/grab.js";
import { dot, plus } from "../learning/points.js";
import { Frame } from "../paint/frame.js";
import { SITE } from "../site.js";
import { equals, say, spelling, tuple } from "../wording.js";

/** @typedef {{w: Vector, bias: number, point: Spot, view: View, box: Box}} LiveShadow */

/** Lets the reader drag the point that casts a shadow on w. */
offerControl((_, screen) => {
  const live = () => /** @type {LiveShadow} */ (screen.drawing.live);
  const frame = () => new Frame(live().box, live().view);
  let { point } = live();

  /** As in figures/shadow.py. */
  function account() {
    const { w, bias } = live();
    const [length, product] = [Math.hypot(...w), Number(dot(w, point).toFixed(12))];
    const score = Number((product + bias).toFixed(12));
    const numbers = { cast: product / length, length, product, score };
    const spelled = spelling([...Object.values(numbers), ...w, ...point]);
    const blanks = {
      ...Object.fromEntries(Object.entries(numbers).map(([name, n]) => [name, spelled(n)])),
      ...{ w: tuple(w, spelled), point: tuple(point, spelled), bias: spelled(bias) },
      is: equals(...Object.values(numbers)),
    };
    const words = (/** @type {string} */ form) => ({ text: say("live.shadow." + form, blanks) });
    const verdict = words(score > 0 ? "pink" : score ? "violet" : "tie");
    return { ...numbers, words, verdict, total: words(bias ? "biased" : "score") };
  }

  screen.changes = () => {
    if (point === live().point) return /** @type {Changes} */ ({});
    const { w } = live();
    const { cast, length, score, words, verdict, total } = account();
    const [origin, spot, foot] = [[0, 0], point, plus([0, 0], w, cast / length)].map((value) =>
      frame().place(value),
    );
    const [a, b] = [origin, spot].map((end) => {
      const way = plus(end, foot, -1);
      return plus([0, 0], way, 15 / Math.max(15, Math.hypot(...way)));
    });
    const { name, shape } = SITE.classes[Number(score > 0)];
    return {
      shadow: { paths: [[origin, foot]] },
      level: { paths: frame().paths([...w, -dot(w, point)], "plain") },
      corner: { paths: [[a, plus(a, b), b].map((shift) => plus(foot, shift))] },
      point: { at: [spot], colour: score ? name : "muted", shape },
      letter: { at: [spot[0] + 24, spot[1]] },
      guess: verdict,
      score: total,
      ...Object.fromEntries(["cast", "product", "parts"].map((form) => [form, words(form)])),
    };
  };

  grab(screen, {
    hint: say("live.shadow.hint"),
    at: () => frame().place(point),
    within: (place) => frame().contains(place),
    reset: () => ({ point } = live()),
    move(place) {
      point = frame().valueOf(place);
      screen.show(0);
      const { verdict, total } = account();
      screen.announce(`${verdict.text}. ${total.text}`);
    },
  });
});
