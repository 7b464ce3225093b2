// The reader's own table: dropped, pasted or chosen.
import { field, onButtons, one } from "../page/dom.js";
import { SITE, UserError } from "../site.js";
import { say } from "../wording.js";
import { useTable } from "./columns.js";
import { isTyped } from "./keys.js";
import { reader, withReader } from "./tables.js";

/** @param {import("./playground.js").Playground} playground */
export function mountImports(playground) {
  const { root } = playground;
  const [stage, panel] = [one(root, ".stage"), one(root, ".data")];

  /** @param {File | string | undefined} source A file, or the text of a table. */
  async function use(source, near = stage) {
    if (source === undefined) return;
    const limit = SITE.limits.FILE_BYTES;
    await new Promise((go) => withReader(true, () => go(null)));
    try {
      if (typeof source === "string") useTable(playground, source);
      else if (source.size > limit)
        throw new UserError(say("playground.data.too_large", { limit: limit / 1e6 }));
      else {
        const { text, notes } = await reader().readFile(new Uint8Array(await source.arrayBuffer()));
        useTable(playground, text, {}, notes);
      }
      stage.scrollIntoView({ block: "nearest" });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      playground.tell(`${error.message} ${say("playground.data.unchanged")}`, {
        isError: true,
        near,
      });
    }
  }

  const chooser = field(root, "file");
  chooser.addEventListener("change", async () => {
    await use(chooser.files?.[0], panel);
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
    use(event.clipboardData?.getData("text") || event.clipboardData?.files[0]);
  });
}
