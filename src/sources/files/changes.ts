import { watch } from "node:fs";
import { unreadable } from "../../readers/read-input.ts";
import { SourceFault } from "../source.ts";

/** Prompts when a folder changes. Where the system cannot watch it, the listener's own pace is enough. */
export function onChangeIn(folder: string, prompt: () => void, signal: AbortSignal, only?: RegExp): void {
  try {
    const changed = (_: string, name: string | null) => (!only || only.test(name ?? "")) && prompt();
    watch(folder, { signal, persistent: false }, changed).on("error", () => {});
  } catch {}
}

export const fileFault = (path: string, cause: unknown): SourceFault =>
  new SourceFault(unreadable(path, cause).message.replace(/\.$/, ""));
