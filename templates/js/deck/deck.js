import { setFragment, sparingly } from "../page/address.js";
import { all, onButtons, one, setText } from "../page/dom.js";
import { isFinger, onGestures } from "../page/gestures.js";
import { comesFrom } from "../page/input.js";
import { clamp } from "../paint/frame.js";
import { say } from "../wording.js";
import { fitSlide } from "./fit.js";
import { mountDeckKeys } from "./keys.js";
import { Presenter } from "./presenter.js";
import { Steps } from "./steps.js";

const SWIPE = 50; // Pixels.

/** Which slide shows, and all that can be done to it. */
export class Deck {
  slides = all(document, ".slide");
  plans = this.slides.map((slide) => new Steps(slide));
  index = -1;
  /** Whether each animation waits at its start, to be stepped through. */
  stepping = false;
  presenter = new Presenter(this);
  address = sparingly(() => setFragment(String(this.index + 1)));

  /** By the name of their buttons, here and in the presenter's window. */
  actions = {
    previous: () => this.advance(-1),
    next: () => this.advance(1),
    notes: () => this.showNotes(!document.body.classList.contains("with-notes")),
    presenter: () => this.presenter.open(),
    stepping: () => this.setStepping(!this.stepping),
    "full-screen": () =>
      document.fullscreenElement
        ? document.exitFullscreen()
        : document.documentElement.requestFullscreen?.(),
  };

  get steps() {
    return this.plans[this.index];
  }

  get slide() {
    return this.slides[this.index];
  }

  /** @param {number} index */
  go(index, backwards = false) {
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
    this.steps.enter(backwards);
    this.presenter.refresh();
  }

  /** A press: the slide's own next step, or else the next slide. @param {number} by */
  advance(by) {
    if (!(by > 0 ? this.steps.forward() : this.steps.back())) this.go(this.index + by, by < 0);
  }

  /** The address holds a slide's number, or the id of something on a slide. */
  follow() {
    const anchor = location.hash.slice(1).split("&")[0]; // The rest is a playground's.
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
    for (const steps of this.plans) steps.waits = wanted;
    this.steps.take(this.steps.at);
  }
}

export function mountDeck() {
  const deck = new Deck();
  onButtons(one(document, ".deck-bar"), deck.actions);
  mountDeckKeys(deck);
  onGestures(document.documentElement, {
    wants: (start) => isFinger(start) && !comesFrom(start, ".plane, .grabbed, input"),
    drop({ clientX }, start) {
      const across = start.clientX - clientX;
      if (Math.abs(across) > SWIPE) deck.advance(Math.sign(across));
    },
  });
  addEventListener("hashchange", () => deck.follow());
  addEventListener("resize", () => deck.fit());
  addEventListener("beforeprint", () => deck.fit(deck.slides));
  document.fonts.addEventListener("loadingdone", () => deck.fit());
  document.fonts.ready.then(() => deck.fit());
  deck.follow();
}
