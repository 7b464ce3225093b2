// The site's files, wherever the page is: on a server, on disk, or packed into one file.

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
