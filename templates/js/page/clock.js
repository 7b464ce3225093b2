import { watchView } from "./dom.js";

/**
 * Calls `step` on each screen frame for so long, with the share of that time gone, up to 1.
 * @param {number} milliseconds @param {(part: number) => void} step
 */
export function during(milliseconds, step, since = performance.now()) {
  requestAnimationFrame(() => {
    const part = Math.min(1, (performance.now() - since) / milliseconds);
    step(part);
    if (part < 1) during(milliseconds, step, since);
  });
}

/** Calls `tick` on each screen frame for as long as it returns true, and only while in view. */
export class Clock {
  visible = false;
  wanted = false;
  request = 0;
  /** @type {number | null} */
  previous = null;

  /** @param {Element} element @param {(seconds: number) => boolean} tick */
  constructor(element, tick, rootMargin = "0px") {
    this.tick = tick;
    watchView(element, rootMargin, (isNear) => {
      this.visible = isNear;
      if (this.wanted) this.wake();
    });
  }

  wake() {
    this.wanted = true;
    if (this.visible) this.request ||= requestAnimationFrame((now) => this.run(now));
    else this.previous = null;
  }

  /** @param {number} now */
  run(now) {
    this.request = 0;
    this.wanted = this.tick(Math.min(0.1, (now - (this.previous ?? now - 16)) / 1000));
    this.previous = this.wanted ? now : null;
    if (this.wanted) this.wake();
  }
}
