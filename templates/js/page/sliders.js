import { all } from "./dom.js";
import { isFinger, onGestures } from "./gestures.js";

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
