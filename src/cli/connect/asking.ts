import { createInterface } from "node:readline/promises";
import { UsageError } from "../../events/errors.ts";
import { printable } from "../terminal.ts";

export const print = (text = "") => console.log(printable(text));

export async function answersYes(question: string): Promise<boolean> {
  const terminal = createInterface(process.stdin, process.stdout);
  const answer = await terminal.question(`\n${question} [y/N] `).catch(() => "");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

export async function agreed({ yes }: { yes?: boolean }): Promise<boolean> {
  if (yes) return true;
  if (!process.stdin.isTTY) throw new UsageError("Nothing was changed, as there is no terminal to ask at. Add --yes.");
  return answersYes("Go ahead?");
}

/** Whether a question that has a safe default may be put. */
export const canAsk = ({ yes }: { yes?: boolean }): boolean => !yes && Boolean(process.stdin.isTTY);
