/**
 * A reader of the files in a ZIP archive.
 * @param {Uint8Array<ArrayBuffer>} bytes @param {number} most The limit on their unpacked size.
 * @returns {(name: string) => Promise<string>} Gives "" for a file that is not there.
 */
export function unzip(bytes, most) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const short = (/** @type {number} */ at) => view.getUint16(at, true);
  const long = (/** @type {number} */ at) => view.getUint32(at, true);
  let end = bytes.length - 22;
  while (long(end) !== 0x06054b50) end--; // Running off the start throws, as it should.
  const files = new Map();
  for (let at = long(end + 16); long(at) === 0x02014b50;) {
    const name = new TextDecoder().decode(bytes.subarray(at + 46, at + 46 + short(at + 28)));
    const header = long(at + 42);
    const start = header + 30 + short(header + 26) + short(header + 28);
    files.set(name, { packed: short(at + 10), data: bytes.subarray(start, start + long(at + 20)) });
    most -= long(at + 24);
    at += 46 + short(at + 28) + short(at + 30) + short(at + 32);
  }
  if (most < 0) throw new Error("Too large", { cause: "size" });
  return (name) => {
    const { packed, data = "" } = files.get(name) ?? {};
    const stream = new Blob([data]).stream();
    return new Response(
      packed ? stream.pipeThrough(new DecompressionStream("deflate-raw")) : stream,
    ).text();
  };
}
