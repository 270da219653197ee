import type { Chat } from "../../door/chat.ts";

/** All of the owner's life, one chat, or only Insula's own files and screen. */
export type ReadScope = "all" | "chat" | "own";
export type SpeakingLimit = "none" | "note" | "push";

interface Row {
  sees: ReadScope;
  /** The loudest way in which it may tell the owner, and how often. */
  tells: SpeakingLimit;
  words: number;
  /** Where it may send: nowhere, in the turn's own chat, or where the owner asks. */
  sends: "nowhere" | "there" | "as asked";
  capUsd: number;
  /** It may spend the last fifth of the daily cap. */
  kept: boolean;
}

// biome-ignore format: a table
const POLICIES = {
  "follow-through": { sees: "all",  tells: "push", words: 2, sends: "there",    capUsd: 1,   kept: true  },
  "nightly":        { sees: "all",  tells: "note", words: 1, sends: "nowhere",  capUsd: 1,   kept: false },
  "free time":      { sees: "own",  tells: "none", words: 0, sends: "nowhere",  capUsd: 0.5, kept: false },
  "speaking up":    { sees: "all",  tells: "push", words: 1, sends: "nowhere",  capUsd: 1,   kept: false },
  "pulse":          { sees: "all",  tells: "none", words: 0, sends: "nowhere",  capUsd: 1,   kept: false },
  "manual":         { sees: "all",  tells: "push", words: 2, sends: "nowhere",  capUsd: 1,   kept: true  },
  "uncanny":        { sees: "all",  tells: "push", words: 2, sends: "nowhere",  capUsd: 1,   kept: false },
  "ping":           { sees: "chat", tells: "note", words: 1, sends: "there",    capUsd: 1,   kept: true  },
  "conversation":   { sees: "all",  tells: "none", words: 0, sends: "as asked", capUsd: 1,   kept: true  },
} as const satisfies Record<string, Row>;

const NO_POLICY: Row = { sees: "own", tells: "none", words: 0, sends: "nowhere", capUsd: 0, kept: false };

export type Reason = keyof typeof POLICIES;

/** What narrows a reason's row for one turn. Nothing here can widen it. */
export interface Limits {
  reason: Reason;
  /** What its parent saw. */
  sees?: ReadScope;
  /** As loud as the gate said, or "none" under a parent that reached nobody. */
  tells?: SpeakingLimit;
  /** The chat of a ping or a promise. */
  chat?: Chat;
}

export interface Policy extends Row {
  chat?: Chat;
  /** The owner is there, and is the one asking. */
  attended: boolean;
}

const VOICES: SpeakingLimit[] = ["none", "note", "push"];

export function policyFor({ reason, sees, tells = "push", chat }: Limits): Policy {
  const row: Row = Object.hasOwn(POLICIES, reason) ? POLICIES[reason] : NO_POLICY;
  const narrowed = {
    ...row,
    sees: row.sees === "all" ? (sees ?? "all") : row.sees,
    tells: VOICES.indexOf(tells) < VOICES.indexOf(row.tells) ? tells : row.tells,
  };
  // A chat is a way out, so a wake that may write in one sees nothing else.
  const sends = row.sends === "there" && !(chat && narrowed.sees === "chat") ? "nowhere" : row.sends;
  return {
    ...narrowed,
    sends,
    chat,
    kept: row.kept && reachesAnyone({ ...narrowed, sends }),
    attended: reason === "conversation",
  };
}

export const reachesAnyone = ({ tells, sends }: Row): boolean => tells !== "none" || sends !== "nowhere";

/** What a tool call asks to do. */
export type Need =
  | "nothing"
  | "read a chat"
  | "the owner's life"
  | "its own things"
  | "what the owner said"
  | "the owner's yes"
  | "steer the drives"
  | "stand down"
  | "remind"
  | "draft"
  | "tell"
  | "send"
  | "promise elsewhere"
  | "fetch"
  | "a trusted tool"
  | "an untrusted tool";

type Ruling = "run" | "offer" | { refused: string };

/** `exposed`: the turn has read text that someone other than the owner wrote. */
type Rule = (policy: Policy, exposed: boolean) => Ruling;

const runIf = (allowed: boolean, refused: string): Ruling => (allowed ? "run" : { refused });

const onOwnersWord =
  (what: string): Rule =>
  ({ attended }, exposed) =>
    attended && exposed ? "offer" : runIf(attended, `Only a conversation with the owner may ${what}.`);

/** A way out of a turn that holds private data opens only for the owner. */
const wayOut: Rule = (policy, exposed) => {
  if (policy.attended && !exposed) return "run";
  return reachesAnyone(policy) ? "offer" : { refused: "This wake reaches nobody, so it cannot do or offer that." };
};

const RULES: Record<Need, Rule> = {
  nothing: () => "run",
  "read a chat": ({ sees }) => runIf(sees !== "own", "This wake sees no messages."),
  "the owner's life": ({ sees }) =>
    runIf(sees === "all", "This turn has no access to the owner's memory, calendar, plans or state."),
  "its own things": ({ sees }) => runIf(sees !== "chat", "This turn sees one chat, and no file or screen."),
  "the owner's yes": (policy) => onOwnersWord("give a rule")(policy, true),
  "what the owner said": onOwnersWord("add to, change or forget what they said"),
  remind: onOwnersWord("set a reminder"),
  // It goes nowhere unless the owner, who is shown all of it, sends it.
  draft: (policy) => runIf(policy.sees === "all" && reachesAnyone(policy), "This turn cannot draft a reply."),
  "steer the drives": onOwnersWord("steer the drives"),
  "promise elsewhere": onOwnersWord("promise something in another chat"),
  "stand down": (policy, exposed) =>
    policy.attended ? wayOut(policy, exposed) : runIf(reachesAnyone(policy), "This wake cannot stand down."),
  tell: ({ tells, attended }) =>
    runIf(tells !== "none", attended ? "The owner is here: say it in your answer." : "This wake reaches nobody."),
  send: (policy, exposed) =>
    policy.sends === "as asked"
      ? wayOut(policy, exposed)
      : runIf(policy.sends === "there", "This wake may not write in a chat."),
  fetch: (policy, exposed) => (policy.sees === "all" ? wayOut(policy, exposed) : "run"),
  // Trust is the owner's, and is not lent to whoever can write in a chat.
  "a trusted tool": (policy, exposed) =>
    policy.sees === "all" && !policy.attended && reachesAnyone(policy) ? "run" : wayOut(policy, exposed),
  "an untrusted tool": wayOut,
};

export const ruleOnNeed = (need: Need, policy: Policy, exposed: boolean): Ruling => RULES[need](policy, exposed);
