import { type DoorAnswer, type Saying, tellOwner } from "../door/tell-owner.ts";
import { markChanged } from "../store/mind/rhythms.ts";
import type { SpeakingContext } from "./moment.ts";
import { sense } from "./sense.ts";

/** Takes a word through the door, and announces it if it passed. */
export async function say(moment: SpeakingContext, saying: Saying): Promise<DoorAnswer> {
  const answer = await tellOwner(moment, saying);
  if (answer.told && moment.mind.model && saying.origin !== "wake") await markChanged(moment.store);
  if (answer.told) moment.happenings.push({ type: "word", at: moment.now, word: answer.word });
  if (answer.told && saying.noticing !== undefined && moment.mind.agent)
    sense(moment, { type: "told", pushed: answer.word.via === "push" && answer.heldUntil === undefined });
  return answer;
}
