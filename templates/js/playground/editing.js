// Adding, moving and removing points, by keyboard, mouse and finger.
import { plus } from "../learning/points.js";
import { one } from "../page/dom.js";
import { isFinger, onGestures } from "../page/gestures.js";
import { ARROWS } from "../page/input.js";
import { pointerAt } from "../paint/canvas.js";
import { SITE } from "../site.js";
import { say, tuple } from "../wording.js";
import { classNames } from "./readouts.js";
import { withOwn } from "./setup.js";

const KEY_STEP = 12;
const FINGER = 18; // How near a finger must land to pick up a point.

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
    const grains = this.session.view.slice(2).map((reach) => reach / 200);
    return this.plane.scene.valueOf(place, grains);
  }

  /** @param {Spot[]} values @param {number[]} labels @param {{undoable?: boolean, settled?: boolean}} [how] */
  edit(values, labels, how) {
    const { setup, task, view } = this.session;
    const points = { ...task.points, values, labels, target: undefined };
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
  /** The point that a press has landed on, or −1. */
  let index = -1;
  let moved = false;
  /** @param {PointerEvent} event */
  const placeOf = (event) => pointerAt(event, element, plane.width);
  /** @param {PointerEvent} event */
  const isOpposite = (event) => event.button === 2 || event.shiftKey;

  onGestures(element, {
    wants(start) {
      const place = placeOf(start);
      index = isOpposite(start)
        ? -1
        : editor.pointNear(place, isFinger(start) ? FINGER : undefined);
      moved = false;
      editor.showCursor(null);
      return start.button !== 1 && plane.scene.contains(place);
    },
    tap(start) {
      // It must be on the point itself, or none could be added among others.
      if (index >= 0 && editor.pointNear(placeOf(start)) >= 0) editor.remove(index);
      else editor.add(placeOf(start), isOpposite(start));
    },
    drag(now) {
      if (index < 0) return;
      if (isFinger(now)) plane.held = index;
      editor.move(index, placeOf(now), { undoable: !moved, settled: false });
      moved = true;
    },
    drop() {
      plane.held = -1;
      for (const name of ["step", "rest"]) session.announce(name);
    },
  });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("pointermove", (event) =>
    element.classList.toggle("over-point", editor.pointNear(placeOf(event)) >= 0),
  );
}
