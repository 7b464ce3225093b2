interface HTMLScriptElement {
  /** A file to save: gzip, a byte to a letter. Empty for a PNG that is to be drawn from its SVG. */
  saved: string;
}

interface Window {
  /** Only in a packed page. With no folder, the address is a file's plain name in the site. */
  packedFile?: (address: string, folder?: string) => Blob | undefined;
}
