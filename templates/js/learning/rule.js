import { dot, plus } from "./points.js";
import { SHUFFLES, permutation } from "./randomness.js";

/** Rosenblatt's rule, one point at a time. As in Python, the weights are w/η, the bias last. */
export class Learner {
  pass = 1;
  position = 0;
  checked = 0;
  corrections = 0;
  /** In this pass. */
  mistakes = 0;
  done = false;
  /** @type {Check | null} */
  last = null;

  /** @param {Task} task */
  constructor(task) {
    this.task = task;
    this.weights = task.start;
    this.order = this.orderOfPass();
  }

  orderOfPass() {
    const { options, examples } = this.task;
    if (options.order === "file") return null;
    return permutation(options.seed, SHUFFLES + this.pass, examples.length);
  }

  /** Looks at the next point. */
  check() {
    const { examples } = this.task;
    if (this.position === examples.length) {
      this.pass++;
      this.position = this.mistakes = 0;
      this.order = this.orderOfPass();
    }
    const index = this.order ? this.order[this.position] : this.position;
    const before = this.weights;
    const score = dot(before, examples[index]);
    const wrong = score <= 0;
    if (wrong) {
      this.weights = plus(before, examples[index]);
      this.corrections++;
      this.mistakes++;
    }
    this.checked++;
    this.done = ++this.position === examples.length && !this.mistakes;
    return (this.last = { index, before, score, wrong });
  }
}
