import { UsageError } from "../../../events/errors.ts";
import { MINUTE } from "../../../events/time.ts";
import type { Io } from "../../../wire/io.ts";
import { runProgram } from "../../../wire/program.ts";
import { backUpFile, type Change } from "../plan.ts";
import type { Edit } from "../record.ts";

/** `shown` stands for a value that holds a secret. */
export type ShownEdit = Edit & { shown?: string };

export const runOpenClaw = ({ env }: Io, args: string[], input?: string) =>
  runProgram({ command: ["openclaw", ...args], env, input, limitMs: 2 * MINUTE });

/** In a patch, null removes. */
function patchOf(edits: Edit[]): object {
  const patch = {};
  for (const { path, value } of edits) {
    let at: Record<string, unknown> = patch;
    for (const [depth, key] of path.entries()) {
      at[key] ??= depth === path.length - 1 ? (value ?? null) : {};
      at = Object(at[key]);
    }
  }
  return patch;
}

const inWords = ({ path, value, shown }: ShownEdit) =>
  `${path.join(".")} ${value === undefined ? "is removed" : `= ${shown ?? JSON.stringify(value)}`}`;

/** OpenClaw makes the change itself, so that it is validated and a running gateway takes it up. */
export function settingsChange(path: string, edits: ShownEdit[], io: Io): Change[] {
  const make = async () => {
    const backup = backUpFile(path);
    const ran = await runOpenClaw(io, ["config", "patch", "--stdin"], JSON.stringify(patchOf(edits)));
    if (ran.status === "sent") return backup;
    throw new UsageError(
      `"openclaw config patch" failed (${ran.detail}). It needs OpenClaw 2026.9 or later, and settings that pass ` +
        `"openclaw config validate". A copy of them is at ${backup}.`,
    );
  };
  const shown = [`Change ${path}, which OpenClaw then saves without its comments:`, ...edits.map(inWords)];
  return edits.length > 0 ? [{ shown, make }] : [];
}
