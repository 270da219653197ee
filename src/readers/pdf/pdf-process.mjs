// The process that reads PDFs for pdf.ts. It is plain JavaScript, since Node runs it as it stands, built or not.
// A thread does the reading, so that the main one is free to watch the memory.
import { isMainThread, parentPort, Worker } from "node:worker_threads";

const [mostPages, mostCharacters, mostBytes] = process.argv.slice(2).map(Number);

function watch() {
  const reader = new Worker(new URL(import.meta.url), { argv: process.argv.slice(2) });
  const end = () => process.kill(process.pid, "SIGKILL");
  process.on("message", (bytes) => reader.postMessage(bytes)).on("disconnect", end);
  reader.on("message", (answer) => process.send(answer)).on("error", () => process.send("failed"));
  setInterval(() => process.memoryUsage.rss() > mostBytes && end(), 20);
}

async function piecesIn(pdf) {
  const pages = [];
  let characters = 0;
  for (let number = 1; number <= Math.min(pdf.numPages, mostPages); number += 1) {
    const { items } = await (await pdf.getPage(number)).getTextContent();
    const pieces = [];
    for (const { str, transform, width, height } of items) {
      if (!str?.trim() || characters > mostCharacters) continue;
      characters += str.length;
      pieces.push({ text: str.slice(0, mostCharacters), x: transform[4], y: transform[5], width, height });
    }
    pages.push(pieces);
  }
  return pages;
}

async function read() {
  const { getResolvedPDFJS } = await import("unpdf");
  const { getDocument } = await getResolvedPDFJS();
  parentPort.on("message", async (bytes) => {
    const task = getDocument({ data: new Uint8Array(bytes), verbosity: 0, isEvalSupported: false });
    const answer = await task.promise
      .then(piecesIn)
      .catch(({ name }) => (name === "PasswordException" ? "locked" : "damaged"));
    await task.destroy();
    parentPort.postMessage(answer);
  });
}

if (isMainThread) watch();
else await read();
