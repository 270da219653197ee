import type { ChatTransport } from "../door/chat.ts";
import type { Phone } from "../door/phone.ts";
import type { DriveRules, DriveTable } from "../drives/table.ts";
import type { Owner } from "../events/people.ts";
import type { QuietHours } from "../events/quiet-hours.ts";
import type { Extractor } from "../extraction/extractor.ts";
import type { Word } from "../store/said/words.ts";
import type { Store } from "../store/store.ts";
import type { FinalStatus } from "../store/tables.ts";
import type { Agent } from "./edges/agent.ts";
import type { FallbackLog } from "./edges/fallback-log.ts";
import type { Lanes } from "./edges/lanes.ts";
import type { Listener, ListenerInfo } from "./edges/listener.ts";
import type { Model, Toolbox } from "./edges/model.ts";

export const PROACTIVITIES = ["off", "shadow", "notice"] as const;
export type Proactivity = (typeof PROACTIVITIES)[number];

export interface Settings {
  owner: Owner;
  zone: string;
  proactivity: Proactivity;
  quietHours: QuietHours | null;
  /** Notes also go to the phone, which must be one that can take them without a buzz. */
  silentNotes?: boolean;
  /** A week in shadow ends in one note. Replay leaves this off, so that its shadow says nothing at all. */
  reportsOnShadow?: boolean;
  /** A replay shows the answer to each instruction, so one that is refused leaves no note. */
  showsAnswers?: boolean;
  drives: DriveTable;
  driveRules?: DriveRules;
  dailyWakes: number;
  /** An outside agent may read the loose ends, and close them. */
  sharesLooseEnds?: boolean;
  /** Without it, messages are kept for good. */
  keepDays?: number;
  /** The senders and chats that are never stored. */
  leaveOut?: readonly string[];
  /** Mail, chats or a calendar come in with no listener, as in a replay. */
  hasSources?: boolean;
  /** Whether messages are named by the stored contacts. */
  hasContacts?: boolean;
  /** Whether a chat's line may also come through Beeper. */
  hasBeeper?: boolean;
  /** What it answers to after an "@". */
  name?: string;
  dailyCapUsd?: number;
  /** For a replay or an evaluation: the cap on all of its days together. */
  runCapUsd?: number;
  /** All jitter is hashed from this. */
  seed: number;
}

/** Something that the mind did. It is announced only once it is on disk. */
export type MindEvent = { at: number } & (
  | { type: "signal"; signal: string; forced: boolean; woke: boolean }
  /** Someone wrote through the port, so whatever shows the mind should look again. */
  | { type: "changed" }
  | { type: "word"; word: Word }
  | { type: "act"; kind: string; key: string; status: FinalStatus }
  /** A piece of a conversation's answer as it is written. This alone is not on disk. */
  | { type: "typing"; turn: string; text: string }
);

/** One owner's mind. The daemon, replay and the tests differ only in what they put here. */
export interface Mind {
  store: Store;
  settings: Settings;
  extractor: Extractor;
  /** For work on the lanes, which takes time. A step is given its `now`. */
  clock: () => number;
  lanes: Lanes;
  /** Without one, a push is left as a note. */
  phone?: Phone;
  /** Without one, a late dose is not pushed while the store cannot be written. */
  fallbackLog?: FallbackLog;
  agent?: Agent;
  /** Without one, Insula takes no turn of its own. */
  model?: Model;
  noticerModel?: Model;
  toolbox?: Toolbox;
  /** A cap that many owners share. Adds to a day's sum, and is false, with nothing added, when that would pass it. */
  sharedCap?: (store: Store, charge: { at: number; micros: number; isSettling?: boolean }) => Promise<boolean>;
  /** Without one that reaches a chat, a ping there is left as a note. */
  chats?: readonly ChatTransport[];
  /** Each has a name of its own. */
  listeners?: readonly Listener[];
  /** Hears of an event that could not be read, which is then passed over. Without it, any such fault fails the job. */
  tripped?: (error: unknown) => void;
  /** Must not throw. */
  watch?: (mindEvent: MindEvent) => void;
}

/**
 * The edges as a transaction sees them: which are there, without the calls that wait for the outside. The phone is
 * whole only so that the app can take it out, for a test push.
 */
export interface ConnectedEdges extends Pick<Mind, "phone" | "sharedCap"> {
  agent?: object;
  model?: Pick<Model, "name">;
  noticerModel?: Pick<Model, "name">;
  chats?: readonly Omit<ChatTransport, "send">[];
  listeners?: readonly ListenerInfo[];
}

/** What a job on a lane is given: enough to open a moment, and only the edges that it names. */
export type MindWith<Edge extends keyof Mind = never> = Omit<ConnectedEdges, Edge> &
  Pick<Mind, "store" | "settings" | "clock" | "lanes" | "watch" | Edge>;

export const nameOf = (settings: Pick<Settings, "name">): string => settings.name ?? "Insula";
