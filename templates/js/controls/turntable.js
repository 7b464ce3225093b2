import { grab, offerControl } from "../figures/grab.js";

const UNITS_A_FRAME = 16;

/** The frames from the poster to the last make one full turn. */
offerControl((_, screen) => {
  let from = 0;
  grab(screen, {
    move(place, start, isFirst) {
      const { poster, frames } = screen.drawing;
      const count = frames.length - 1 - poster;
      if (isFirst) from = Math.max(0, screen.frame - poster);
      const turned = from + Math.round((place[0] - start[0]) / UNITS_A_FRAME);
      if (count) screen.go(poster + (((turned % count) + count) % count));
    },
  });
});
