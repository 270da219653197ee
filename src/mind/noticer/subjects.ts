import { muchTheSame } from "../../door/much-the-same.ts";
import { DAY } from "../../events/time.ts";
import { type Noticing, sameSource } from "../../noticing/noticing.ts";
import { rowsOf } from "../../store/rows.ts";
import type { Moment } from "../moment.ts";

export const BY_MODEL = "model-";

const familyOf = ({ kind }: Noticing) => (kind === "conflict" || kind === "secret" ? kind : "task");

const sharesSource = (one: Noticing, other: Noticing) =>
  one.sources.some((source) => other.sources.some((cited) => sameSource(cited, source)));

/** Code, never a model, says what is one subject. In doubt it is, since a repeat costs more than a miss. */
function sameSubject(earlier: Noticing, later: Noticing): boolean {
  const sameClose = earlier.closesAt !== null && earlier.closesAt === later.closesAt;
  const sameFamily = familyOf(earlier) === familyOf(later);
  if (sharesSource(earlier, later)) return sameClose || sameFamily;
  if (!sameFamily || earlier.settled) return false;
  const samePerson = earlier.place.person === later.place.person || earlier.place.thread === later.place.thread;
  return samePerson && (sameClose || muchTheSame(earlier.wording ?? "", later.wording ?? ""));
}

export async function recentNoticings({ store, now }: Moment): Promise<Noticing[]> {
  const recent = rowsOf(store, "noticings")
    .select("noticing")
    .where("at", ">", now - 60 * DAY);
  return (await recent.orderBy("at", "desc").orderBy("id").limit(500).execute()).map((row) => JSON.parse(row.noticing));
}

export const twinOf = async (moment: Moment, noticing: Noticing): Promise<Noticing | undefined> =>
  (await recentNoticings(moment)).find((known) => sameSubject(known, noticing));
