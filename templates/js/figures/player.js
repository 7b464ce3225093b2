import { Clock } from "../page/clock.js";
import {
  field,
  onButtons,
  one,
  prefersStill,
  setText,
  showPlaying,
  watchView,
} from "../page/dom.js";
import { clamp } from "../paint/frame.js";
import { number, say } from "../wording.js";
import { swung } from "./film.js";

const SWING = 0.65; // Of a frame's time. For the rest, the line stands still.
const FASTEST_SWING = 12; // Frames a second.

/**
 * Play, pause, step and scrub.
 * @param {HTMLElement} figure @param {import("./screen.js").Screen} screen
 */
export function mountPlayer(figure, screen) {
  const scrubber = field(figure, "frame");
  const counter = one(figure, ".counter");
  const last = () => screen.drawing.frames.length - 1;
  const startsItself = "autoplay" in figure.dataset && !prefersStill();
  let playing = false;
  let resting = false;
  let waiting = false; // To start by itself, once it is well in view.
  let inView = false;
  // Between k − 1 and k, frame k shows, and its line is on its way.
  let [position, goal] = [0, 0];

  /** @param {number} moment */
  function show(moment) {
    const frame = Math.ceil((position = moment));
    const { drawing } = screen;
    const part = (moment - frame + 1) / SWING;
    const swings = part < 1 && drawing.fps <= FASTEST_SWING && !prefersStill();
    const between = swings ? swung(drawing, frame, part) : null;
    if (between || screen.between || frame !== screen.frame) screen.show(frame, between);
    const [count, total] = [drawing.counts[frame], drawing.counts[last()]];
    const text = drawing.counted
      ? say("live.player.position", { frame: count, frames: total })
      : null;
    Object.assign(scrubber, { max: last(), value: frame, ariaValueText: text });
    setText(counter, text ?? "");
    // As wide as it will get, or the slider beside it would shrink under the reader's hand.
    counter.style.minWidth = `${2 * number(total).length + 1.5}ch`;
  }

  /** @param {number} from @param {number} [to] */
  function go(from, to = from, shownAsPlaying = to > from) {
    resting = waiting = false;
    goal = clamp(to, 0, last());
    show(clamp(from, 0, last()));
    showPlaying(one(figure, "[data-do=play]"), (playing = shownAsPlaying));
    clock.wake();
  }

  function play() {
    if (resting || screen.frame === last()) return go(0, last());
    go(screen.frame, last());
  }

  /** On its poster, though its story begins at the start. */
  function rest() {
    go(screen.drawing.poster);
    resting = true;
  }

  // It runs while the picture or the buttons beneath it show, so "Pause" is never a lie.
  const clock = new Clock(
    screen.canvas,
    (seconds) => {
      if (position >= goal) return false;
      const { fps } = screen.drawing;
      show(Math.min(goal, position + seconds * (playing ? fps : Math.max(fps, 2))));
      if (position === goal) go(goal);
      return position < goal;
    },
    "150px",
  );
  watchView(screen.canvas, "-30% 0px", (isNear) => {
    inView = isNear;
    if (waiting && inView) play();
  });

  screen.go = go;
  screen.addEventListener("run", () => {
    if (playing) return go(0, last());
    const { poster } = screen.drawing;
    go(waiting ? poster : screen.frame);
    resting = screen.frame === poster;
  });
  screen.addEventListener("reset", rest);
  scrubber.addEventListener("input", () => go(scrubber.valueAsNumber));
  onButtons(figure, {
    play: () => (playing ? go(screen.frame) : play()),
    back: () => go(screen.frame - 1),
    // A hair past the frame, so that the next shows at once, and its line then swings.
    forward: () => go(screen.frame + 1e-6, screen.frame + 1, false),
  });
  if (startsItself) go(0);
  else rest();
  waiting = startsItself;
}
