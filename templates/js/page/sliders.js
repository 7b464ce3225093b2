const SIDEWAYS = 6; // Pixels.

/**
 * A browser moves a slider to a finger the moment that it lands, even if it is only scrolling past.
 * This holds the change back until the finger has tapped, or has moved sideways.
 */
export function mountSliders() {
  /** @type {{slider: HTMLInputElement, was: string, wanted: string, x: number, y: number} | null} */
  let touch = null;
  let scrolling = false;
  /** @template {keyof WindowEventMap} K @param {K} kind @param {(event: WindowEventMap[K]) => void} listener */
  const first = (kind, listener) => addEventListener(kind, listener, true);

  function release() {
    const held = touch;
    touch = null;
    if (!held || scrolling || held.wanted === held.was) return;
    held.slider.value = held.wanted;
    for (const kind of ["input", "change"])
      held.slider.dispatchEvent(new Event(kind, { bubbles: true }));
  }

  first("pointerdown", ({ target: slider, pointerType, clientX: x, clientY: y }) => {
    const isSlider = slider instanceof HTMLInputElement && slider.type === "range";
    const was = isSlider ? slider.value : "";
    touch = isSlider && pointerType === "touch" ? { slider, was, wanted: was, x, y } : null;
    scrolling = false;
  });
  first("pointermove", ({ clientX, clientY }) => {
    if (!touch) return;
    const [dx, dy] = [clientX - touch.x, clientY - touch.y].map(Math.abs);
    scrolling ||= dy > SIDEWAYS && dy >= dx;
    if (dx > SIDEWAYS && !scrolling) release();
  });
  first("pointercancel", () => (scrolling = true));
  for (const kind of /** @type {const} */ (["touchend", "touchcancel"]))
    first(kind, () => setTimeout(release));
  for (const kind of /** @type {const} */ (["input", "change"]))
    first(kind, (event) => {
      if (event.target !== touch?.slider) return;
      event.stopImmediatePropagation();
      if (kind === "input") touch.wanted = touch.slider.value;
      touch.slider.value = touch.was;
    });
}
