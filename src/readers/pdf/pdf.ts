import { type ChildProcess, fork } from "node:child_process";
import type { Attachment } from "../../events/event.ts";
import { LIMITS } from "../../events/limits.ts";
import { SECOND } from "../../events/time.ts";
import { type Piece, pageText } from "./layout.ts";

type Answer = Piece[][] | keyof typeof CAUSES;

const CAUSES = {
  locked: "it is locked with a password",
  damaged: "it is damaged",
  slow: `it takes more than ${LIMITS.pdf.ms / SECOND} s to read`,
  large: `it takes more than ${LIMITS.pdf.memoryBytes / 2 ** 20} MiB of memory to read`,
  failed: "Insula's reader of PDFs failed",
};

const KEPT_IDLE_MS = 5 * SECOND;

let reader: ChildProcess | undefined;
let asked = 0;
let turn: Promise<unknown> = Promise.resolve();

function started(): ChildProcess {
  const { pages, characters, memoryBytes } = LIMITS.pdf;
  const child = fork(new URL("./pdf-process.mjs", import.meta.url), [pages, characters, memoryBytes].map(String), {
    env: {},
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  return child.on("error", () => {});
}

function stop(): void {
  reader?.kill("SIGKILL");
  reader = undefined;
}

/** Anyone can send a PDF, so it is read in a process of its own, which can be ended and gives its memory back. */
function ask(bytes: Uint8Array, limitMs: number): Promise<Answer> {
  const number = ++asked;
  if (!reader?.connected) reader = started();
  const child = reader;
  return new Promise((resolve) => {
    const limit = AbortSignal.timeout(limitMs);
    const [late, died, failed] = [() => end("slow"), () => end("large"), () => end("failed")];
    function end(answer: Answer): void {
      limit.removeEventListener("abort", late);
      child.off("message", end).off("exit", died).off("error", failed);
      // An idle reader must not keep a command from ending.
      child.unref();
      child.channel?.unref();
      if (answer === "slow" || answer === "large" || answer === "failed") stop();
      else AbortSignal.timeout(KEPT_IDLE_MS).addEventListener("abort", () => number === asked && stop());
      resolve(answer);
    }
    limit.addEventListener("abort", late);
    child.on("message", end).on("exit", died).on("error", failed).ref();
    child.send(bytes);
  });
}

/** A reader in use may still hold the memory that the last PDF took, which must not count against this one. */
async function answerFor(bytes: Uint8Array, limitMs: number): Promise<Answer> {
  const wasInUse = reader?.connected;
  const answer = await ask(bytes, limitMs);
  return answer === "large" && wasInUse ? ask(bytes, limitMs) : answer;
}

/** The text of a PDF's first pages, or why there is none. It never rejects. */
export async function readPdf(bytes: Uint8Array, limitMs = LIMITS.pdf.ms): Promise<Omit<Attachment, "name">> {
  const answering = turn.then(() => answerFor(bytes, limitMs)).catch((): Answer => "failed");
  turn = answering;
  const answer = await answering;
  if (typeof answer === "string") return { unread: CAUSES[answer] };
  const text = answer.map(pageText).join("\n\n").trim().slice(0, LIMITS.pdf.characters);
  return /[\p{L}\p{N}]/u.test(text) ? { text } : { unread: "it holds no text, like a scan" };
}
