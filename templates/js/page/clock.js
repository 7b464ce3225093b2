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

  /** @param {Element} element @param {(seconds: number) => boolean} tick */
  constructor(element, tick, rootMargin = "0px") {
    this.tick = tick;
    watchView(element, rootMargin, (isNear) => {
      this.visible = isNear;
      if (this.wanted) this.wake();
    });
  }

  /** @param {number} [previous] The time of the last frame, if it is still running. */
  wake(previous) {
    this.wanted = true;
    if (!this.visible) return;
    this.request ||= requestAnimationFrame((now) => {
      try {
        this.wanted = this.tick(Math.min(0.1, (now - (previous ?? now - 16)) / 1000));
      } finally {
        this.request = 0;
      }
      if (this.wanted) this.wake(now);
    });
  }
}
