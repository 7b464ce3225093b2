// The page's side of site_builder/pages/downloads.py.
import { newCanvas, penOf } from "../paint/canvas.js";
import { SITE } from "../site.js";
import { loadScript, save, unzipped } from "./files.js";

const PNG_SCALE = 1.5; // As in the site's own PNG files.

/** From disk, a browser would open a link's file instead of saving it. */
export function mountDownloads() {
  addEventListener("click", async (event) => {
    const link = event.target instanceof Element && event.target.closest("a[download]");
    if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented) return;
    const name = link.download || decodeURIComponent(link.pathname.replace(/.*\//, ""));
    const packed = window.packedFile?.(link.dataset.packedHref ?? "", "");
    const saves = SITE.savedAnyway.some((ending) => link.pathname.toLowerCase().endsWith(ending));
    if (!packed && (link.protocol !== "file:" || saves)) return;
    event.preventDefault();
    try {
      const file = packed ?? (await fromDisk(link.pathname));
      save(name, /\.png$/.test(name) && file.type.includes("svg") ? await asPng(file) : file);
    } catch {
      location.assign(link.href);
    }
  });
}

/** @param {string} path @returns {Promise<Blob>} */
async function fromDisk(path, type = "") {
  const { saved } = await loadScript(`${path}.saved.js`, "x-user-defined");
  if (saved) return new Blob([await unzipped(saved)], { type });
  return fromDisk(path.replace(/png$/, "svg"), "image/svg+xml");
}

/** @param {Blob} svg @returns {Promise<Blob>} */
async function asPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const [width, height] = [PNG_SCALE * image.naturalWidth, PNG_SCALE * image.naturalHeight];
  const canvas = newCanvas(width, height);
  penOf(canvas).drawImage(image, 0, 0, width, height);
  URL.revokeObjectURL(image.src);
  return new Promise((done, fail) => canvas.toBlob((png) => (png ? done(png) : fail())));
}
