import { plus } from "../learning/points.js";
import { ARROWS, holdTouches } from "../page/input.js";

const SLOP = 8; // Pixels that a finger moves before it has shown what it means.
const FINGER = 26; // Pixels around a handle.
const KEY_STEP = 12;

/** The last line of each script in js/controls, which only a figure that needs it fetches. */
export const offerControl = (/** @type {Control} */ control) =>
  Object.assign(document.currentScript ?? {}, { control });

/**
 * Lets the reader drag on a figure. A finger does so at once if it lands on the handle, and else
 * only by a tap or a sideways move: a swipe up or down stays the page's.
 * @param {import("./screen.js").Screen} screen
 * @param {object} how
 * @param {(place: Spot, start: Spot) => void} how.move `start` is one array throughout a drag.
 * @param {() => Spot} [how.at] Where the handle is. The arrow keys move it too.
 * @param {(place: Spot) => boolean} [how.near] Where a finger takes hold at once, if not there.
 * @param {(place: Spot) => boolean} [how.within] Where a drag may start.
 * @param {() => void} [how.reset] For the Reset button, and for a new run.
 * @param {string} [how.hint]
 */
export function grab(screen, { move, at, near, within = () => true, reset, hint = "" }) {
  const { canvas } = screen;
  /** @type {{start: Spot, x: number, y: number, holds: boolean} | null} */
  let drag = null;
  /** @param {Spot} place */
  const isNear = (place) =>
    near?.(place) ??
    (!!at &&
      Math.hypot(...plus(place, at(), -1)) <
        (FINGER * screen.drawing.size[0]) / canvas.clientWidth);
  /** @type {typeof move} */
  const moveTo = (place, start) => {
    move(place, start);
    screen.touch();
  };

  canvas.classList.add("grabbed");
  screen.hint = hint;
  for (const kind of ["run", "reset"]) screen.addEventListener(kind, () => reset?.());
  holdTouches(canvas, (touch) => isNear(screen.pointer(touch)));
  canvas.addEventListener("pointerdown", (event) => {
    const start = screen.pointer(event);
    if (event.button || !event.isPrimary || !within(start)) return;
    canvas.setPointerCapture(event.pointerId);
    const holds = event.pointerType === "mouse" || isNear(start);
    drag = { start, x: event.clientX, y: event.clientY, holds };
    if (holds) moveTo(start, start);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y].map(Math.abs);
    drag.holds ||= dx > SLOP && dx > 1.5 * dy;
    if (drag.holds) moveTo(screen.pointer(event), drag.start);
    else if (dy > SLOP) drag = null;
  });
  canvas.addEventListener("pointerup", () => {
    if (drag && !drag.holds) moveTo(drag.start, drag.start);
    drag = null;
  });
  canvas.addEventListener("pointercancel", () => (drag = null));
  if (!at) return;
  Object.assign(canvas, { role: "application", tabIndex: 0 });
  canvas.addEventListener("keydown", (event) => {
    const direction = ARROWS[event.key];
    if (!direction || event.altKey) return;
    event.preventDefault();
    moveTo(plus(at(), direction, KEY_STEP), at());
  });
}
