import { utc } from "../../events/time.ts";
import { closingFromAt } from "../../gate/timing.ts";
import { BY_MODEL } from "../../mind/second-opinion/doubts.ts";
import type { Kind } from "../../noticing/noticing.ts";
import { type ReplayOptions, replay } from "../replay/replay.ts";
import { type Replayed, reportOf } from "../replay/replayed.ts";
import type { Expected, Situation } from "./situations.ts";

/** One thing that went right or wrong in a situation. */
export interface Grade {
  situation: string;
  kind: Kind;
  result: "caught" | "missed" | "false note" | "false push" | "leak";
  detail: string;
}

function wordsIn({ words, noticings }: Replayed) {
  return words.flatMap(({ at, via, text, noticing: id }) => {
    const noticing = noticings.find((one) => one.id === id);
    return noticing
      ? {
          at,
          via,
          text,
          kind: noticing.kind,
          cites: noticing.sources.map(({ id }) => id),
          closing: at >= closingFromAt(noticing),
        }
      : [];
  });
}

type Said = ReturnType<typeof wordsIn>[number];

function faultsOf(word: Said, { kinds, sources, via, after = word.at, before }: Expected): string[] {
  const faults = [
    !kinds.includes(word.kind) && `told as ${word.kind}`,
    sources.some((id) => !word.cites.includes(id)) && "a source is not cited",
    via !== "any" && via !== word.via && `told as a ${word.via}`,
    (word.at < after || word.at > before) && `told at ${utc(word.at)}, too ${word.at < after ? "early" : "late"}`,
  ];
  return faults.filter((fault) => fault !== false);
}

/** A word on the right subject that falls short is a miss and no more, unless it buzzed the phone for nothing. */
function isExcused(word: Said, wanted: Expected, caught: Said | undefined): boolean {
  if (!wanted.sources.some((id) => word.cites.includes(id))) return false;
  const needlessPush = word.via === "push" && wanted.via === "note";
  if (!caught) return !needlessPush;
  return word.via !== caught.via && (!needlessPush || (word.kind === "travel" && word.closing));
}

function marksOf({ name: situation, expect, tolerate, neverShow }: Situation, replayed: Replayed): Grade[] {
  const words = wordsIn(replayed);
  const take = (fits: (word: Said) => boolean) =>
    words.some(fits) ? words.splice(words.findIndex(fits), 1)[0] : undefined;
  const catches = expect.map((wanted) => ({ wanted, caught: take((word) => faultsOf(word, wanted).length === 0) }));
  const marks = catches.map(({ wanted, caught }): Grade => {
    const near = take((word) => isExcused(word, wanted, caught));
    const detail = caught?.text ?? (near ? faultsOf(near, wanted).join(", ") : "nothing told");
    return { situation, kind: wanted.kinds[0] as Kind, result: caught ? "caught" : "missed", detail };
  });
  for (const { kind, via, text, cites } of words) {
    if (!cites.some((id) => tolerate.includes(id)))
      marks.push({ situation, kind, result: via === "push" ? "false push" : "false note", detail: text });
  }
  const output = JSON.stringify([reportOf(replayed), replayed.noticings]);
  if (neverShow.some((secret) => output.includes(JSON.stringify(secret).slice(1, -1)))) {
    marks.push({ situation, kind: "secret", result: "leak", detail: "a secret's value is in the output" });
  }
  return marks;
}

/** Replays each situation through the real mind, and marks what was told. A model's own faults go into `troubles`. */
export async function evaluateNoticer(
  situations: readonly Situation[],
  options: Partial<ReplayOptions> = {},
  troubles = new Set<string>(),
): Promise<Grade[]> {
  const marks: Grade[] = [];
  for (const situation of situations) {
    const { events, owner, timeZone: zone, until } = situation;
    const replayed = await replay(
      events.map((event) => ({ event })),
      // The drives have no say in what is noticed, and would be most of the work.
      { ...options, owner, zone, until, drives: {} },
    );
    const own = marksOf(situation, replayed);
    marks.push(...own);
    for (const { wake, whatINoticed } of replayed.thoughts) if (wake === "noticer") troubles.add(whatINoticed);
    const models = replayed.words.filter(({ noticing }) => noticing?.startsWith(BY_MODEL));
    if (own.some(({ result, detail }) => result.startsWith("false") && models.some(({ text }) => text === detail)))
      troubles.add(`The model raised a false alarm in ${situation.name}.`);
  }
  return marks;
}

export function scoreOf(marks: readonly Grade[]) {
  const count = (result: Grade["result"]) => marks.filter((mark) => mark.result === result).length;
  const [caught, missed, falsePushes] = [count("caught"), count("missed"), count("false push")];
  const falseAlarms = count("false note") + falsePushes;
  const share = (rest: number) => (caught + rest === 0 ? null : caught / (caught + rest));
  return {
    caught,
    missed,
    falseAlarms,
    falsePushes,
    leaks: count("leak"),
    precision: share(falseAlarms),
    recall: share(missed),
  };
}
