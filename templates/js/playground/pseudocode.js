// The rule in use, line by line, with this step's numbers.
import { all, one, setText } from "../page/dom.js";
import { number, say, tuple } from "../wording.js";

/** @param {import("../learning/state.js").State} state */
export function weightsText({ task, apart: { weights, bias } }) {
  const text = `w = ${tuple(weights, 2)}`;
  return task.options.bias ? `${text}, b = ${number(bias, 2)}` : text;
}

/** Whether the rule answers with other weights than its last. @param {Task} task */
export const keepsAnswer = ({ options }) => ["pocket", "averaged"].includes(options.rule);

/** @param {HTMLElement} root @param {Task} task */
export function showCode(root, task) {
  const { order, bias, ties, rule } = task.options;
  const tie = `t ≠ sign(z), sign(0) = ${ties === "pink" ? "+1" : "−1"}`;
  const code = [
    say(`playground.code.order.${order === "file" ? "shuffled" : order}`),
    bias ? "z = w·p + b" : "z = w·p",
    say("playground.code.test", { condition: ties === "wrong" ? `t·z ≤ ${task.band}` : tie }),
    bias ? "w += η·t·p;  b += η·t" : "w += η·t·p",
    keepsAnswer(task) ? say(`playground.code.rule.${rule}`) : "",
    say("playground.code.repeat"),
  ];
  all(root, ".rule li").forEach((line, index) => {
    line.hidden = !code[index];
    setText(one(line, "code"), code[index]);
  });
}

/** @param {number} score @param {boolean} wrong @param {number} band */
function outcomeOf(score, wrong, band) {
  if (!score && !wrong) return say("playground.code.tie");
  const comparison = `${number(score)} ${wrong ? "≤" : ">"} ${band}`;
  if (wrong && score > 0) return say("playground.code.close", { comparison });
  return say(wrong ? "playground.code.wrong" : "playground.code.right", { comparison });
}

/** @param {HTMLElement} root @param {import("./run.js").Run} run */
export function showValues(root, run) {
  const { task, done, last, pass, state } = run;
  const values = ["", "", "", "", last && keepsAnswer(task) ? weightsText(run.answer) : "", ""];
  let lit = 0;
  if (done)
    [lit, values[3], values[5]] = [5, weightsText(state), say("playground.code.clean", { pass })];
  else if (last) {
    const { index, wrong } = last;
    const [label, z] = [task.points.labels[index], last.state.score(index)];
    const seen = task.examples[index].slice(0, -1).map((value) => value * label);
    lit = wrong ? 3 : 2;
    values[0] = `p = ${tuple(seen, 2)}, t = ${label > 0 ? "+1" : "−1"}`;
    values[1] = `z = ${number(z)}`;
    values[2] = outcomeOf(z * label, wrong, task.band);
    values[3] = weightsText(state);
  }
  all(root, ".rule li").forEach((line, index) => {
    line.classList.toggle("lit", index === lit);
    setText(one(line, "samp"), values[index]);
  });
}
