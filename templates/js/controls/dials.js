import { offerControl } from "../figures/grab.js";
import { dot } from "../learning/points.js";
import { all, one } from "../page/dom.js";
import { Frame } from "../paint/frame.js";
import { number, say } from "../wording.js";

/** Lets the reader set a threshold unit's weights. */
offerControl((figure, screen) => {
  const live = () => /** @type {LiveGate} */ (screen.drawing.live);
  const { inputs, truth, presets } = live();
  /** @type {HTMLInputElement[]} */
  const sliders = all(figure, ".dials input");
  const setting = () => sliders.map((slider) => slider.valueAsNumber);
  const outputs = () => inputs.map((pair) => Number(dot(pair, setting()) > setting()[2]));
  const scores = () =>
    Object.entries(truth).map(([name, wanted]) => ({
      name,
      right: outputs().filter((out, row) => out === wanted[row]).length,
    }));

  screen.changes = () => {
    const [first, second, threshold] = setting();
    const frame = new Frame(live().box, live().view);
    const weights = [first, second, -threshold];
    /** @param {number} out */
    const giving = (out) =>
      inputs.filter((_, row) => outputs()[row] === out).map((pair) => frame.place(pair));
    return {
      "weight-x": { text: `× ${number(first)}` },
      "weight-y": { text: `× ${number(second)}` },
      threshold: { text: `> ${number(threshold)}` },
      line: { paths: frame.paths(weights, "plain") },
      side: { paths: [frame.side(weights)] },
      quiet: { at: giving(0) },
      firing: { at: giving(1) },
      ...Object.fromEntries(outputs().map((out, row) => [`out${row + 1}`, { text: String(out) }])),
      ...Object.fromEntries(
        scores().map(({ name, right }) => [
          `${name}5`,
          { text: `${right}/4`, bold: right === 4, colour: right === 4 ? "line-text" : "ink" },
        ]),
      ),
    };
  };

  function update() {
    screen.show(0);
    const said = scores().map(({ name, right }) =>
      say("live.gate.score", { gate: say("live.gate." + name), right }),
    );
    screen.announce(said.join(", "));
  }

  /** @param {Vector} values */
  const set = (values) =>
    sliders.forEach((slider, index) => (slider.valueAsNumber = values[index]));
  one(figure, ".dials").addEventListener("input", update);
  for (const button of all(figure, "[data-preset]")) {
    button.addEventListener("click", () => {
      set(presets[button.dataset.preset ?? ""]);
      update();
    });
  }
  for (const kind of ["run", "reset"]) screen.addEventListener(kind, () => set(live().unit));
  set(live().unit);
});
