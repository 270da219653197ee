// The package's whole public API. The build ships this file as its declarations, so it imports nothing.

/** RFC 3339, with an offset. */
export type Time = string;

export type Outcome = "high_engagement" | "low_engagement" | "acknowledged" | "error" | "skipped";

export type DriveEvent =
  | { type: "reading"; sensor: string; value: number; text?: string }
  | { type: "outcome"; signal: string; outcome: Outcome }
  | { type: "boost"; signal: string; amount?: number }
  | { type: "quiet"; hours: number };

export interface Message {
  type?: "message";
  id: string;
  source: string;
  thread: string;
  from: string;
  text: string;
  fromName?: string;
  fromOwner?: boolean;
  to?: string[];
  cc?: string[];
  subject?: string;
  threadName?: string;
  group?: boolean;
  bulk?: boolean;
  replyTo?: string;
}

/** An event as on the wire. With no `at`, it happens now. */
export type InsulaEvent = { at?: Time } & (
  | DriveEvent
  | Message
  | {
      type: "calendar";
      id: string;
      title: string;
      start: Time;
      end: Time;
      location?: string;
      allDay?: boolean;
      cancelled?: boolean;
    }
  | { type: "instruction"; id: string; text: string }
  | { type: "care"; id: string; title: string; slots: string[]; until?: Time; cancelled?: boolean }
  | { type: "dose"; care: string; skipped?: boolean }
);

/** Why an agent is woken. It holds no message's text. */
export interface Wake {
  /** Highest priority first. */
  signals: { signal: string; pressure: number; forced: boolean; reason: string }[];
  prompt: string;
}

export interface Status {
  quiet_mode: boolean;
  quiet_until: Time | null;
  total_emissions: number;
  last_wake: Time | null;
  wakes_today: number;
  drive_pressures: Record<string, { pressure: number; pending: number; emissions: number; next_firing: Time | null }>;
}

/** Settings by the names that `insula config` shows. The environment is never read. */
export interface Settings {
  tz?: string;
  quietHours?: string;
  dailyWakes?: number;
  drives?: Record<string, false | Record<string, unknown>>;
  seed?: number;
  [name: string]: unknown;
}

/** The drives alone, with no timer, store or network. Every `now` is in epoch milliseconds. */
export interface Drives {
  feel(event: DriveEvent, now: number): void;
  /** When `fire` next has something to do. */
  nextAt(now: number): number;
  /** Fires what is due. After a wake, no other comes until `done` is called, or 15 minutes have passed. */
  fire(now: number): Wake | undefined;
  done(now: number, outcome?: Outcome): void;
  status(now: number): Status;
  /** Text for `saved`, to go on from here in another process. */
  save(): string;
}

/** Throws an error named "UsageError" for a wrong setting, as `feel` does for a wrong event. */
export declare function createDrives(options: { now: number; settings?: Settings; saved?: string }): Drives;

export interface InsulaOptions {
  /** The folder for its store. It is locked while open, as by `insula start`. */
  home: string;
  /** These stand above the home's settings file. */
  settings?: Settings;
  /** Called one wake at a time, and must end within ten minutes. A rejection is backed off from. */
  onWake?(wake: Wake & { id: string }): Promise<{ outcome?: Outcome } | undefined> | Promise<void>;
  /** Resolve once the push has left. After a rejection it is left as a note, and never tried again. */
  onPush?(push: { text: string }): Promise<void>;
  /** Takes the lines that the daemon would log. */
  log?: Record<"info" | "warn" | "error", (fields: object, message: string) => void>;
}

/** The whole loop on the real clock, with no server. */
export interface Insula {
  /** Resolves once the events are on disk. If one is wrong, it rejects and stores none. */
  send(events: InsulaEvent | InsulaEvent[]): Promise<{ accepted: number; duplicates: number }>;
  status(): Promise<Status>;
  /** The notes that wait for the owner, newest first. */
  today(): Promise<{ id: string; at: Time; text: string }[]>;
  stop(): Promise<void>;
}

export declare function openInsula(options: InsulaOptions): Promise<Insula>;
