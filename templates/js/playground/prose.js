// A link in the prose, such as #room=1, sets the nearest playground and starts it.
import { all, prefersStill } from "../page/dom.js";
import { openLink } from "./address.js";

/** @param {import("./playground.js").Playground[]} playgrounds */
export function mountProseLinks(playgrounds) {
  document.addEventListener("click", (event) => {
    const anchor = event.target instanceof Element && event.target.closest('a[href^="#"]');
    const link = (anchor && anchor.getAttribute("href")?.slice(1)) || "";
    const elsewhere = event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!anchor || elsewhere || !playgrounds.length || !/^\w+=/.test(link)) return;
    event.preventDefault();
    const blocks = all(document, "article > *, .slide");
    /** @param {Element} element */
    const place = (element) => blocks.findIndex((block) => block.contains(element));
    /** @param {{root: Element}} playground */
    const distance = ({ root }) => Math.abs(place(root) - place(anchor));
    const playground = playgrounds.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    const { top, bottom } = playground.plane.element.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) {
      // So that Back returns to the sentence.
      history.pushState(history.state, "");
      playground.root.scrollIntoView({ behavior: prefersStill() ? "auto" : "smooth" });
    }
    playground.root.focus({ preventScroll: true });
    playground.touched = true;
    if (openLink(playground, link, { undoable: true }) && !/(^|&)(step|checked)=/.test(link))
      playground.session.play(true);
  });
}
