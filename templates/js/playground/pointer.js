// Editing by mouse and finger. A swipe belongs to the page: a finger drags a point only after
// holding it for a moment, or by setting off sideways from it.
import { plus } from "../learning/points.js";
import { pointerAt } from "../paint/canvas.js";

const DRAG = 4;
const FINGER = 18; // How near a finger must land to pick up a point.
const HOLD_MILLISECONDS = 250;

/** @param {import("./editing.js").Editor} editor */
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
