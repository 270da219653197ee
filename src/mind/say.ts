import { type DoorAnswer, tellOwner, type WordRequest } from "../door/tell-owner.ts";
import { markChanged } from "../store/mind/rhythms.ts";
import type { SpeakingContext } from "./moment.ts";
import { sense } from "./sense.ts";

/** Takes a word through the door, and announces it if it passed. */
export async function say(moment: SpeakingContext, request: WordRequest): Promise<DoorAnswer> {
  const answer = await tellOwner(moment, request);
  if (answer.told && moment.mind.model && request.origin !== "wake") await markChanged(moment.store);
  if (answer.told) moment.mindEvents.push({ type: "word", at: moment.now, word: answer.word });
  if (answer.told && request.noticing !== undefined && moment.mind.agent)
    sense(moment, { type: "told", pushed: answer.word.via === "push" && answer.heldUntil === undefined });
  return answer;
}
