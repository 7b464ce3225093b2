// The reader's own data in; the picture, the points, the run and its command out.
import { scaleOf } from "../learning/points.js";
import { copyText } from "../page/copy.js";
import { TYPING, comesFrom, field, onButtons, one } from "../page/dom.js";
import { SITE, UserError } from "../site.js";
import { decode, readTable } from "../tables/reading.js";
import { asCsv } from "../tables/writing.js";
import { counted } from "../wording.js";
import { POINTS_FILE, commandFor, passesOf, recordOf } from "./record.js";
import { viewAround, withOwn } from "./setup.js";

/** @typedef {import("./playground.js").Playground} Playground */

/** @param {Playground} playground */
export function mountImports(playground) {
  const { root, session, say } = playground;

  /** @param {string} text */
  const useText = (text) =>
    playground.attempt(() => {
      const { points, leftOut } = readTable(text, SITE.defaults);
      const setup = { ...session.setup, options: { ...session.setup.options, standardize: false } };
      session.change(withOwn(setup, points, viewAround(points, scaleOf(points.values, false))));
      const gaps = leftOut ? ` Left out ${counted(leftOut, "row")} with a missing value.` : "";
      say(`Read ${counted(points.labels.length, "point")}.${gaps}`);
    }, "Your points are unchanged.");

  /** @param {File | undefined} file */
  async function useFile(file) {
    if (!file) return;
    if (file.size > SITE.limits.FILE_BYTES)
      return say("That file is past the limit of 100 MB.", true);
    useText(decode(new Uint8Array(await file.arrayBuffer())));
  }

  const chooser = field(root, "file");
  chooser.addEventListener("change", async () => {
    await useFile(chooser.files?.[0]);
    chooser.value = "";
  });
  onButtons(root, { "use-text": () => useText(field(root, "table").value) });
  root.addEventListener("dragover", (event) => event.preventDefault());
  root.addEventListener("drop", (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    return file ? useFile(file) : useText(event.dataTransfer?.getData("text") ?? "");
  });
  document.addEventListener("paste", (event) => {
    if (!playground.isAttended || comesFrom(event, TYPING)) return;
    const text = event.clipboardData?.getData("text");
    return text ? useText(text) : useFile(event.clipboardData?.files[0]);
  });
}

/** @param {Playground} playground */
export function mountExports(playground) {
  const { root, session, plane, say } = playground;

  function passes() {
    if (new Set(session.task.points.labels).size < 2)
      throw new UserError("First place a point of each colour.");
    const ahead = session.foresee();
    return Math.min(passesOf(session.task, session.run.pass), ahead.done ? ahead.pass : Infinity);
  }

  function copyCommand() {
    const box = one(root, ".command");
    box.textContent = commandFor(session.setup, session.task, passes());
    box.hidden = false;
    const needs = session.setup.own ? ` It reads ${POINTS_FILE}: save the points beside it.` : "";
    copyText(box).then((copied) =>
      say(`The command is ${copied ? "copied" : "selected below"}.${needs}`),
    );
  }

  const saveRun = () =>
    save("perceptron-run.json", JSON.stringify(recordOf(session.task, passes())));
  onButtons(root, {
    picture: () => plane.flattened().toBlob((blob) => blob && save("perceptron.png", blob)),
    csv: () => save(POINTS_FILE, asCsv(session.task.points)),
    run: () => playground.attempt(saveRun),
    command: () => playground.attempt(copyCommand),
  });
}

/** @param {string} name @param {BlobPart} data */
function save(name, data) {
  const href = URL.createObjectURL(new Blob([data]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
