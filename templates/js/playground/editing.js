// Adding, moving and removing points, by keyboard, mouse and finger.
import { plus } from "../learning/points.js";
import { one } from "../page/dom.js";
import { isFinger, onGestures } from "../page/gestures.js";
import { ARROWS, isTaken } from "../page/input.js";
import { pointerAt } from "../paint/canvas.js";
import { SITE } from "../site.js";
import { say, tuple } from "../wording.js";
import { classNames } from "./readouts.js";
import { withOwn } from "./setup.js";

const KEY_STEP = 12;
const FINGER = 18; // How near a finger must land to pick up a point.

/** @param {Playground} playground */
export function mountEditing(playground) {
  const { root, plane, session } = playground;
  const { element } = plane;
  const points = () => session.task.points;
  /** The point that a press has landed on or the keyboard is on, or −1. Others may share its spot. */
  let chosen = -1;
  let moved = false;

  /** The nearest point's index, or −1. @param {Spot} place */
  function pointNear([x, y], reach = plane.scene.radius + 3) {
    let nearest = -1;
    points().values.forEach((value, index) => {
      const [across, down] = plane.scene.place(value);
      const distance = Math.hypot(across - x, down - y);
      if (distance < reach) [nearest, reach] = [index, distance];
    });
    return nearest;
  }

  /** With no more digits than a pixel warrants, which keeps links short. @param {Spot} place */
  const valueOf = (place) => plane.scene.valueOf(place, 200);

  /** @param {Spot[]} values @param {{undoable?: boolean, settled?: boolean}} [how] */
  function edit(values, labels = points().labels, how) {
    const { setup, view } = session;
    const edited = { ...points(), values, labels, target: undefined };
    session.change(withOwn(setup, { ...setup.own, points: edited, view }), how);
  }

  /** @param {Spot} place @param {boolean} opposite */
  function add(place, opposite) {
    const { values, labels } = points();
    if (values.length >= SITE.limits.POINTS) return playground.tell(say("playground.plane.full"));
    const pink = !!one(root, ".brush .pink :checked");
    edit([...values, valueOf(place)], [...labels, pink === opposite ? -1 : 1]);
  }

  /** @param {number} index */
  const remove = (index) =>
    edit(points().values.toSpliced(index, 1), points().labels.toSpliced(index, 1));

  /** @param {Spot} place @param {{undoable?: boolean, settled?: boolean}} how */
  const moveChosen = (place, how) =>
    points().values[chosen] &&
    edit(points().values.with(chosen, valueOf(place)), points().labels, how);

  /** The point under the keyboard's cursor, or −1. @param {Spot} cursor */
  function under(cursor) {
    const stays = String(points().values[chosen]) === String(cursor);
    return stays ? chosen : pointNear(plane.scene.place(cursor));
  }

  /** @param {Spot | null} cursor */
  function showCursor(cursor) {
    if (cursor === plane.cursor) return;
    plane.cursor = cursor;
    session.announce("step");
  }

  element.addEventListener("blur", () => showCursor(null));
  element.addEventListener("keydown", (event) => {
    if (isTaken(event)) return;
    const [{ key, shiftKey, repeat }, { values }] = [event, points()];
    let cursor = plane.cursor ?? session.view.slice(0, 2);
    const [place, index, direction] = [plane.scene.place(cursor), under(cursor), ARROWS[key]];
    if (direction) {
      const to = plus(place, direction, KEY_STEP);
      chosen = shiftKey ? index : -1;
      moveChosen(to, { undoable: !repeat });
      cursor = valueOf(to);
    } else if (key === "[" || key === "]") {
      const next = key === "]" ? index + 1 : Math.max(0, index) - 1;
      chosen = (next + values.length) % values.length;
      cursor = values[chosen] ?? cursor;
    } else if (key === "Enter" && (index < 0 || shiftKey)) add(place, shiftKey);
    else if (!["Enter", "Delete", "Backspace"].includes(key)) return;
    else if (index >= 0) remove(index);
    event.preventDefault();
    showCursor(cursor);
    const label = points().labels[under(cursor)];
    const blanks = { name: classNames(session.task)[Number(label > 0)], place: tuple(cursor) };
    playground.tell(say(label ? "playground.plane.point_at" : "playground.plane.empty_at", blanks));
  });

  /** @param {PointerEvent} event */
  const placeOf = (event) => pointerAt(event, element, plane.width);
  /** @param {PointerEvent} event */
  const isOpposite = (event) => event.button === 2 || event.shiftKey;

  onGestures(element, {
    wants(start) {
      const reach = isFinger(start) ? FINGER : undefined;
      chosen = isOpposite(start) ? -1 : pointNear(placeOf(start), reach);
      moved = false;
      showCursor(null);
      return start.button !== 1 && plane.scene.contains(placeOf(start));
    },
    tap(start) {
      // It must be on the point itself, or none could be added among others.
      if (chosen >= 0 && pointNear(placeOf(start)) >= 0) remove(chosen);
      else add(placeOf(start), isOpposite(start));
    },
    drag(now) {
      if (isFinger(now)) plane.held = chosen;
      moveChosen(placeOf(now), { undoable: !moved, settled: false });
      moved = true;
    },
    drop() {
      plane.held = -1;
      for (const name of ["step", "rest"]) session.announce(name);
    },
  });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("pointermove", (event) =>
    element.classList.toggle("over-point", pointNear(placeOf(event)) >= 0),
  );
}
