// How a list is laid out, wherever it is shown. The app loads this too, so it imports nothing.

/** What the owner has to do, what they wait on others for, and either of those while it is snoozed. */
export const GROUPS = ["yours", "theirs", "snoozed"] as const;
export type Group = (typeof GROUPS)[number];

export const HEADINGS: Record<Group, string> = {
  yours: "For you to do",
  theirs: "Waiting on others",
  snoozed: "Snoozed",
};

/** The groups that have any, each with those of a list that are in it and the count of those that were left off. */
export const grouped = <End extends { group: Group }>(list: { items: End[]; counts: Record<Group, number> }) =>
  GROUPS.filter((group) => list.counts[group] > 0).map((group) => {
    const ends = list.items.filter((end) => end.group === group);
    return { heading: HEADINGS[group], ends, more: list.counts[group] - ends.length };
  });

/** The sender's own sentence, in quotation marks. One side of a conflict says too little, so that is given whole. */
export const quotedSentence = (
  { kind, quote, text }: { kind: string; quote: string; text: string },
  cut = (line: string) => line,
) => (kind === "conflict" || quote === text ? cut(text) : `“${cut(quote)}”`);

export const listedOnly = (veto: string | null): string => (veto ? `listed only. ${veto}` : "listed only");
