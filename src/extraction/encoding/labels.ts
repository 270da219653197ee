// What the encoder is given and what it answers. `training/data/README.md` says what each label means.
// A model is trained on these lists in this order, so a change here needs a new model.

/** What is known about a token besides its text. */
export const FEATURES = [
  "fromOwner",
  "mail",
  "group",
  "known",
  "list",
  "many",
  "crowd",
  "cc",
  "attached",
  "ownersName",
  "earlier",
  "later",
  "line",
] as const;

export const SENDERS = ["person", "service", "bulk", "scam", "auto"] as const;

export const LABELS = [
  "ask",
  "elsewhere",
  "promise",
  "due",
  "pay",
  "account",
  "travel",
  "home",
  "now",
  "event",
  "moved",
  "cancelled",
  "yes",
  "done",
  "autopay",
  "withdrawn",
] as const;

export const ROLES = ["idle", "limit", "at", "old", "sum"] as const;
export const RELATIONS = ["other", "settles", "accepts", "repeats", "changes", "same"] as const;

/** The encoder scores each token on all of these, head after head. A stretch's score is its tokens' mean. */
export const HEADS = {
  sender: SENDERS,
  labels: LABELS,
  role: ROLES,
  relation: RELATIONS,
  foreign: ["foreign"],
  private: ["private"],
} as const;

export type Feature = (typeof FEATURES)[number];
export type SenderKind = (typeof SENDERS)[number];
export type Label = (typeof LABELS)[number];
export type SpanRole = (typeof ROLES)[number];
export type Relation = (typeof RELATIONS)[number];
export type Head = keyof typeof HEADS;

export const bitsOf = (features: Partial<Record<Feature, boolean>>): number =>
  FEATURES.reduce((bits, feature, index) => (features[feature] ? bits | (1 << index) : bits), 0);
