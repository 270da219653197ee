import type { SecretKind } from "./span.ts";
import { isOrdinary } from "./words.ts";

/** A run of characters between spaces, less the punctuation around it. */
export interface Token {
  text: string;
  start: number;
  end: number;
}

const OPENERS = `:="'“‘„«»\`(<`;
const CLOSERS = `.,;:?"'”“’«»\`)>`;

export function tokensIn(text: string, from: number, to: number): Token[] {
  // A token that begins in range is taken whole, so that no tail of a secret is left showing.
  const stop = to + text.slice(to, to + 4096).search(/\s|$/);
  const tokens: Token[] = [];
  for (const { 0: run, index } of text.slice(from, stop).matchAll(/\S+/g)) {
    let [lead, length] = [0, run.length];
    while (lead < length && OPENERS.includes(run.charAt(lead))) lead += 1;
    while (length > lead && CLOSERS.includes(run.charAt(length - 1))) length -= 1;
    const start = from + index;
    if (length > lead) tokens.push({ text: run.slice(lead, length), start: start + lead, end: start + length });
  }
  return tokens;
}

const NOT_A_SECRET =
  /^(?:\[|https?:|www\.|\/|[^@\s]+@[\w-]+\.[\w.]+$|[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|co|uk|de|at|ch|es|fr|pt|br|it|nl|be|edu|gov|pdf|docx?|xlsx?|txt|zip|png|jpe?g|env|json|ya?ml)\b|[$£€#]\d|[\d:.–-]+(?:am|pm|st|nd|rd|th|h|hrs?|k|kg|km|mins?|s|ish)!*$|\d\d?h\d\d$|\d+-[a-z]+$|\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}$|1password|(?:win(?:dows)?|office|microsoft|covid-?)\d+$)/i;

/** It mixes letters with digits or symbols as no word does. */
export function looksMadeUp(token: string): boolean {
  if (token.length < 6 || !/\p{L}/u.test(token) || NOT_A_SECRET.test(token)) return false;
  return /\d|\p{L}[!@#$%^&*_+=~]+\p{L}|\p{Ll}\p{Lu}\p{Ll}+\p{Lu}|^(?:\p{L}{3,}[-.]){3,}\p{L}{3,}$/u.test(token);
}

export function couldBe(kind: SecretKind, token: string): boolean {
  switch (kind) {
    case "PIN":
    case "code":
      return /^(?:[A-Z]-?|[#*])?\d{4,8}[A-Z#*]?!?$|^\d(?:-\d){3,7}$|^\d{3}-\d{3}$|^\d{1,3}[AB]\d{2,4}$/.test(token);
    case "recovery code":
      return (
        /^\d{6,}$|^(?:[A-Z\d]{3,}-)+[A-Z\d]{3,}$|^(?:[a-z\d]{4,6}-){2,}[a-z\d]{4,6}$/.test(token) || looksMadeUp(token)
      );
    case "key":
      return token.length >= 16 && looksMadeUp(token);
    default:
      return looksMadeUp(token);
  }
}

/** A plain word can be a password too, though only its place in the sentence can show it. */
export const couldBePlainPassword = (token: string): boolean => {
  const word = token.toLowerCase().replace(/!+$/, "");
  return (
    /^[\p{L}\d][\p{L}\d!_-]{3,}$/u.test(token) &&
    !isOrdinary(word) &&
    !/(?:ed|ing|ly|able|-sensitive)$/.test(word) &&
    !NOT_A_SECRET.test(token)
  );
};
