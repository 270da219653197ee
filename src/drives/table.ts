import type { QuietHours } from "../events/quiet-hours.ts";

/** A sensor whose value stands for a while and quickens its drive. */
interface Gauge {
  sensor: string;
  /** A reading above this is refused. */
  highest: number | null;
  calmUpTo: number;
  /** The gain is 1, plus each slope times the part of the value between `from` and `to`. */
  gains: { from: number; to?: number; slope: number }[];
  standsMinutes: number;
  /** How often a reading is promised. Null leaves it to be learned from the readings. */
  everyMinutes: number | null;
}

export type Sense =
  /** How full something is. With no reading it is calm. */
  | ({ kind: "level" } & Gauge)
  /** Items that wait. With no reading the drive is blind, and wakes the agent to look. */
  | ({ kind: "count"; newWithinMinutes: number; blindMinutes: number } & Gauge)
  /** A reading of `atLeast` or more fires the drive at once. */
  | { kind: "alarm"; sensor: string; highest: number | null; atLeast: number; everyMinutes: number | null }
  /** Replies, whose length and style are compared with their baseline. */
  | { kind: "drift"; sensor: string; gain: number; standsMinutes: number };

export interface Drive {
  priority: number;
  /** Pressure grows at half speed until this age. */
  baseMinutes: number;
  /** The window that the idle wait is drawn from. With none, the wait is the max interval. */
  idleMinutes: [number, number] | null;
  maxMinutes: number | null;
  gapMinutes: number;
  /** What a dull outcome multiplies later waits by. */
  stretch: number;
  /** The first and the longest wait of a cause that persists. */
  backOffMinutes: [number, number];
  /** How long its wake may hold the lower drives. */
  holdMinutes: number;
  sense: Sense | null;
  /** Joins another signal's wake once past its base. */
  rides: boolean;
  putOffByWakes: boolean;
  /** May spend the kept part of the day's wakes. */
  urgent: boolean;
  /** Wakes the agent once a max interval, whatever the sensor reads. */
  wakesWhenCalm: boolean;
  wakesInQuietHours: boolean;
  /** The attention that it asks of the agent. */
  prompt: string;
  checklist: string[];
  /** For a check's drive: its alarm, in words. */
  check?: string;
  /** It keeps the pace that lines of the checklist ask for. */
  paced?: true;
}

export type DriveTable = Readonly<Record<string, Drive>>;

/** The numbers that belong to no one drive. */
export const DEFAULT_RULES = {
  /** The share of the day's wakes that is kept for urgent drives and follow-ups. */
  keptShare: 0.25,
  /** A wake that the agent only admitted is taken as done after this. */
  admittedMinutes: 10,
  /** Longer than a turn may last, so that it ends only a wake whose end was lost. */
  timeOutMinutes: 15,
  /** How long a `talking` reading stands. */
  talkingMinutes: 10,
  /** A new item, or a check's finding, this long after the last is no part of a storm, and ends the back-off. */
  stormMinutes: 20,
  /** How long before a calendar entry the agent is woken. 0 is never. */
  meetingMinutes: 30,
  retryFirstMinutes: 5,
  retryLongestMinutes: 120,
  /** How many times its usual peak a measure must reach to be an anomaly, and the least that it must be. */
  floodTimes: 5,
  floodLeastPerHour: 100,
  spendTimes: 5,
  spendLeastUsdPerHour: 2,
  outputTimes: 10,
  outputLeastLength: 5000,
  silenceTimes: 4,
  silenceLeastHours: 72,
  /** For a source that never pauses for long, by day or night. */
  steadySilenceLeastHours: 6,
  /** How much evidence of a shift in replies counts as drift. One reply gives 2 at most. */
  driftEvidence: 12,
};

export type DriveRules = typeof DEFAULT_RULES;

export interface DriveWorld {
  drives: DriveTable;
  seed: number;
  zone: string;
  quietHours: QuietHours | null;
  hasAgent: boolean;
  /** Insula reads mail, chats or a calendar, so social is not blind without a `pending` reading. */
  seesWhatWaits?: boolean;
  dailyWakes: number;
  rules?: DriveRules;
}

export const rulesOf = (world: DriveWorld): DriveRules => world.rules ?? DEFAULT_RULES;

/** Looks up a name that came from outside, which "constructor" may be. */
export const named = <Value>(values: Readonly<Record<string, Value>>, name: string): Value | undefined =>
  Object.hasOwn(values, name) ? values[name] : undefined;

