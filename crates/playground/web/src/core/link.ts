// A page's state as the end of its address: `#1.`, and then JSON in zlib in Base64 for URLs.
// zlib has a checksum, so a link that was cut or changed is noticed.

const PREFIX = "#1.";
const MOST_BYTES = 16 << 20;

export async function encode(state: object): Promise<string> {
  const zipped = new Blob([JSON.stringify(state)])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(zipped).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** It throws if the link is damaged. */
export async function decode(hash: string): Promise<unknown> {
  if (!hash.startsWith(PREFIX)) throw new Error("The link is of an unknown kind.");
  const base64 = hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new Error("The link holds too much.");
      controller.enqueue(chunk);
    },
  });
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(json.pipeThrough(limit)).json();
}
