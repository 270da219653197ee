import { UsageError } from "../../events/errors.ts";
import { stableId } from "../../events/stable-id.ts";
import { DAY, utc } from "../../events/time.ts";
import type { Noticing } from "../../noticing/noticing.ts";
import { removeInstruction, saveInstruction, standingInstructions } from "../../store/noticed/instructions.ts";
import { keptNoticing } from "../../store/noticed/noticings.ts";
import { markWord, wordWithId } from "../../store/said/words.ts";
import type { Moment } from "../moment.ts";
import { cleaned } from "../quoting.ts";

// Anything silenced before this would come back as old news.
const RECONSIDERS_MS = 7 * DAY;

const language = () => import("../../gate/instructions/understand.ts");

/** The owner's standing instructions, oldest first, each with what Insula takes it to mean. */
export async function instructions({ store, settings: { zone } }: Moment) {
  const { understand, sayBack } = await language();
  return (await standingInstructions(store)).map(({ id, at, text }) => ({
    id,
    at: utc(at),
    text,
    understood: sayBack(understand({ text, at }, zone), zone),
  }));
}

export type Standing = Awaited<ReturnType<typeof instructions>>[number];

/** Stores an instruction and says it back. One that is not understood is a UsageError, and is not stored. */
export async function instruct({ store, settings: { zone }, now }: Moment, given: string): Promise<Standing> {
  const { understand, sayBack } = await language();
  const text = cleaned(given).trim();
  const meaning = understand({ text, at: now }, zone);
  const understood = sayBack(meaning, zone);
  if ("refusal" in meaning) throw new UsageError(understood);
  const id = stableId(text.toLowerCase());
  await saveInstruction(store, { type: "instruction", id, at: now, text });
  return { id, at: utc(now), text, understood };
}

export const withdrawInstruction = ({ store, now }: Moment, id: string): Promise<boolean> =>
  removeInstruction(store, id, now - RECONSIDERS_MS, now);

const bare = (name = "") =>
  name
    .slice(0, 100)
    .replace(/[^\p{L}\p{M}\p{N}@.+_-]+|\.(?!\w)|\b(?:and|n?or)\b/giu, " ")
    .replace(/\s+/g, " ")
    .trim();

/** A name is other people's text, so a wording is used only when it means this one sender or chat, and no more. */
async function wordingFor({ settings: { zone }, now }: Moment, noticing: Noticing, what: "sender" | "chat") {
  const [{ understand }, { wishesAbout }] = await Promise.all([
    language(),
    import("../../gate/instructions/wishes.ts"),
  ]);
  const { person, personName, title } = noticing.place;
  const wordings =
    what === "chat" && title
      ? [`Ignore the ${bare(title)} chat`]
      : [person, personName].map((name) => `Ignore messages from ${bare(name)}`);
  return wordings.find((text) => {
    const meaning = understand({ text, at: now }, zone);
    const [only, ...others] = "instructions" in meaning ? meaning.instructions : [];
    const narrow = only?.about.length === 1 && only.about[0]?.scope !== "topic" && only.except.length === 0;
    const binds = wishesAbout({ ...noticing, line: "" }, [], [{ text, at: now }], { now, zone }).has("leave-alone");
    return narrow && others.length === 0 && only.untilAt === undefined && binds;
  });
}

/** Takes a note off Today, and makes an instruction of where it came from. Undefined for no such word. */
export async function leaveAlone(moment: Moment, id: string, what: "sender" | "chat"): Promise<Standing | undefined> {
  const { store, now } = moment;
  const word = await wordWithId(store, id);
  if (!word) return undefined;
  const kept = word.noticing && (await keptNoticing(store, word.noticing));
  if (!kept) throw new UsageError("That note is not about anyone's message, so there is nobody to leave alone.");
  const text = await wordingFor(moment, kept.noticing, what);
  if (!text) throw new UsageError(`That ${what}'s name would match too much. Give an instruction in your own words.`);
  await markWord(store, word, { done_at: now }, now);
  return instruct(moment, text);
}
