// The one structure behind every instruction: whom or what, when, and the effect. The form and plain English both build it.
import { z } from "zod";
import { UsageError } from "../../events/errors.ts";

export const EFFECTS = [
  "leave-alone",
  "never-push",
  "wait",
  "always-push",
  "vip",
  "right-away",
  "lead",
  "remind",
  "await",
  "loose-ends",
  "group",
] as const;
export type Effect = (typeof EFFECTS)[number];

export const QUIETER: readonly Effect[] = ["leave-alone", "never-push", "wait"];
export const LOUDER: readonly Effect[] = ["always-push", "vip", "right-away"];
export const TIMED: readonly Effect[] = ["remind", "await", "loose-ends"];

/** In the order of `CivilDate.weekday`. */
export const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"] as const;
export type Weekday = (typeof WEEKDAYS)[number];

const name = z.string().trim().min(1).max(200);
const clock = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, "must be a time like 18:30");
const time = z.iso.datetime({ offset: true, local: true });

const target = z
  .strictObject({
    who: name.optional().describe("A name, address, domain, number or group."),
    chat: name.optional(),
    topic: name.optional().describe("A kind, or words in the message, its sender or its chat."),
    via: z.enum(["mail", "chat", "group"]).optional().describe("By mail, in any chat, or in a group chat."),
    sum: z
      .strictObject({
        is: z.enum(["over", "under", "at least", "at most"]),
        amount: z.number().min(0),
        currency: z.string().max(3).optional(),
      })
      .optional(),
  })
  .describe("All that it gives must fit.");

export const rule = z.strictObject({
  effect: z.enum(EFFECTS),
  about: z.array(target).max(40).default([]).describe("Any one of these. Empty means everything."),
  except: z.array(target).max(40).default([]),
  days: z.array(z.enum(WEEKDAYS)).min(1).max(7).optional(),
  hours: z.strictObject({ from: clock, to: clock }).optional().describe("Past midnight, they count as the day before."),
  outside: z.boolean().optional().describe("It holds at all times but those days and hours."),
  from: time.optional().describe("With no offset, a time is in the owner's zone."),
  until: time.optional(),
  at: time.optional().describe("remind, loose-ends: the one time. await: by when."),
  repeat: z
    .strictObject({
      unit: z.enum(["day", "week", "month", "year"]),
      every: z.int().min(1).max(99).default(1),
      times: z.array(clock).min(1).max(48),
      date: z.int().min(1).max(31).optional().describe("Of the month. A shorter month takes its last day."),
      nth: z.int().min(1).max(5).optional().describe("Which of the month's `days`. 5 is the last."),
    })
    .optional(),
  text: z.string().trim().max(500).optional().describe("remind, await: what to say. group: its name."),
  leadMinutes: z.int().min(1).max(525_600).optional(),
  anyHour: z.boolean().optional().describe("A louder rule passes quiet hours, and rules about hours."),
  once: z.boolean().optional().describe("right-away: it ends with the first message."),
  push: z.boolean().optional().describe("await: a push, in place of a note."),
});

export type Rule = z.output<typeof rule>;
export type Target = z.output<typeof target>;
export type Sum = NonNullable<Target["sum"]>;

export const ruleOf = (effect: Effect, parts: Partial<Rule> = {}): Rule => ({
  effect,
  about: [],
  except: [],
  ...parts,
});

/** An instruction that binds nothing. `draft` is as much of it as was understood, for the form. */
export class Unclear extends UsageError {
  draft?: Rule;
  /** Not even a part of it reads as an instruction. */
  isOther: boolean;

  constructor(message: string, draft?: Rule, isOther = false) {
    super(message);
    this.isOther = isOther;
    this.draft = draft;
  }
}

/** When and where an instruction was given. */
export interface WrittenAt {
  at: number;
  zone: string;
}
