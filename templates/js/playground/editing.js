// Adding, moving and removing points, by keyboard, mouse and finger.
import { plus } from "../learning/points.js";
import { one } from "../page/dom.js";
import { ARROWS } from "../page/input.js";
import { pointerAt } from "../paint/canvas.js";
import { SITE } from "../site.js";
import { say, tuple } from "../wording.js";
import { classNames } from "./readouts.js";
import { withOwn } from "./setup.js";

const KEY_STEP = 12;
const DRAG = 4;
const FINGER = 18; // How near a finger must land to pick up a point.
const HOLD_MILLISECONDS = 250;

/** The edits, and the keys for them. */
export class Editor {
  /** The point that the keyboard was last on, which may share its spot with others. */
  chosen = -1;

  /** @param {import("./playground.js").Playground} playground */
  constructor(playground) {
    this.playground = playground;
    this.plane = playground.plane;
    this.session = playground.session;
    const { element } = this.plane;
    element.addEventListener("keydown", (event) => this.key(event) && event.preventDefault());
    element.addEventListener("blur", () => this.showCursor(null));
  }

  /** The nearest point's index, or −1. @param {Spot} place @param {number} reach */
  pointNear([x, y], reach = this.plane.scene.radius + 3) {
    let nearest = -1;
    this.session.task.points.values.forEach((value, index) => {
      const [across, down] = this.plane.scene.place(value);
      const distance = Math.hypot(across - x, down - y);
      if (distance < reach) [nearest, reach] = [index, distance];
    });
    return nearest;
  }

  /** With no more digits than a pixel warrants, which keeps links short. @param {Spot} place */
  valueOf(place) {
    return this.plane.scene.valueOf(place).map((value, k) => {
      const power = Math.floor(Math.log10(this.session.view[k + 2] / 200));
      return Number(`${Math.round(value / 10 ** power)}e${power}`);
    });
  }

  /** @param {Spot[]} values @param {number[]} labels @param {{undoable?: boolean, settled?: boolean}} [how] */
  edit(values, labels, how) {
    const { setup, task, view } = this.session;
    const points = { ...task.points, values, labels };
    this.session.change(withOwn(setup, { ...setup.own, points, view }), how);
  }

  /** @param {Spot} place @param {boolean} opposite */
  add(place, opposite) {
    const { values, labels } = this.session.task.points;
    if (values.length >= SITE.limits.POINTS)
      return this.playground.tell(say("playground.plane.full"));
    const pink = !!one(this.playground.root, ".brush .pink :checked");
    this.edit([...values, this.valueOf(place)], [...labels, pink === opposite ? -1 : 1]);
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

  /** The point under the keyboard's cursor, or −1. @param {Spot} cursor */
  under(cursor) {
    const stays = String(this.session.task.points.values[this.chosen]) === String(cursor);
    return stays ? this.chosen : this.pointNear(this.plane.scene.place(cursor));
  }

  /** Says whether the key was ours. @param {KeyboardEvent} event */
  key({ key, shiftKey, ctrlKey, metaKey, altKey, repeat }) {
    if (ctrlKey || metaKey || altKey) return false;
    const { values } = this.session.task.points;
    let cursor = this.plane.cursor ?? this.session.view.slice(0, 2);
    const [place, index] = [this.plane.scene.place(cursor), this.under(cursor)];
    const direction = ARROWS[key];
    if (direction) {
      const to = plus(place, direction, KEY_STEP);
      this.chosen = shiftKey ? index : -1;
      if (this.chosen >= 0) this.move(index, to, { undoable: !repeat });
      cursor = this.valueOf(to);
    } else if (key === "[" || key === "]") {
      const next = key === "]" ? index + 1 : Math.max(0, index) - 1;
      this.chosen = (next + values.length) % values.length;
      cursor = values[this.chosen] ?? cursor;
    } else if (key === "Enter" && (index < 0 || shiftKey)) this.add(place, shiftKey);
    else if (!["Enter", "Delete", "Backspace"].includes(key)) return false;
    else if (index >= 0) this.remove(index);
    this.showCursor(cursor);
    const { task } = this.session;
    const label = task.points.labels[this.under(cursor)];
    const blanks = { name: classNames(task)[Number(label > 0)], place: tuple(cursor) };
    this.playground.tell(
      say(label ? "playground.plane.point_at" : "playground.plane.empty_at", blanks),
    );
    return true;
  }

  /** @param {Spot | null} cursor */
  showCursor(cursor) {
    if (cursor === this.plane.cursor) return;
    this.plane.cursor = cursor;
    this.session.announce("step");
  }
}

/** @param {Editor} editor */
export function mountPointer(editor) {
  const { plane, session } = editor;
  const { element } = plane;
  /** @type {{index: number, start: Spot, opposite: boolean, moved: boolean} | null} */
  let grip = null;
  let waiting = 0;
  /** @param {PointerEvent} event */
  const placeOf = (event) => pointerAt(event, element, plane.width);

  /** @param {number} index */
  function hold(index) {
    clearTimeout(waiting);
    if (plane.held === index) return;
    plane.held = index;
    session.announce("step");
  }

  /** @param {PointerEvent} event */
  function press(event) {
    const start = placeOf(event);
    element.onclick = null;
    if (!event.isPrimary || event.button === 1 || !plane.scene.contains(start)) return;
    const [opposite, finger] = [
      event.button === 2 || event.shiftKey,
      event.pointerType === "touch",
    ];
    const index = opposite ? -1 : editor.pointNear(start, finger ? FINGER : undefined);
    grip = { index, start, opposite, moved: false };
    if (finger) waiting = setTimeout(() => hold(index), HOLD_MILLISECONDS);
    element.setPointerCapture(event.pointerId);
    editor.showCursor(null);
  }

  /** @param {PointerEvent} event */
  function drag(event) {
    const place = placeOf(event);
    if (!grip) return element.classList.toggle("over-point", editor.pointNear(place) >= 0);
    const finger = event.pointerType === "touch";
    const [dx, dy] = plus(place, grip.start, -1);
    if (!event.isPrimary || (!grip.moved && Math.hypot(dx, dy) < (finger ? 2 : 1) * DRAG)) return;
    if (finger && plane.held < 0) {
      if (Math.abs(dx) < 2 * Math.abs(dy)) grip.index = -1;
      hold(grip.index);
    }
    if (grip.index >= 0) editor.move(grip.index, place, { undoable: !grip.moved, settled: false });
    grip.moved = true;
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (!grip || !event.isPrimary) return;
    const { index, start, opposite, moved } = grip;
    const tapped = !moved && plane.held < 0 && event.type === "pointerup";
    grip = null;
    hold(-1);
    if (moved && index >= 0) session.announce("rest");
    if (!tapped) return;
    // A tap must be on the point itself, or none could be added among others.
    const act = () =>
      index >= 0 && editor.pointNear(start) >= 0
        ? editor.remove(index)
        : editor.add(start, opposite);
    // A touch that only stops the page's scrolling is followed by no click.
    if (event.pointerType === "touch") element.onclick = act;
    else act();
  }

  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("pointerdown", press);
  element.addEventListener("pointermove", drag);
  element.addEventListener("pointerup", release);
  element.addEventListener("pointercancel", release);
  element.addEventListener(
    "touchmove",
    (event) => plane.held >= 0 && event.cancelable && event.preventDefault(),
    { passive: false },
  );
}
