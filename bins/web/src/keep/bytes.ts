type Bytes = Uint8Array<ArrayBuffer>;

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** The data that the build has put into the element with this id. */
export function embeddedBytes(id: string): Bytes {
  return fromBase64(document.getElementById(id)?.textContent ?? "");
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function gzip(bytes: Bytes): ReadableStream<Bytes> {
  return new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip"));
}

export function gunzip(bytes: Bytes): ReadableStream<Bytes> {
  return new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
}
