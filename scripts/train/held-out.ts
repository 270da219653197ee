// Sends each public sentence that training never saw to the owner as a mail: npm run train:check -- FOLDER
import { ownerKnownAs } from "../../src/events/people.ts";
import { noticeMessage, readMessage } from "../../src/noticing/noticer.ts";
import { requestsIn } from "./requests.ts";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder that holds parakweet-train.tsv, strict-pos.txt and strict-neg.txt.");

const life = { owner: ownerKnownAs(["Dana", "dana@example.com"]), zone: "America/Chicago" };
const mail = {
  type: "message",
  id: "m1",
  at: Date.parse("2026-03-02T15:00:00Z"),
  source: "mail",
  thread: "t",
  fromOwner: false,
} as const;

function isNoticed(text: string): boolean {
  const reading = readMessage(
    { ...mail, from: "sam@example.org", to: ["dana@example.com"], text },
    { heard: 1, written: 0 },
    life,
  );
  return noticeMessage(reading, [], [], life).noticings.length > 0;
}

const heldOut = requestsIn(folder).filter((one) => one.heldOut);
const noticed = heldOut.filter(({ sentence }) => isNoticed(sentence));
const right = noticed.filter(({ request }) => request).length;
const requests = heldOut.filter(({ request }) => request).length;
console.log(
  `${heldOut.length} sentences, ${requests} of them requests: precision ${(right / noticed.length).toFixed(2)}, recall ${(right / requests).toFixed(2)}`,
);
