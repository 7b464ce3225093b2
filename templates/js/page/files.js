// The site's files, wherever the page is: on a server, on disk, or packed into one file.
// And what the reader takes away: a saved file, or copied text.

const ownScript = /** @type {HTMLScriptElement} */ (document.currentScript);
/** The site's own folder, unless the page is packed into one file with its script inside. */
export const SITE_FOLDER = ownScript.src.replace(/assets\/[^/]*$/, "");

/** @param {string} letters The low byte of each counts. */
export async function unzipped(letters) {
  const bytes = new Uint8Array(letters.length).map((_, place) => letters.charCodeAt(place));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * Runs a script that hands over its data as a property of its own element, and returns that.
 * From disk, a page can read no other kind of file.
 * @param {string} address @param {string} [charset] @returns {Promise<HTMLScriptElement>}
 */
export async function loadScript(address, charset = "utf-8") {
  const script = document.createElement("script");
  const packed = window.packedFile?.(address);
  if (packed) {
    script.text = await packed.text();
    document.head.append(script);
  } else {
    script.setAttribute("charset", charset);
    script.src = address;
    await new Promise((onload, onerror) =>
      document.head.append(Object.assign(script, { onload, onerror })),
    );
  }
  script.remove();
  return script;
}

/** @param {string} name @param {BlobPart} data */
export function save(name, data) {
  const href = URL.createObjectURL(new Blob([data]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Copies an element's text. Where the clipboard is closed to us, it is left selected instead.
 * @param {HTMLElement} element
 */
export async function copyText(element) {
  try {
    await navigator.clipboard.writeText(element.textContent ?? "");
    return true;
  } catch {
    getSelection()?.selectAllChildren(element);
    return false;
  }
}
