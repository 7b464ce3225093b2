import { swung } from "../figures/film.js";
import { offerControl } from "../figures/grab.js";
import { during } from "../page/clock.js";
import { all, made, onButtons, one, prefersStill, setText } from "../page/dom.js";
import { recall, store } from "../page/storage.js";
import { Frame } from "../paint/frame.js";

const SWING_MILLISECONDS = 700;
const TYPED = /^([-+]?(?:\d+\.?\d*|\.\d+))(?:\/([-+]?\d+\.?\d*))?$/;

/** A decimal with either mark, or a fraction. Anything else is NaN. @param {string} text */
function typedNumber(text) {
  const plain = text.normalize("NFKC").trim().replace(/[−–]/g, "-").replace(/[,٫]/g, ".");
  const tight = plain.replace(/\s*([-+/⁄])\s*/g, "$1").replace("⁄", "/");
  const [, above, below = 1] = tight.match(TYPED) ?? [];
  return Number(above) / Number(below);
}

/** Asks about each look in turn. Every answer, and all its arithmetic, comes from the build. */
offerControl((figure, screen) => {
  const form = one(figure, ".exercise");
  const live = () => /** @type {LiveExercise} */ (screen.drawing.live);
  const fields = () => /** @type {HTMLInputElement[]} */ (all(form, "input"));
  const kept = `exercise ${figure.dataset.film}`;
  /** Each look has two places: to judge it, and to correct it. */
  let place = 0;
  /** Weights of the reader's that are not the rule's. @type {Vector | null} */
  let theirs = null;
  /** The one that the keys for a sign and a fraction write in. @type {HTMLInputElement} */
  let lastField;
  const look = () => live().looks.at(place >> 1);

  /** @param {string} key @param {Record<string, unknown>} blanks */
  const worded = (key, blanks = {}) =>
    live().words[key].replace(/\{(\w+)\}/g, (_, name) => String(blanks[name]));

  screen.changes = () => {
    const [{ swing }, now] = [screen.drawing, look()];
    const paths = theirs && swing && new Frame(swing.box, swing.view).paths(theirs, swing.features);
    return { ring: { at: now ? [live().places[now.point]] : [] }, theirs: { paths: paths ?? [] } };
  };

  /** @param {string} text @param {string} [mood] */
  function reply(text, mood = "") {
    setText(one(form, ".reply"), text);
    form.dataset.mood = mood;
  }

  function render() {
    const [{ looks, points, colours, names, spelled }, now] = [live(), look()];
    const before = now?.before ?? spelled.length - 1;
    const { pass } = now ?? looks[looks.length - 1];
    form.dataset.stage = !now ? "done" : place % 2 ? "correct" : "judge";
    const past = looks.slice(0, (place >> 1) + 1).filter((each) => each.pass === pass);
    const beads = past.slice(-8).map((each) => {
      const className = each === now ? "next" : each.sums ? "corrected" : "";
      return made("i", String(each.point + 1), { className });
    });
    one(form, ".so-far").replaceChildren(worded("pass", { pass }), ...beads);
    const lines = now
      ? [points[now.point], worded("score", { sum: now.score }), worded(place % 2 ? "rule" : "ask")]
      : [worded("done"), worded("outcome"), ""];
    all(form, "[data-line]").forEach((line, k) =>
      setText(line, lines[k].replaceAll(" = ", "\u00a0=\u00a0")),
    );
    one(form, ".question b").style.color = now ? `var(--${colours[now.point]}-text)` : "";
    const heads = ["", worded("now"), worded("new")].map((text) => made("small", text));
    const disabled = form.dataset.stage !== "correct";
    const cells = names.flatMap((name, k) => [
      made("small", name),
      made("b", spelled[before][k]),
      made("input", "", { inputMode: "decimal", ariaLabel: worded("field", { name }), disabled }),
    ]);
    one(form, ".weights").replaceChildren(...heads, ...cells);
    [lastField, theirs] = [fields()[0], null];
    figure.classList.toggle("touched", place > 0 || figure.matches(".touched"));
    screen.show(before + 1);
  }

  /** @param {number} to @param {string} why */
  function advance(to, why) {
    const earlier = screen.frame;
    place = to;
    store(kept, [{ ...recall(kept)[0], [identity()]: place }]);
    if (to % 2 === 0) screen.fade();
    render();
    screen.touch();
    reply(worded("yes", { why }), "yes");
    const { frame, drawing } = screen;
    /** @param {number} part */
    const swing = (part) =>
      screen.frame === frame && screen.show(frame, part < 1 ? swung(drawing, frame, part) : null);
    if (frame !== earlier && !prefersStill()) {
      swing(0);
      during(SWING_MILLISECONDS, swing);
    }
    // Whatever had the focus may be gone.
    const next = !look() ? ".undo" : place % 2 ? "input" : "[data-do=right]";
    one(look() ? form : figure, next).focus({ preventScroll: true });
  }

  /** @param {boolean} isWrong */
  function judge(isWrong) {
    const now = look();
    if (!now) return;
    if (isWrong === !!now.sums) advance(place + (isWrong ? 1 : 2), now.verdict);
    else reply(worded("no", { why: now.verdict }), "no");
  }

  function check() {
    const [{ names, weights, leeway }, now] = [live(), look()];
    if (!now?.sums) return;
    const given = fields().map((field) => typedNumber(field.value));
    const unread = given.findIndex((value) => !Number.isFinite(value));
    if (unread >= 0) {
      // Enter after one number goes on to the next.
      const isNext = unread > 0 && !fields()[unread].value;
      if (!isNext || document.activeElement !== fields()[unread - 1])
        reply(worded("no_number", { name: names[unread] }));
      return fields()[unread].focus();
    }
    const faults = fields().flatMap((field, k) => {
      const differs = Math.abs(given[k] - weights[now.before + 1][k]) > leeway;
      field.ariaInvalid = String(differs);
      return differs ? worded("differs", { sum: now.sums?.[k], given: field.value.trim() }) : [];
    });
    if (!faults.length) return advance(place + 1, worded("moved"));
    theirs = [...given, 0].slice(0, screen.drawing.swing?.vectors[0].length);
    screen.repaint();
    reply(worded("no", { why: faults.join(" ") }), "no");
    one(form, "[aria-invalid=true]").focus();
  }

  /** A phone's keypad has no minus and no slash. @param {(text: string) => string} change */
  function write(change) {
    lastField.value = change(lastField.value);
    lastField.focus();
    lastField.setSelectionRange(lastField.value.length, lastField.value.length);
  }

  /** Tells the runs of one figure apart, and a run from its older self. */
  const identity = () => JSON.stringify([live().points, live().spelled, live().looks.length]);

  function resume() {
    for (const button of all(form, "button")) {
      const name = button.matches(".square") ? "ariaLabel" : "textContent";
      button[name] = worded(button.dataset.do ?? "");
    }
    place = recall(kept)[0]?.[identity()] ?? 0;
    render();
    reply(worded("conventions"));
  }

  onButtons(form, {
    right: () => judge(false),
    wrong: () => judge(true),
    minus: () => write((text) => `−${text}`.replace(/^−\s*[-−]/, "")),
    fraction: () => write((text) => `${text}/`),
    show() {
      const sums = look()?.sums?.join("\n") ?? "";
      advance(place + 1, "");
      reply(sums);
    },
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    check();
  });
  form.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLInputElement) lastField = target;
  });
  // The field keeps the focus, and so a phone its keypad.
  for (const key of all(form, ".square"))
    key.addEventListener("mousedown", (event) => event.preventDefault());
  // On a slide, an arrow with nowhere to go in its field is a clicker's.
  form.addEventListener("keydown", ({ key, target }) => {
    const end = { ArrowLeft: 0, ArrowRight: lastField.value.length }[key];
    if (!figure.closest(".slide") || target !== lastField) return;
    if (lastField.selectionStart !== end || lastField.selectionEnd !== end) return;
    lastField.blur();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  });

  // A deck resets each slide as it opens. Only the reader's own Reset loses their place.
  one(figure, ".undo").addEventListener("click", () => store(kept, []), true);
  for (const kind of ["run", "reset"]) screen.addEventListener(kind, () => queueMicrotask(resume));
  screen.go = (frame) => {
    const first = live().looks.findIndex(({ before }) => before >= frame - 1);
    queueMicrotask(() => {
      place = 2 * (first < 0 ? live().looks.length : first);
      render();
    });
  };
  resume();
});
