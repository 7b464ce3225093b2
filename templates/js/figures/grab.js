import { plus } from "../learning/points.js";
import { onGestures } from "../page/gestures.js";
import { ARROWS } from "../page/input.js";
import { Frame } from "../paint/frame.js";

const FINGER = 26; // Pixels around a handle.
const KEY_STEP = 12;

/** The last line of each script in js/controls, which only a figure that needs it fetches. */
export const offerControl = (/** @type {Control} */ control) =>
  Object.assign(document.currentScript ?? {}, { control });

/**
 * Lets the reader drag on a figure. A finger that lands on the handle may go in any direction.
 * @param {import("./screen.js").Screen} screen
 * @param {object} how
 * @param {(place: Spot, start: Spot, isFirst: boolean) => void} how.move `start` is where the drag began.
 * @param {() => Spot} [how.at] Where the handle is. The arrow keys move it too.
 * @param {(place: Spot) => boolean} [how.near] Where a finger takes hold at once, if not there.
 * @param {(place: Spot) => boolean} [how.within] Where a drag may start.
 * @param {() => void} [how.reset] For the Reset button, and for a new run.
 */
export function grab(screen, { move, at, near, within = () => true, reset }) {
  const { canvas } = screen;
  let isFirst = true;
  /** @param {Spot} place */
  const isNear = (place) =>
    near?.(place) ??
    (!!at &&
      Math.hypot(...plus(place, at(), -1)) <
        (FINGER * screen.drawing.size[0]) / canvas.clientWidth);
  /** @param {Spot} place @param {Spot} start */
  const moveTo = (place, start) => {
    move(place, start, isFirst);
    isFirst = false;
    screen.touch();
  };

  canvas.classList.add("grabbed");
  for (const kind of ["run", "reset"]) screen.addEventListener(kind, () => reset?.());
  onGestures(canvas, {
    wants: (start) => (isFirst = !start.button && within(screen.pointer(start))),
    holds: (start) => isNear(screen.pointer(start)),
    tap: (start) => moveTo(screen.pointer(start), screen.pointer(start)),
    drag: (now, start) => moveTo(screen.pointer(now), screen.pointer(start)),
  });
  if (!at) return;
  Object.assign(canvas, { role: "application", tabIndex: 0 });
  canvas.addEventListener("keydown", (event) => {
    const direction = ARROWS[event.key];
    if (!direction || event.altKey) return;
    event.preventDefault();
    moveTo(plus(at(), direction, KEY_STEP), at());
  });
}

/**
 * The control of a figure with one point to drag.
 * @template {{point: Spot, view: View, box: Box}} Live
 * @param {(live: Live, point: Spot, frame: Frame) => {changes: Changes, said: string}} shownAt
 */
export const offerPoint = (shownAt) =>
  offerControl((_, screen) => {
    const live = () => /** @type {Live} */ (screen.drawing.live);
    const frame = () => new Frame(live().box, live().view);
    /** Where the reader has put it. @type {Spot | null} */
    let moved = null;
    screen.changes = () => (moved ? shownAt(live(), moved, frame()).changes : {});
    grab(screen, {
      at: () => frame().place(moved ?? live().point),
      within: (place) => frame().contains(place),
      reset: () => (moved = null),
      move(place) {
        moved = frame().valueOf(place);
        screen.show(0);
        screen.announce(shownAt(live(), moved, frame()).said);
      },
    });
  });
