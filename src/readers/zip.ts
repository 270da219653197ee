import yauzl from "yauzl";
import type { InputFile } from "./input.ts";

/** A zip's files, read straight from the archive. Nothing is unpacked to disk. */
export async function* zipEntries(name: string, path: string): AsyncGenerator<InputFile> {
  const zip = await yauzl.openPromise(path, { autoClose: false, lazyEntries: true });
  async function* chunksOf(entry: yauzl.Entry): AsyncGenerator<Buffer> {
    yield* await zip.openReadStreamPromise(entry);
  }
  try {
    for await (const entry of zip.eachEntry()) yield { name: `${name}/${entry.fileName}`, chunks: chunksOf(entry) };
  } finally {
    zip.close();
  }
}
