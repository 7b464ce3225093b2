import { all } from "../page/dom.js";
import { mountCorrection } from "./correction.js";
import { mountGate } from "./gate.js";
import { mountPlayer } from "./player.js";
import { Screen } from "./screen.js";

const MOUNTS = { player: mountPlayer, correction: mountCorrection, gate: mountGate };

/** Brings each figure to life as it nears the screen. Until then, and on paper, it is a still. */
export function mountFigures() {
  addEventListener("scroll", () => document.documentElement.classList.add("scrolled"), {
    once: true,
  });
  for (const figure of all(document, "[data-film]")) {
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        observer.disconnect();
        const script = document.createElement("script");
        script.src = figure.dataset.film ?? "";
        script.onload = () =>
          MOUNTS[script.film.wide.live?.kind ?? "player"](figure, new Screen(figure, script.film));
        document.head.append(script);
      },
      { rootMargin: "500px" },
    );
    observer.observe(figure);
  }
}
