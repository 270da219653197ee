import type { Label, Relation, SenderKind } from "./encoding/labels.ts";
import type { Span } from "./span.ts";
import type { NamedTime } from "./times/times.ts";

export type { Label, Relation, SenderKind };

/** A time that a sentence names, and the chance that it is a limit, an event's time, or one that no longer holds. */
export interface FoundTime extends NamedTime {
  roles: Record<"limit" | "at" | "old", number>;
}

/** A sentence that does something. Its times' and sums' offsets are into the same part as its own. */
export interface Finding extends Span {
  /** The chance of each label, but for those that have next to none. */
  labels: Partial<Record<Label, number>>;
  times: FoundTime[];
  /** Each with the chance that it is the sum that is owed. */
  sums: (Span & { owed: number })[];
}

/** Why no sentence of a message was labelled. */
export type Unlabelled = "spam" | "automatic" | "unread" | "empty" | "foreign" | "plainly-bulk";

/** What the extractor made of one message. It holds spans into the stored message, and none of its words. */
export interface Findings {
  /** The version of the model. */
  model: string;
  unlabelled?: Unlabelled;
  /** Missing for the owner's own message. */
  sender?: Record<SenderKind, number>;
  /** The owner is only in copy, or one of a group, and it does not name them. */
  bystander?: true;
  sentences: Finding[];
}

/** The chance of each way in which a message may bear on an earlier one. */
export type Relations = Record<Relation, number>;

export const inHundredths = (chance: number): number => Math.round(100 * chance) / 100;

export const chanceOf = ({ labels }: Finding, ...some: Label[]): number =>
  Math.max(...some.map((label) => labels[label] ?? 0));

/** The best chance, over a message's sentences, of any of these labels. */
export const bestChance = (sentences: readonly Finding[], ...some: Label[]): number =>
  Math.max(0, ...sentences.map((sentence) => chanceOf(sentence, ...some)));

/** The chance that it is from a person, or from a service that the owner uses. */
export const genuine = ({ sender }: Pick<Findings, "sender">): number =>
  sender ? Math.min(1, inHundredths(sender.person + sender.service)) : 1;
