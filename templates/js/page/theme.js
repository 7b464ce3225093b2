import { all } from "./dom.js";

const DARK = "(prefers-color-scheme:dark)";

/** The light and dark switch. The page's head has already applied any stored choice. */
export function mountTheme() {
  const { dataset } = document.documentElement;
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : matchMedia(DARK).matches);
  const buttons = all(document, "[data-do=theme]");
  /** @type {HTMLSourceElement[]} */
  const sources = all(document, `source[media*="${DARK}"]`);
  const queries = sources.map((source) => source.media);

  function show() {
    for (const button of buttons) button.ariaPressed = String(isDark());
    if (!dataset.theme) return;
    const always = isDark() ? "(min-width: 0px)" : "(max-width: 0px)";
    sources.forEach((source, index) => (source.media = queries[index].replace(DARK, always)));
  }

  for (const button of buttons) {
    button.addEventListener("click", () => {
      dataset.theme = isDark() ? "light" : "dark";
      show();
      try {
        localStorage.theme = dataset.theme;
      } catch {
        // Where storage is forbidden, the choice lasts for this page only.
      }
    });
  }
  matchMedia(DARK).addEventListener("change", show);
  show();
}
