import { Clock } from "../page/clock.js";
import { field, onButtons, one, prefersStill, setText, showPlaying } from "../page/dom.js";
import { clamp } from "../paint/frame.js";
import { say } from "../wording.js";

/**
 * Play, pause, step and scrub.
 * @param {HTMLElement} figure @param {import("./screen.js").Screen} screen
 */
export function mountPlayer(figure, screen) {
  const { frames, poster } = screen.drawing;
  const last = frames.length - 1;
  const scrubber = field(figure, "frame");
  const fps = Number(figure.dataset.fps);
  const startsItself = "autoplay" in figure.dataset && !prefersStill();
  let playing = false;
  let resting = false;
  let position = 0;

  /** @param {number} frame */
  function show(frame) {
    screen.show(frame);
    scrubber.value = String(frame);
    setText(
      one(figure, ".frame-number"),
      say("live.player.position", { frame: frame + 1, frames: last + 1 }),
    );
  }

  /** @param {boolean} wanted */
  function play(wanted) {
    // A figure rests on its poster, but its story begins at the start.
    if (wanted && (resting || screen.frame === last)) show(0);
    resting = false;
    position = screen.frame;
    showPlaying(one(figure, "[data-do=play]"), (playing = wanted));
    if (wanted) clock.wake();
  }

  /** @param {number} frame */
  function hold(frame) {
    play(false);
    show(clamp(frame, 0, last));
  }

  function restart() {
    show(startsItself ? 0 : poster);
    play(startsItself);
    resting = !startsItself;
  }

  const clock = new Clock(
    screen.canvas,
    (seconds) => {
      if (!playing) return false;
      position = Math.min(last, position + seconds * fps);
      if (Math.floor(position) !== screen.frame) show(Math.floor(position));
      if (position === last) play(false);
      return playing;
    },
    "-20% 0px",
  );

  scrubber.max = String(last);
  scrubber.addEventListener("input", () => hold(scrubber.valueAsNumber));
  figure.addEventListener("enter", restart);
  onButtons(figure, {
    play: () => play(!playing),
    back: () => hold(screen.frame - 1),
    forward: () => hold(screen.frame + 1),
  });
  if (figure.dataset.controls === "turntable") turnByDragging(screen, poster, last, hold);
  restart();
}

/**
 * The frames from `first` to `last` make one full turn.
 * @param {import("./screen.js").Screen} screen @param {number} first @param {number} last
 * @param {(frame: number) => void} hold
 */
function turnByDragging(screen, first, last, hold) {
  const { canvas } = screen;
  const count = last - first;
  let grip = { x: 0, frame: 0 };
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    grip = { x: event.clientX, frame: Math.max(0, screen.frame - first) };
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    const turned = grip.frame + Math.round((event.clientX - grip.x) / 12);
    hold(first + (((turned % count) + count) % count));
  });
}
