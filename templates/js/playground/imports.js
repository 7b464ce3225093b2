// The reader's own table: dropped, pasted or chosen.
import { field, onButtons, one } from "../page/dom.js";
import { SITE, UserError } from "../site.js";
import { decode } from "../tables/reading.js";
import { say } from "../wording.js";
import { useTable } from "./columns.js";
import { isTyped } from "./keys.js";

/** @param {import("./playground.js").Playground} playground */
export function mountImports(playground) {
  const { root } = playground;
  const [stage, panel] = [one(root, ".stage"), one(root, ".data")];

  /** @param {() => string} read @param {HTMLElement} near */
  function use(read, near) {
    playground.attempt(
      () => {
        useTable(playground, read());
        stage.scrollIntoView({ block: "nearest" });
      },
      near,
      say("playground.data.unchanged"),
    );
  }

  /** @param {File | undefined} file */
  async function useFile(file, near = stage) {
    if (!file) return;
    const limit = SITE.limits.FILE_BYTES;
    const bytes = file.size <= limit && new Uint8Array(await file.arrayBuffer());
    use(() => {
      if (!bytes) throw new UserError(say("playground.data.too_large", { limit: limit / 1e6 }));
      return decode(bytes);
    }, near);
  }

  const chooser = field(root, "file");
  chooser.addEventListener("change", async () => {
    await useFile(chooser.files?.[0], panel);
    chooser.value = "";
  });
  onButtons(root, { "use-text": () => use(() => field(root, "table").value, panel) });
  root.addEventListener("dragover", (event) => event.preventDefault());
  root.addEventListener("drop", (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    return file ? useFile(file) : use(() => event.dataTransfer?.getData("text") ?? "", stage);
  });
  document.addEventListener("paste", (event) => {
    if (!playground.isAttended || isTyped(event)) return;
    const text = event.clipboardData?.getData("text");
    return text ? use(() => text, stage) : useFile(event.clipboardData?.files[0]);
  });
}