/** What a due follow-up is called in a wake. No drive may take the name. */
export const FOLLOW_UP = "follow_up";

export const PLAIN_DRIVE: Omit<Drive, "prompt"> = {
  priority: 5,
  baseMinutes: 30,
  idleMinutes: null,
  maxMinutes: 240,
  gapMinutes: 10,
  stretch: 1.5,
  backOffMinutes: [5, 120],
  holdMinutes: 0,
  sense: null,
  rides: false,
  putOffByWakes: false,
  urgent: false,
  wakesWhenCalm: false,
  wakesInQuietHours: false,
  checklist: [],
};

export const PLAIN_SENSES = {
  level: {
    kind: "level",
    highest: 1,
    calmUpTo: 0.5,
    gains: [
      { from: 0.5, slope: 10 },
      { from: 0.7, slope: 20 },
    ],
    standsMinutes: 90,
    everyMinutes: null,
  },
  count: {
    kind: "count",
    highest: null,
    calmUpTo: 0,
    gains: [{ from: 0, to: 10, slope: 0.2 }],
    standsMinutes: 90,
    everyMinutes: null,
    newWithinMinutes: 10,
    blindMinutes: 30,
  },
  alarm: { kind: "alarm", highest: null, atLeast: 1, everyMinutes: null },
  drift: { kind: "drift", gain: 24, standsMinutes: 90 },
} satisfies { [Kind in Sense["kind"]]: Omit<Extract<Sense, { kind: Kind }>, "sensor"> };

export const DEFAULT_DRIVES: DriveTable = {
  uncanny: {
    ...PLAIN_DRIVE,
    priority: 9,
    baseMinutes: 0,
    maxMinutes: null,
    gapMinutes: 1,
    holdMinutes: 10,
    sense: { ...PLAIN_SENSES.alarm, sensor: "anomaly", highest: 1, atLeast: 0.5 },
    urgent: true,
    wakesInQuietHours: true,
    prompt: "Something is out of pattern. Find out what it is, and whether it matters, before any other work.",
  },
  anxiety: {
    ...PLAIN_DRIVE,
    priority: 8,
    baseMinutes: 30,
    maxMinutes: 120,
    gapMinutes: 3,
    sense: { ...PLAIN_SENSES.alarm, sensor: "errors" },
    urgent: true,
    wakesInQuietHours: true,
    prompt: "Look for what failed or never arrived. Mend what you can, and report what you cannot.",
  },
  social: {
    ...PLAIN_DRIVE,
    priority: 7,
    baseMinutes: 20,
    idleMinutes: [18, 25],
    maxMinutes: 120,
    gapMinutes: 5,
    sense: { ...PLAIN_SENSES.count, sensor: "pending" },
    prompt: "See who is waiting on you, and answer what needs an answer.",
  },
  maintenance: {
    ...PLAIN_DRIVE,
    priority: 6,
    baseMinutes: 15,
    maxMinutes: 60,
    gapMinutes: 10,
    sense: { ...PLAIN_SENSES.level, sensor: "context" },
    prompt: "Make room in your context: save what must last, and drop the rest.",
  },
  curiosity: {
    ...PLAIN_DRIVE,
    priority: 4,
    baseMinutes: 60,
    idleMinutes: [75, 120],
    maxMinutes: 240,
    gapMinutes: 15,
    rides: true,
    prompt: "Look around at what is new in the things you follow. Looking is enough.",
  },
  stale: {
    ...PLAIN_DRIVE,
    priority: 4,
    baseMinutes: 120,
    idleMinutes: [150, 240],
    maxMinutes: 480,
    gapMinutes: 30,
    rides: true,
    prompt: "Pick the facts that your current work rests on, and check that they still hold.",
  },
  drift: {
    ...PLAIN_DRIVE,
    priority: 3,
    baseMinutes: 360,
    maxMinutes: 720,
    gapMinutes: 60,
    sense: { ...PLAIN_SENSES.drift, sensor: "output" },
    prompt: "Reread your latest replies beside older ones, and decide whether the change is one you want.",
  },
  boredom: {
    ...PLAIN_DRIVE,
    priority: 2,
    baseMinutes: 240,
    idleMinutes: [270, 330],
    maxMinutes: 360,
    gapMinutes: 30,
    rides: true,
    putOffByWakes: true,
    prompt: "The time is yours: make something, think something through, or choose to rest.",
  },
};
