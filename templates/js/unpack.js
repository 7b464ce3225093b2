// The last script of a packed page. It opens the bundle that site_builder/site/pack.py wrote.
import { addressOf, setFragment } from "./page/address.js";
import { unzipped } from "./page/files.js";

const QUOTE = 0x22;

/** @param {Uint8Array<ArrayBuffer>} bytes */
function filesIn(bytes) {
  const headEnd = bytes.indexOf(0x0a);
  /** @type {Record<string, [string, number[]] | undefined>} */
  const listing = JSON.parse(new TextDecoder().decode(bytes.subarray(0, headEnd)));
  /** @type {Uint8Array[]} */
  const pieces = [];
  for (let start = headEnd + 1, end = 0; end >= 0; start = end + 1) {
    end = bytes.indexOf(QUOTE, start);
    pieces.push(bytes.subarray(start, end < 0 ? undefined : end));
  }
  /** @param {string} name */
  return (name) => {
    const [type, places] = listing[name] ?? [];
    if (!places) return undefined;
    const joined = new Uint8Array(places.reduce((sum, n) => sum + pieces[n].length + 1, -1));
    joined.fill(QUOTE);
    places.reduce((at, n) => (joined.set(pieces[n], at), at + pieces[n].length + 1), 0);
    return new Blob([joined], { type });
  };
}

async function unpack() {
  const base64 = document.getElementById("packed")?.textContent ?? "";
  const file = filesIn(await unzipped(atob(base64)));
  window.packedFile = (address, folder = document.documentElement.dataset.packed) =>
    file(
      folder ? decodeURIComponent(new URL(address, `x://x/${folder}/`).pathname.slice(1)) : address,
    );
  for (const attribute of ["srcset", "poster", "data", "href", "src"]) {
    for (const element of document.querySelectorAll(`:not(script)[data-packed-${attribute}]`)) {
      const found = file(element.getAttribute(`data-packed-${attribute}`) ?? "");
      const fragment = element.getAttribute("data-fragment")?.replace(/^./, "#$&") ?? "";
      if (found) element.setAttribute(attribute, URL.createObjectURL(found) + fragment);
    }
  }
  for (const waiting of document.querySelectorAll("script[data-packed-src]")) {
    const text = await file(waiting.getAttribute("data-packed-src") ?? "")?.text();
    const type = waiting.getAttribute("type") ?? "";
    waiting.replaceWith(Object.assign(document.createElement("script"), { type, text }));
  }
}

/** With no address, a link to `#here` would load the page around the frame, or be refused. */
function mountAnchors() {
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest('a[href^="#"]');
    if (!link || event.defaultPrevented || addressOf("")) return;
    event.preventDefault();
    const fragment = link.getAttribute("href")?.slice(1) ?? "";
    setFragment(fragment);
    document.getElementById(decodeURIComponent(fragment))?.scrollIntoView();
    dispatchEvent(new Event("hashchange"));
  });
}

mountAnchors();
unpack();
