import { MINUTE } from "../../events/time.ts";
import type { TrackedDrive } from "../state.ts";

/** A fraction in [0, 1) that depends on nothing but its arguments: FNV-1a, then Murmur's finaliser. */
function jitter(seed: number, signal: string, cycle: number): number {
  const key = `${seed}/${signal}/${cycle}`;
  let hash = 0x811c9dc5;
  for (let index = 0; index < key.length; index++) hash = Math.imul(hash ^ key.charCodeAt(index), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

/** W: time counts half until the base, and in full after it. */
const weightOf = (ageMs: number, baseMs: number): number => (ageMs < baseMs ? ageMs / 2 : ageMs - baseMs / 2);
const ageOf = (weight: number, baseMs: number): number => (weight < baseMs / 2 ? weight * 2 : weight + baseMs / 2);

function readingLapsesAt({ drive: { sense }, reading }: TrackedDrive): number {
  return reading && sense && sense.kind !== "alarm" ? reading.takenAt + sense.standsMinutes * MINUTE : -Infinity;
}

/** The sensor's value while its reading stands. */
export const standingValue = (tracked: TrackedDrive, now: number): number | undefined =>
  now < readingLapsesAt(tracked) ? tracked.reading?.value : undefined;

export function hasItems(tracked: TrackedDrive, now: number): boolean {
  const { sense } = tracked.drive;
  return sense?.kind === "count" && (standingValue(tracked, now) ?? 0) > sense.calmUpTo;
}

function gainOf({ drive: { sense }, track, reading }: TrackedDrive): number {
  if (!sense || !reading || sense.kind === "alarm") return 1;
  if (sense.kind === "drift") return track.cause ? sense.gain : 1;
  let gain = 1;
  for (const { from, to = Infinity, slope } of sense.gains)
    gain += slope * Math.max(0, Math.min(reading.value, to) - from);
  return gain;
}

/** This cycle's idle wait T, with a standing reading and without one. */
function waitsMinutes({ signal, drive, track }: TrackedDrive, seed: number): [number, number] {
  const longest = drive.maxMinutes ?? Infinity;
  if (!drive.idleMinutes) return [longest, longest];
  const [least, most] = drive.idleMinutes;
  const drawn = least + (most - least) * jitter(seed, signal, track.emissions);
  const wait = Math.min(longest, drawn * drive.stretch ** (track.stretches ?? 0));
  return [wait, drive.sense?.kind === "count" ? Math.min(wait, Math.max(drawn, drive.sense.blindMinutes)) : wait];
}

/** Pressure is linear in W, at one rate until the reading lapses and at another from then on. */
function curveOf(tracked: TrackedDrive, seed: number) {
  const { track } = tracked;
  const baseMs = tracked.drive.baseMinutes * MINUTE;
  const bornAt = track.putOffAt ?? track.cycleAt;
  const [sighted, blind] = waitsMinutes(tracked, seed);
  return {
    baseMs,
    bornAt,
    start: weightOf(track.pressureAt - bornAt, baseMs),
    bend: weightOf(Math.max(track.pressureAt, readingLapsesAt(tracked)) - bornAt, baseMs),
    rate: gainOf(tracked) / weightOf(sighted * MINUTE, baseMs),
    laterRate: 1 / weightOf(blind * MINUTE, baseMs),
  };
}

export function pressureOf(tracked: TrackedDrive, now: number, seed: number): number {
  const { baseMs, bornAt, start, bend, rate, laterRate } = curveOf(tracked, seed);
  const weight = weightOf(now - bornAt, baseMs);
  const grown = rate * (Math.min(weight, bend) - start) + laterRate * Math.max(0, weight - bend);
  return Math.min(1, tracked.track.pressure + grown);
}

/** When the pressure reaches 1 if nothing else happens. */
export function fullAt(tracked: TrackedDrive, seed: number): number {
  const lacking = 1 - tracked.track.pressure;
  if (lacking <= 0) return tracked.track.pressureAt;
  const { baseMs, bornAt, start, bend, rate, laterRate } = curveOf(tracked, seed);
  const byBend = rate * (bend - start);
  const weight = lacking <= byBend ? start + lacking / rate : bend + (lacking - byBend) / laterRate;
  return Math.round(bornAt + ageOf(weight, baseMs));
}

/** Books the pressure grown so far. It must come before any change to the gain or the wait. */
export function bookPressure(tracked: TrackedDrive, now: number, seed: number): void {
  tracked.track.pressure = pressureOf(tracked, now, seed);
  tracked.track.pressureAt = now;
}

/** The pressure as others see it: an alarm fills it at once. */
export const shownPressure = (tracked: TrackedDrive, now: number, seed: number): number =>
  tracked.drive.sense?.kind === "alarm" && tracked.track.cause
    ? 1
    : Math.round(pressureOf(tracked, now, seed) * 1000) / 1000;
