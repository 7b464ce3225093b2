// The ways in for a reader's own table. What reads it is fetched when one first comes.
import { field, onButtons, one } from "../page/dom.js";
import { isTyped } from "./playground.js";
import { reader, withReader } from "./setup.js";

/** @param {import("./playground.js").Playground} playground */
export function mountImports(playground) {
  const { root, session } = playground;
  const [stage, panel, columns] = [".stage", ".data", ".columns"].map((part) => one(root, part));

  /** @param {File | string | undefined} source */
  function use(source, near = stage) {
    if (source === undefined) return;
    withReader(true, () =>
      playground.attempt(() => reader().bringTable(playground, source, near), near),
    );
  }

  function showMenus() {
    const { table, points } = session.setup.own ?? {};
    columns.hidden = !table;
    if (table && points) reader().showColumns(playground, table, points);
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
  onButtons(root, { "use-text": () => use(field(root, "table").value, panel) });
  root.addEventListener("dragover", (event) => event.preventDefault());
  root.addEventListener("drop", (event) => {
    event.preventDefault();
    use(event.dataTransfer?.files[0] ?? event.dataTransfer?.getData("text"));
  });
  document.addEventListener("paste", (event) => {
    if (!playground.isAttended || isTyped(event)) return;
    const text = event.clipboardData?.getData("text");
    const link = text?.trim().match(/^\S*#(?:[\w-]+&)?(\w+=\S*)$/);
    if (link) root.dispatchEvent(new CustomEvent("drive", { detail: { fragment: link[1] } }));
    else use(text || event.clipboardData?.files[0]);
  });
}
