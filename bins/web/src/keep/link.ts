/** Work in a link's fragment: JSON, gzipped, in URL-safe base64. Gzip's checksum shows a cut or a change. */

import { fromBase64, gunzip, gzip, toBase64 } from "./bytes";
import { FORMAT, NewerFormat, parseWork, type Work } from "./work";

const MAX_MIB = 4;
const MAX_BYTES = MAX_MIB << 20;

export async function linkTo({ kind, game, title, text }: Work): Promise<string> {
  const json = new TextEncoder().encode(JSON.stringify({ format: FORMAT, kind, game, title, text }));
  if (json.length > MAX_BYTES) {
    throw new Error(
      `A link holds at most ${MAX_MIB} MiB, and this is larger. Download it and send the file.`,
    );
  }
  const packed = toBase64(new Uint8Array(await new Response(gzip(json)).arrayBuffer()));
  const fragment = packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#/link/${fragment}`, location.href).href;
}

export async function readLink(fragment: string): Promise<Work> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  try {
    // A mail may wrap and quote a link, and a sentence may end right after it. The checksum catches any real damage.
    const letters = fragment.replaceAll(/%[\da-f]{2}|[^\w-]/gi, "");
    const packed = fromBase64(letters.replaceAll("-", "+").replaceAll("_", "/"));
    const json = await new Response(gunzip(packed).pipeThrough(limit)).text();
    // The storage's packed format would get round the limit.
    if (JSON.parse(json).format > FORMAT) throw new NewerFormat();
    const { kind, game, title, text } = parseWork(json);
    return { kind, game, title, text };
  } catch (error) {
    if (size > MAX_BYTES) throw new Error(`This link unpacks to more than the limit of ${MAX_MIB} MiB.`);
    if (error instanceof NewerFormat) throw new Error("This link was made by a newer version of the page.");
    throw new Error("This link was cut short or altered on its way. Ask for it again, and copy all of it.");
  }
}
