import { all } from "../page/dom.js";
import { loadScript } from "../page/files.js";
import { mountPoint } from "./point.js";
import { mountDials } from "./dials.js";
import { mountPlayer } from "./player.js";
import { Screen } from "./screen.js";

/** By the name of a kind's controls. @type {Record<string, typeof mountPlayer>} */
const MOUNTS = {
  player: mountPlayer,
  turntable: mountPlayer,
  point: mountPoint,
  dials: mountDials,
};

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
        loadScript(figure.dataset.film ?? "").then(({ film }) =>
          MOUNTS[figure.dataset.controls ?? ""](figure, new Screen(figure, film)),
        );
      },
      { rootMargin: "500px" },
    );
    observer.observe(figure);
  }
}
