import { useState } from "preact/hooks";
import type { Note as Shown, TodayPage } from "../../../src/server/routes/today.ts";
import { call, path } from "../../lib/api.ts";
import { useLive } from "../../lib/live.ts";
import { useClock, useOverview } from "../../lib/overview.ts";
import { capitalised, counted } from "../../lib/words.ts";
import { Page, Section } from "../../parts/page.tsx";
import { shownPresence } from "../../parts/presence.ts";
import { FirstRun } from "../welcome/first-run.tsx";
import { Doses, isOwed } from "./doses.tsx";
import { Note } from "./note.tsx";
import { Offer, useOffers } from "./offer.tsx";
import { Stillness, WhatWasRead } from "./stillness.tsx";

const URGENCY = { now: 0, soon: 1, open: 2, passed: 3 };
const NEVER = "9999";

const inOrder = (a: Shown, b: Shown) =>
  URGENCY[a.urgency] - URGENCY[b.urgency] ||
  (a.closesAt ?? NEVER).localeCompare(b.closesAt ?? NEVER) ||
  b.at.localeCompare(a.at) ||
  a.id.localeCompare(b.id);

/** A push that was later left as a note is one thing to the owner. */
const waitingIn = ({ notes, pushed }: TodayPage): Shown[] => [
  ...notes,
  ...pushed.filter((push) => !notes.some(({ noticing }) => noticing !== null && noticing === push.noticing)),
];

export function Today() {
  const [clock, overview] = [useClock(), useOverview()];
  const page = useLive<TodayPage>("/api/today");
  const offers = useOffers();
  // A note that was just dealt with keeps its place for a while, to say what came of it.
  const [lingering, setLingering] = useState<Shown[]>([]);
  const presence = shownPresence.use();
  if (!page) return <Page name="Today" />;

  const waiting = waitingIn(page);
  const shown = [...waiting, ...lingering.filter(({ id }) => !waiting.some((note) => note.id === id))].sort(inOrder);
  const { hasAgent, hasModel, hasMessages, hasSources } = overview;
  const isEmpty = shown.length + offers.length === 0;
  if (isEmpty && page.doses.length === 0 && !(hasAgent || hasModel || hasMessages || hasSources)) return <FirstRun />;

  // A late dose that was pushed is among the notes already.
  const due = page.doses.filter(isOwed).length;
  const open = offers.filter(({ state }) => state === "open");
  const count = waiting.filter(({ origin }) => origin !== "care" || due === 0).length + open.length + due;
  // A mind that is not reading cannot say that all is well.
  const calm =
    presence === "unwell" || presence === "away" || page.proactivity !== "notice"
      ? "Nothing to show."
      : "Nothing needs you.";
  const heading = count === 0 ? calm : `${capitalised(counted(count, "thing"))} for you.`;
  const linger = (note: Shown, stays: boolean) =>
    setLingering((notes) => [...notes.filter(({ id }) => id !== note.id), ...(stays ? [note] : [])]);
  const drawn = (note: Shown) => <Note key={note.id} note={note} linger={(stays) => linger(note, stays)} />;
  const doses = page.doses.length > 0 && (
    <Section title="Doses">
      <Doses
        doses={page.doses}
        clock={clock}
        log={(care, how, more = "") => call("POST", path`/api/care/${care}/doses` + more, how)}
      />
    </Section>
  );
  return (
    <Page name="Today" over={clock.date(page.now)} heading={heading}>
      {isEmpty && due === 0 && <Stillness />}
      {due > 0 && doses}
      <div class="notes">
        {[
          ...shown.filter(({ urgency }) => urgency === "now").map(drawn),
          ...offers.map((offer) => <Offer key={offer.id} offer={offer} />),
          ...shown.filter(({ urgency }) => urgency !== "now").map(drawn),
        ]}
      </div>
      {due === 0 && doses}
      <WhatWasRead inFull={isEmpty} />
    </Page>
  );
}
