import { setFragment } from "../page/address.js";
import { all, one, setText } from "../page/dom.js";
import { sparingly } from "../page/sparingly.js";
import { clamp } from "../paint/frame.js";
import { say } from "../wording.js";
import { SlideAnimation } from "./animation.js";
import { fitSlide } from "./fit.js";
import { mountDeckKeys, mountSwipes } from "./gestures.js";
import { Presenter } from "./presenter.js";

/** Which slide shows, and all that can be done to it. */
export class Deck {
  slides = all(document, ".slide");
  index = -1;
  /** Whether each animation waits at its start, to be stepped through. */
  stepping = false;
  animation = new SlideAnimation(this.slides[0]);
  presenter = new Presenter(this);
  address = sparingly(() => setFragment(String(this.index + 1)));

  /** By the name of their buttons, here and in the presenter's window. */
  actions = {
    previous: () => this.go(this.index - 1),
    next: () => this.go(this.index + 1),
    notes: () => this.showNotes(!document.body.classList.contains("with-notes")),
    presenter: () => this.presenter.open(),
    stepping: () => this.setStepping(!this.stepping),
    "full-screen": () =>
      document.fullscreenElement
        ? document.exitFullscreen()
        : document.documentElement.requestFullscreen?.(),
  };

  get slide() {
    return this.slides[this.index];
  }

  /** @param {number} index */
  go(index) {
    index = clamp(index, 0, this.slides.length - 1);
    if (index === this.index) return;
    this.index = index;
    this.slides.forEach((slide, place) => {
      slide.classList.toggle("current", place === index);
      slide.classList.toggle("upcoming", place === index + 1);
    });
    this.fit();
    const place = say("deck.place", { number: index + 1, total: this.slides.length });
    setText(one(document, ".slide-number"), place);
    this.address.write();
    for (const figure of all(this.slide, "[data-film]")) figure.dispatchEvent(new Event("enter"));
    this.animation.leave();
    this.animation = new SlideAnimation(this.slide);
    if (this.stepping && !this.animation.links.length) this.animation.rewind();
    this.presenter.refresh();
  }

  /** A clicker's press: a frame of a held animation, or else a link, or else a slide. @param {number} by */
  advance(by) {
    if (!this.animation.step(by) && !this.animation.followLink(by)) this.go(this.index + by);
  }

  /** The address holds a slide's number, or the id of something on a slide. */
  follow() {
    const anchor = location.hash.slice(1);
    const target = document.getElementById(anchor);
    const holder = this.slides.findIndex((slide) => slide.contains(target));
    this.go(holder < 0 ? (parseInt(anchor) || 1) - 1 : holder);
  }

  fit(slides = this.slides.slice(this.index, this.index + 2)) {
    slides.forEach(fitSlide);
  }

  /** Once they have a window of their own, the audience's never shows them. @param {boolean} wanted */
  showNotes(wanted) {
    const shown = document.body.classList.toggle("with-notes", wanted && !this.presenter.isOpen);
    one(document, ".deck-bar [data-do=notes]").ariaPressed = String(shown);
    this.fit();
  }

  /** @param {boolean} wanted */
  setStepping(wanted) {
    this.stepping = wanted;
    one(document, ".deck-bar [data-do=stepping]").ariaPressed = String(wanted);
    if (wanted) this.animation.rewind();
    else this.animation.held = false;
  }

  /** @param {HTMLElement} bar */
  listenTo(bar) {
    for (const [name, action] of Object.entries(this.actions))
      bar.querySelector(`[data-do=${name}]`)?.addEventListener("click", action);
  }
}

export function mountDeck() {
  const deck = new Deck();
  deck.listenTo(one(document, ".deck-bar"));
  mountDeckKeys(deck);
  mountSwipes(deck);
  addEventListener("hashchange", () => deck.follow());
  addEventListener("resize", () => deck.fit());
  addEventListener("beforeprint", () => deck.fit(deck.slides));
  document.fonts.addEventListener("loadingdone", () => deck.fit());
  document.fonts.ready.then(() => deck.fit());
  deck.follow();
}
