import { all, one, setText } from "../page/dom.js";

/** A figure's `vary` controls, and the numbers in its caption that follow them. */
export class Choices {
  /** @param {HTMLElement} figure @param {() => void} changed */
  constructor(figure, changed) {
    this.figure = figure;
    this.controls = all(figure, "[data-vary]").map((element) => {
      /** @type {HTMLInputElement[]} */
      const inputs = all(element, "input");
      /** @type {string[]} */
      const labels = JSON.parse(element.dataset.labels ?? "");
      element.addEventListener("input", changed);
      return { element, key: element.dataset.vary ?? "", inputs, labels };
    });
    /** The values with which the figure starts, each by its place in its list. */
    this.first = Object.fromEntries(
      this.controls.map(({ key, element }) => [key, Number(element.dataset.first)]),
    );
    this.pick(this.first);
    /** The values of the run that is on the screen. */
    this.shown = this.first;
    // On paper the picture is the first run's, so the caption must be too.
    addEventListener("beforeprint", () => this.write(this.first));
    addEventListener("afterprint", () => this.write(this.shown));
  }

  get values() {
    return Object.fromEntries(
      this.controls.map(({ key, inputs }) => [
        key,
        inputs.length > 1 ? inputs.findIndex((each) => each.checked) : inputs[0].valueAsNumber,
      ]),
    );
  }

  /** The number of the run with these values. The last control counts fastest. */
  runOf(values = this.values) {
    return this.controls.reduce((run, { key, labels }) => run * labels.length + values[key], 0);
  }

  /** @param {Record<string, number>} changes */
  pick(changes) {
    const values = { ...this.values, ...changes };
    for (const { element, key, inputs, labels } of this.controls) {
      if (inputs.length > 1) inputs[values[key]].checked = true;
      else {
        inputs[0].valueAsNumber = values[key];
        inputs[0].ariaValueText = labels[values[key]];
        setText(one(element, ".value"), labels[values[key]]);
      }
    }
  }

  /** The controls' run is now on the screen. Says whether it is another than before. */
  show() {
    const isNew = this.runOf() !== this.runOf(this.shown);
    this.shown = this.values;
    if (isNew) this.write(this.shown);
    return isNew;
  }

  /** @param {Record<string, number>} values */
  write(values) {
    const run = this.runOf(values);
    for (const part of all(this.figure, "[data-follows]"))
      part.innerHTML = JSON.parse(part.dataset.follows ?? "")[run];
    for (const link of all(this.figure, "[data-leads]")) {
      const address = JSON.parse(link.dataset.leads ?? "")[run];
      link.setAttribute("href", address);
      link.hidden = !address;
    }
  }
}
