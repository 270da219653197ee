/** Bytes as text, in the charset that a Content-Type names, or else in UTF-8. */
export function decoded(bytes: Uint8Array, contentType = ""): string {
  try {
    return new TextDecoder(/charset\s*=\s*"?([\w.:-]+)/i.exec(contentType)?.[1]).decode(bytes);
  } catch {
    return new TextDecoder().decode(bytes);
  }
}
