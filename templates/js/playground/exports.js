// What the reader takes away: a link, a command, the picture, the points and the run.
import { copyText } from "../page/copy.js";
import { onButtons, one } from "../page/dom.js";
import { save } from "../page/files.js";
import { UserError } from "../site.js";
import { say } from "../wording.js";
import { POINTS_FILE, commandFor, pointsFile, reachOf } from "./command.js";
import { isTooLong } from "./link.js";
import { slideOf } from "./picture.js";
import { recordOf } from "./record.js";
import { generatorOf } from "./setup.js";
import { SITE_FOLDER, withReader } from "./tables.js";

/** @param {import("./playground.js").Playground} playground */
export function mountExports(playground) {
  const { root, session } = playground;
  const near = one(root, ".saves");
  let savedText = "";

  function reach() {
    if (new Set(session.task.points.labels).size < 2)
      throw new UserError(say("playground.save.one_class"));
    const found = reachOf(session.run);
    return { ...found, note: found.cut ? say("playground.save.cut", { pass: found.passes }) : "" };
  }

  /** @param {string} text @param {string[]} notes */
  async function copy(text, ...notes) {
    const box = Object.assign(one(root, ".command"), { textContent: text, hidden: false });
    const outcome = say(
      (await copyText(box)) ? "playground.save.copied" : "playground.save.selected",
    );
    playground.tell([outcome, ...notes].join(" "), { near });
  }

  const actions = {
    link() {
      if (isTooLong(playground.link)) throw new UserError(say("playground.link.too_long"));
      const path = SITE_FOLDER === undefined ? "" : `${SITE_FOLDER}playground.html`;
      const page = new URL(path, location.href);
      copy(`${page.href}#${playground.link}`);
    },
    command() {
      const { setup, task } = session;
      const far = reach();
      const text = generatorOf(setup) ? "" : pointsFile(task.points).text;
      if (text && text !== savedText) actions.csv();
      const needs = text && say("playground.save.needs_file", { file: POINTS_FILE });
      copy(commandFor(setup, task, far), needs, far.note);
    },
    picture: () => slideOf(session).toBlob((blob) => blob && save("perceptron.png", blob)),
    csv: () => save(POINTS_FILE, (savedText = pointsFile(session.task.points).text)),
    run() {
      const { passes, note } = reach();
      save("perceptron-run.json", JSON.stringify(recordOf(session.task, passes)));
      playground.tell(note, { near });
    },
  };
  /** @param {string} name */
  const readsBack = (name) => name === "csv" || (name === "command" && !generatorOf(session.setup));
  for (const [name, action] of Object.entries(actions))
    onButtons(root, {
      [name]: () => withReader(readsBack(name), () => playground.attempt(action, near)),
    });
}
