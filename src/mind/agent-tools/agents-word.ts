import { once } from "node:events";
import { SECOND, utc } from "../../events/time.ts";
import { wordWithId } from "../../store/said/words.ts";
import type { ToolMind } from "../access.ts";
import type { SpeakingContext, StoreContext } from "../moment.ts";
import { cleaned } from "../quoting.ts";
import { say } from "../say.ts";

const WAIT_FOR_CHANNEL_MS = 5 * SECOND;

interface AgentsWord {
  message: string;
  urgent?: boolean;
  subject?: string;
}

/** `sent` is true only when the channel took it. */
type Fate = {
  status: "noted" | "sent" | "held" | "queued" | "refused";
  sent: boolean;
  held_until?: string;
  detail: string;
};

const notSent = (status: Fate["status"], detail: string): Fate => ({ status, sent: false, detail });

const knock = (moment: SpeakingContext, { message, urgent, subject }: AgentsWord) =>
  say(moment, {
    origin: "agent",
    via: urgent && moment.mind.phone ? "push" : "note",
    text: message.replaceAll("\0", ""),
    // Its subjects are its own, so that it cannot use up a dose's or a noticing's.
    subject: subject ? `agent:${cleaned(subject).toLowerCase()}` : undefined,
    entry: {
      wake: "agent",
      whyILooked: "Your agent called tell_owner.",
      whatINoticed: message.replaceAll("\0", ""),
      why: urgent ? "It marked this as urgent." : "It thought that you should know.",
    },
  });

async function fateOfPush({ store }: StoreContext, id: string): Promise<Fate> {
  const word = await wordWithId(store, id);
  if (word?.status === "sent") return { status: "sent", sent: true, detail: "The owner's channel took it." };
  if (word?.notedAt) return notSent("noted", "The push did not surely arrive, so it was left as a note on Today.");
  return notSent("queued", "Not sent yet. Insula keeps trying, and leaves a note if it fails. Do not repeat it.");
}

/** Takes an outside agent's word through the door, and says what really became of it. */
export async function tellForAgent(mind: ToolMind, word: AgentsWord): Promise<Fate> {
  const answer = await mind.change((moment) => knock(moment, word));
  if (!answer.told) return notSent("refused", `${answer.reason} Nothing was sent. Do not reword it and try again.`);
  if (answer.word.via === "note") {
    const why = word.urgent ? `${answer.onlyANote ?? "No channel is set."} So nothing was pushed. ` : "";
    return notSent("noted", `${why}It waits as a note on Today, with no buzz.`);
  }
  if (answer.heldUntil !== undefined) {
    const detail = "It is the owner's quiet hours, so it is not sent. It will be pushed when they end.";
    return { ...notSent("held", detail), held_until: utc(answer.heldUntil) };
  }
  const { id } = answer.word;
  let unwatch = () => {};
  const ended = new Promise<void>((resolve) => {
    unwatch = mind.watch((mindEvent) => mindEvent.type === "act" && mindEvent.key === id && resolve());
  });
  try {
    const fate = await mind.look((moment) => fateOfPush(moment, id));
    if (fate.status !== "queued") return fate;
    await Promise.race([ended, once(AbortSignal.timeout(WAIT_FOR_CHANNEL_MS), "abort")]);
    return await mind.look((moment) => fateOfPush(moment, id));
  } finally {
    unwatch();
  }
}
