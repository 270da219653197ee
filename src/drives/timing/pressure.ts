import { MINUTE } from "../../events/time.ts";
import type { Felt } from "../state.ts";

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

function readingLapsesAt({ drive: { sense }, reading }: Felt): number {
  return reading && sense && sense.kind !== "alarm" ? reading.takenAt + sense.standsMinutes * MINUTE : -Infinity;
}

/** The sensor's value while its reading stands. */
export const standingValue = (felt: Felt, now: number): number | undefined =>
  now < readingLapsesAt(felt) ? felt.reading?.value : undefined;

export function hasItems(felt: Felt, now: number): boolean {
  const { sense } = felt.drive;
  return sense?.kind === "count" && (standingValue(felt, now) ?? 0) > sense.calmUpTo;
}

function gainOf({ drive: { sense }, track, reading }: Felt): number {
  if (!sense || !reading || sense.kind === "alarm") return 1;
  if (sense.kind === "drift") return track.cause ? sense.gain : 1;
  let gain = 1;
  for (const { from, to = Infinity, slope } of sense.gains)
    gain += slope * Math.max(0, Math.min(reading.value, to) - from);
  return gain;
}

/** This cycle's idle wait T, with a standing reading and without one. */
function waitsMinutes({ signal, drive, track }: Felt, seed: number): [number, number] {
  const longest = drive.maxMinutes ?? Infinity;
  if (!drive.idleMinutes) return [longest, longest];
  const [least, most] = drive.idleMinutes;
  const drawn = least + (most - least) * jitter(seed, signal, track.emissions);
  const wait = Math.min(longest, drawn * drive.stretch ** (track.stretches ?? 0));
  return [wait, drive.sense?.kind === "count" ? Math.min(wait, Math.max(drawn, drive.sense.blindMinutes)) : wait];
}

/** Pressure is linear in W, at one rate until the reading lapses and at another from then on. */
function curveOf(felt: Felt, seed: number) {
  const { track } = felt;
  const baseMs = felt.drive.baseMinutes * MINUTE;
  const bornAt = track.putOffAt ?? track.cycleAt;
  const [sighted, blind] = waitsMinutes(felt, seed);
  return {
    baseMs,
    bornAt,
    start: weightOf(track.pressureAt - bornAt, baseMs),
    bend: weightOf(Math.max(track.pressureAt, readingLapsesAt(felt)) - bornAt, baseMs),
    rate: gainOf(felt) / weightOf(sighted * MINUTE, baseMs),
    laterRate: 1 / weightOf(blind * MINUTE, baseMs),
  };
}

export function pressureOf(felt: Felt, now: number, seed: number): number {
  const { baseMs, bornAt, start, bend, rate, laterRate } = curveOf(felt, seed);
  const weight = weightOf(now - bornAt, baseMs);
  const grown = rate * (Math.min(weight, bend) - start) + laterRate * Math.max(0, weight - bend);
  return Math.min(1, felt.track.pressure + grown);
}

/** When the pressure reaches 1 if nothing else happens. */
export function fullAt(felt: Felt, seed: number): number {
  const lacking = 1 - felt.track.pressure;
  if (lacking <= 0) return felt.track.pressureAt;
  const { baseMs, bornAt, start, bend, rate, laterRate } = curveOf(felt, seed);
  const byBend = rate * (bend - start);
  const weight = lacking <= byBend ? start + lacking / rate : bend + (lacking - byBend) / laterRate;
  return Math.round(bornAt + ageOf(weight, baseMs));
}

/** Books the pressure grown so far. It must come before any change to the gain or the wait. */
export function bookPressure(felt: Felt, now: number, seed: number): void {
  felt.track.pressure = pressureOf(felt, now, seed);
  felt.track.pressureAt = now;
}

/** The pressure as others see it: an alarm fills it at once. */
export const shownPressure = (felt: Felt, now: number, seed: number): number =>
  felt.drive.sense?.kind === "alarm" && felt.track.cause ? 1 : Math.round(pressureOf(felt, now, seed) * 1000) / 1000;
