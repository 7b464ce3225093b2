import { plus } from "../learning/points.js";
import { ARROWS, field, holdTouches } from "../page/dom.js";
import { pointerAt } from "../paint/canvas.js";
import { SITE } from "../site.js";
import { tuple } from "../wording.js";
import { withOwn } from "./setup.js";

const DRAG = 4;
const FINGER = 14; // How near a finger must land to drag a point.
const KEY_STEP = 12;

/** Adding, moving and deleting points, by mouse, finger or keyboard. */
export class Editor {
  /** @type {{index: number, start: Spot, opposite: boolean, moved: boolean} | null} */
  grip = null;

  /** @param {import("./playground.js").Playground} playground */
  constructor({ root, plane, session, say }) {
    this.root = root;
    this.plane = plane;
    this.session = session;
    this.say = say;
    const { element } = plane;
    holdTouches(element, (touch) => this.pointNear(this.placeOf(touch), FINGER) >= 0);
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener("pointerdown", (event) => this.press(event));
    element.addEventListener("pointermove", (event) => this.drag(event));
    element.addEventListener("pointerup", (event) => this.release(event));
    element.addEventListener("pointercancel", () => (this.grip = null));
    element.addEventListener("keydown", (event) => this.key(event) && event.preventDefault());
    element.addEventListener("blur", () => this.showCursor(null));
  }

  /** @param {{clientX: number, clientY: number}} event */
  placeOf(event) {
    return pointerAt(event, this.plane.element, this.plane.width);
  }

  /** The nearest point's index, or −1. @param {Spot} place @param {number} reach */
  pointNear([x, y], reach = this.plane.radius + 3) {
    let nearest = -1;
    this.session.task.points.values.forEach((value, index) => {
      const [across, down] = this.plane.frame.place(value);
      const distance = Math.hypot(across - x, down - y);
      if (distance < reach) [nearest, reach] = [index, distance];
    });
    return nearest;
  }

  /** With no more digits than a pixel warrants, which keeps links short. @param {Spot} place */
  valueOf(place) {
    return this.plane.frame.valueOf(place).map((value, k) => {
      const power = Math.floor(Math.log10(this.session.view[k + 2] / 200));
      return Number(`${Math.round(value / 10 ** power)}e${power}`);
    });
  }

  /** @param {Spot[]} values @param {number[]} labels @param {{undoable?: boolean, settled?: boolean}} [how] */
  edit(values, labels, how) {
    const { setup, task, view } = this.session;
    this.session.change(withOwn(setup, { ...task.points, values, labels }, view), how);
  }

  /** @param {Spot} place @param {boolean} opposite */
  add(place, opposite) {
    const { values, labels } = this.session.task.points;
    if (values.length >= SITE.limits.POINTS)
      return this.say("That is as many points as it can hold.");
    const label = field(this.root, "class").checked === opposite ? -1 : 1;
    this.edit([...values, this.valueOf(place)], [...labels, label]);
  }

  /** @param {number} index */
  remove(index) {
    const { values, labels } = this.session.task.points;
    this.edit(
      values.filter((_, i) => i !== index),
      labels.filter((_, i) => i !== index),
    );
  }

  /** @param {number} index @param {Spot} place @param {{undoable?: boolean, settled?: boolean}} [how] */
  move(index, place, how) {
    const { values, labels } = this.session.task.points;
    this.edit(
      values.map((value, i) => (i === index ? this.valueOf(place) : value)),
      labels,
      how,
    );
  }

  /** @param {PointerEvent} event */
  press(event) {
    const start = this.placeOf(event);
    if (!event.isPrimary || event.button === 1 || !this.plane.frame.contains(start)) return;
    const opposite = event.button === 2 || event.shiftKey;
    const index = opposite
      ? -1
      : this.pointNear(start, event.pointerType === "touch" ? FINGER : undefined);
    this.grip = { index, start, opposite, moved: false };
    this.plane.element.setPointerCapture(event.pointerId);
    this.showCursor(null);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const { grip } = this;
    const place = this.placeOf(event);
    if (!grip) {
      this.plane.element.classList.toggle("over-point", this.pointNear(place) >= 0);
      return;
    }
    const slop = event.pointerType === "touch" ? 2 * DRAG : DRAG;
    if (!event.isPrimary || (!grip.moved && Math.hypot(...plus(place, grip.start, -1)) < slop))
      return;
    if (grip.index >= 0) this.move(grip.index, place, { undoable: !grip.moved, settled: false });
    grip.moved = true;
  }

  /** @param {PointerEvent} event */
  release(event) {
    const { grip } = this;
    if (!grip || !event.isPrimary) return;
    this.grip = null;
    if (grip.moved) this.session.announce("rest");
    // A tap must be on the point itself, or none could be added among others.
    else if (grip.index >= 0 && this.pointNear(grip.start) >= 0) this.remove(grip.index);
    else this.add(grip.start, grip.opposite);
  }

  /** Says whether the key was ours. @param {KeyboardEvent} event */
  key({ key, shiftKey, ctrlKey, metaKey, altKey, repeat }) {
    if (ctrlKey || metaKey || altKey) return false;
    const { values } = this.session.task.points;
    const place = this.plane.frame.place(this.plane.cursor ?? this.session.view);
    const index = this.pointNear(place);
    const direction = ARROWS[key];
    let cursor = this.plane.frame.valueOf(place);
    if (direction) {
      const to = plus(place, direction, KEY_STEP);
      if (shiftKey && index >= 0) this.move(index, to, { undoable: !repeat });
      cursor = this.valueOf(to);
    } else if (key === "[" || key === "]") {
      cursor =
        values.at(key === "]" ? (index + 1) % values.length : Math.max(0, index) - 1) ?? cursor;
    } else if (key === "Enter" && (index < 0 || shiftKey)) this.add(place, shiftKey);
    else if (!["Enter", "Delete", "Backspace"].includes(key)) return false;
    else if (index >= 0) this.remove(index);
    this.showCursor(cursor);
    const { labels, classes } = this.session.task.points;
    const under = labels[this.pointNear(this.plane.frame.place(cursor))];
    this.say(`${under ? classes[Number(under > 0)] : "Empty"} at ${tuple(cursor)}.`);
    return true;
  }

  /** @param {Spot | null} cursor */
  showCursor(cursor) {
    if (cursor === this.plane.cursor) return;
    this.plane.cursor = cursor;
    this.session.announce("step");
  }
}
