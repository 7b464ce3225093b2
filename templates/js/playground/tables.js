// The way to the table reader, which comes on demand.
import { loadScript } from "../page/files.js";
import { UserError } from "../site.js";
import { say } from "../wording.js";

/** The site's own folder, unless the page is packed into one file with its script inside. */
export const SITE_FOLDER = document.currentScript
  ?.getAttribute("src")
  ?.replace(/assets\/[^/]*$/, "");

/** @type {{tableReader?: typeof import("../reader.js").tableReader}} */
const fetched = /** @type {object} */ (window);

/** Runs an action at once or, if it needs the reader, once that has come. @param {unknown} needed @param {() => void} action */
export function withReader(needed, action) {
  if (!needed || fetched.tableReader) action();
  else loadScript(`${SITE_FOLDER}assets/reader.js`).then(action, action);
}

export function reader() {
  if (!fetched.tableReader) throw new UserError(say("playground.data.no_reader"));
  return fetched.tableReader;
}
