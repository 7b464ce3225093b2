// One rule for every figure: a touch that scrolls the page, or stops it scrolling, changes nothing.
import { all } from "./dom.js";

/** Pixels that a pointer moves before it has shown what it means. */
const SLOP = { mouse: 3, finger: 8 };
/** A drag sets off at least this much farther sideways than up or down. */
const SIDEWAYS = 1.5;
/** A page that scrolled this lately is still moving. */
const MOVING_MILLISECONDS = 100;

let scrolled = -Infinity;
addEventListener("scroll", ({ timeStamp }) => (scrolled = timeStamp));

/**
 * Tells taps and drags from scrolling. A finger drags only by setting off sideways.
 * `start` is the press with which the gesture began, and is one object throughout it.
 * @param {HTMLElement} element
 * @param {object} on
 * @param {(start: PointerEvent) => boolean} [on.wants] Whether the press is of any interest.
 * @param {(start: PointerEvent) => boolean} [on.holds] Where a finger may set off in any direction.
 * @param {(start: PointerEvent) => void} [on.tap] By any button of a mouse.
 * @param {(now: PointerEvent, start: PointerEvent) => void} [on.drag]
 * @param {(last: PointerEvent, start: PointerEvent) => void} [on.drop] However a drag ends.
 */
export function onGestures(element, { wants, holds, tap, drag, drop }) {
  /** @type {{start: PointerEvent, last?: PointerEvent, held: boolean, stops: boolean} | null} */
  let grip = null;

  /** @param {PointerEvent} now */
  function move(now) {
    if (now.pointerId !== grip?.start.pointerId) return;
    const { start, last, held, stops } = grip;
    const [dx, dy] = [now.clientX - start.clientX, now.clientY - start.clientY].map(Math.abs);
    if (!last) {
      if (Math.hypot(dx, dy) < SLOP[isFinger(start) ? "finger" : "mouse"]) return;
      if (isFinger(start) && !held && (stops || dx < SIDEWAYS * dy)) return end();
    }
    grip.last = now;
    drag?.(now, start);
  }

  function end(tapped = false) {
    const ended = grip;
    grip = null;
    if (ended?.last) drop?.(ended.last, ended.start);
    else if (ended && tapped) tap?.(ended.start);
  }

  element.style.touchAction = "pan-y pinch-zoom";
  element.addEventListener("pointerdown", (start) => {
    end(); // A second finger means a pinch.
    if (!start.isPrimary || wants?.(start) === false) return;
    const stops = start.timeStamp - scrolled < MOVING_MILLISECONDS;
    grip = { start, stops, held: !stops && !!holds?.(start) };
  });
  addEventListener("pointermove", move);
  addEventListener("pointercancel", () => end());
  // A finger's tap waits for its click, since a touch that stops a scroll is followed by none.
  // Only a slider, which never has one, must go by when the page last moved.
  addEventListener("pointerup", (event) => {
    if (grip?.last || !isFinger(event)) end(true);
    else if (element.matches("input")) end(!grip?.stops);
  });
  element.addEventListener("click", () => end(true));
  if (holds)
    element.addEventListener(
      "touchmove",
      (event) => grip?.held && event.cancelable && event.preventDefault(),
      { passive: false },
    );
}

/** A pen scrolls as a finger does. @param {PointerEvent} event */
export const isFinger = ({ pointerType }) => pointerType !== "mouse";

/**
 * A browser moves a slider to a finger the moment that it lands, even if it is only scrolling past.
 * This holds the change back until the finger has tapped, or dragged.
 */
export function mountSliders() {
  for (const slider of /** @type {HTMLInputElement[]} */ (all(document, "[type=range]"))) {
    /** @type {{was: string, wanted: string} | null} */
    let held = null;
    const release = () => {
      const { was, wanted } = held ?? {};
      held = null;
      if (!wanted || wanted === was) return;
      slider.value = wanted;
      for (const kind of ["input", "change"])
        slider.dispatchEvent(new Event(kind, { bubbles: true }));
    };
    /** @param {Event} event */
    const holdBack = (event) => {
      if (!held || event.target !== slider || !event.isTrusted) return;
      event.stopImmediatePropagation();
      if (event.type === "input") held.wanted = slider.value;
      slider.value = held.was;
    };
    onGestures(slider, {
      wants: (start) => !!(held = isFinger(start) ? { was: slider.value, wanted: "" } : null),
      tap: release,
      drag: release,
    });
    for (const kind of ["input", "change"]) addEventListener(kind, holdBack, true);
    // Once the browser is done with the touch, keys and screen readers must get through.
    for (const kind of ["touchend", "touchcancel"])
      slider.addEventListener(kind, () => setTimeout(() => (held = null)));
  }
}
