// The ways in for a reader's own table, and out for their work. js/reader.js does the rest.
import { addressOf } from "../page/address.js";
import { field, onButtons, one } from "../page/dom.js";
import { SITE_FOLDER } from "../page/files.js";
import { drive } from "../page/input.js";
import { complaint, say } from "../wording.js";
import { isTooLong } from "./link.js";
import { reader, withReader } from "./setup.js";

/** @param {Playground} playground */
export function mountFiles(playground) {
  const { root, session } = playground;
  const [panel, columns, saves] = [".data", ".columns", ".saves"].map((part) => one(root, part));

  /** @param {() => void} action One that needs the reader. @param {HTMLElement} near */
  const attempt = (action, near) => withReader(true, () => playground.attempt(action, near));
  /** @param {File | string | undefined} source */
  const use = (source, near = one(root, ".stage")) =>
    source !== undefined && attempt(() => reader().bringTable(playground, source, near), near);

  function showMenus() {
    const { table, points } = session.setup.own ?? {};
    columns.hidden = !table;
    if (table && points) reader().showColumns(columns, table, points);
  }

  function copyLink() {
    if (isTooLong(playground.link)) throw complaint("playground.link.too_long");
    // A packed page has no playground.html beside it, and in a frame it may have no address.
    if (SITE_FOLDER) return playground.copy(`${SITE_FOLDER}playground.html#${playground.link}`);
    const link = `#${playground.anchor}${playground.link}`;
    if (addressOf(link)) playground.copy(addressOf(link));
    else playground.copy(link, say("playground.save.no_address"));
  }

  session.addEventListener("task", showMenus);
  columns.addEventListener("change", () => {
    if (session.setup.own) reader().chooseColumns(playground, session.setup.own);
    showMenus();
  });
  const chooser = field(root, "file");
  chooser.addEventListener("change", () => {
    use(chooser.files?.[0], panel);
    chooser.value = "";
  });
  onButtons(root, {
    "use-text": () => use(field(root, "table").value, panel),
    link: () => playground.attempt(copyLink, saves),
  });
  for (const name of ["command", "picture", "csv", "run"])
    onButtons(root, {
      [name]: () => attempt(() => reader().takeAway[name](playground, saves), saves),
    });
  root.addEventListener("dragover", (event) => event.preventDefault());
  root.addEventListener("drop", (event) => {
    event.preventDefault();
    use(event.dataTransfer?.files[0] ?? event.dataTransfer?.getData("text"));
  });
  document.addEventListener("paste", (event) => {
    if (!playground.isMeant(event)) return;
    const text = event.clipboardData?.getData("text");
    const link = text?.trim().match(/^\S*#(?:[\w-]+&)?(\w+=\S*)$/);
    if (link) drive(root, { fragment: link[1] });
    else use(text || event.clipboardData?.files[0]);
  });
}
