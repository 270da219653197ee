import { TOPIC_CUES } from "../acts/cues.ts";
import { nameAt } from "../claims.ts";
import { comingIn, type Reading } from "../reading/reading.ts";
import { earliest, type Found } from "./found.ts";

const NOT_WHEN_IT_STARTS =
  /\b(?:until|till?|back on|restored|resume\w*|call us|lines are open|to (?:cancel|reschedule|rearrange|change))\b[^.,;]{0,25}$/i;
const SPARES_THE_OWNER =
  /\b(?:(?:do not|will not|no) (?:need|have) (?:for \w+ )?to be (?:at )?(?:home|in|there|present)|need not be|(?:nobody|no one) (?:needs|has) to|no longer (?:needed|required|coming|going ahead)|(?:visit|appointment|outage|works?|delivery) (?:\w+ ){0,10}(?:cancelled|called off)|not (?:be )?affected|unaffected|no signature|no access (?:is )?(?:needed|required)|signature (?:is )?not)\b/;
const SUPPLY = /\b(water|power|electricity|gas|heating)\b/;

// People also just tell of their own plumbers and children.
const TURNS_TO_THE_OWNER = /\b(?:yours?|you|please|someone|somebody|anyone|needs?|must|has to)\b/;

const SURE_WITH_NO_SIGN = 0.7;
const WITHDRAWS = 0.6;

/** Each sign, how sure the classifier must be beside it, and what the claim says. This may end in a push. */
const NEEDS: [RegExp, number, string][] = [
  [TOPIC_CUES.cutOff, 0.5, "goes off"],
  [/\b(?:signature|sign for|to sign)\b/, 0.5, "needs your signature at the door"],
  [TOPIC_CUES.atTheDoor, 0.5, "needs someone at home"],
  [TOPIC_CUES.fetching, 0.6, "needs you for a pick-up"],
  [TOPIC_CUES.caller, 0.7, "is coming"],
];

/** Someone or something at home that needs the owner. It closes when the visit's window opens. */
export function visitIn(reading: Reading): Found | undefined {
  const { topics, plain, sentences, place } = reading;
  const need = NEEDS.find(([cue]) => cue.test(plain));
  if (topics.household < (need?.[1] ?? SURE_WITH_NO_SIGN) || SPARES_THE_OWNER.test(plain)) return undefined;
  if (reading.sender === "person" && need?.[0] !== TOPIC_CUES.cutOff && !TURNS_TO_THE_OWNER.test(plain))
    return undefined;
  const outage = need?.[0] === TOPIC_CUES.cutOff;
  // Among many only an outage is everyone's; anything else has to name the owner.
  const mine = sentences.filter(
    ({ to }) =>
      to === "owner" ||
      to === "shared" ||
      (to === "crowd" && (outage || (!place.group && reading.sender === "service"))),
  );
  const close = earliest(
    mine
      .filter(({ acts, plain }) => acts.withdraw < WITHDRAWS || TOPIC_CUES.fetching.test(plain))
      .flatMap((sentence) =>
        comingIn(sentence, reading)
          .filter(
            ({ minute, start }) => minute !== undefined && !NOT_WHEN_IT_STARTS.test(sentence.text.slice(0, start)),
          )
          .map((when) => ({ sentence, when })),
      ),
  );
  if (!close) return undefined;
  const supply = SUPPLY.exec(plain)?.[1] ?? "supply";
  const gist = outage ? `${nameAt(place)} says the ${supply} goes off` : `${nameAt(place)} ${need?.[2] ?? "needs you"}`;
  return { kind: "household", ...close, owed: "presence", gist };
}
