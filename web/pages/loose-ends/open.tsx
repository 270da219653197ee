import { useState } from "preact/hooks";
import type { LooseEnd, LooseEnds } from "../../../src/mind/loose-ends/list.ts";
import { GROUPS, HEADINGS } from "../../../src/mind/loose-ends/shown.ts";
import type { TodayPage } from "../../../src/server/routes/today.ts";
import { path } from "../../lib/api.ts";
import { useLive } from "../../lib/live.ts";
import { Nothing, Section } from "../../parts/page.tsx";
import { Search } from "../../parts/search.tsx";
import { Give } from "../memory/instructions.tsx";
import { Promises } from "../memory/plans.tsx";
import { End } from "./end.tsx";

const AT_A_TIME = 40;

/** One that was just dealt with keeps its place for a while, to say what came of it. */
interface Lingering {
  end: LooseEnd;
  index: number;
}

function withLingering(ends: LooseEnd[], lingering: Lingering[]): LooseEnd[] {
  const shown = [...ends];
  for (const { end, index } of lingering.toSorted((a, b) => a.index - b.index)) shown.splice(index, 0, end);
  return shown;
}

function NothingOpen() {
  const proactivity = useLive<TodayPage>("/api/today")?.proactivity;
  if (proactivity !== "off") return <Nothing>{proactivity && "Nothing is open."}</Nothing>;
  return (
    <Nothing>
      I am not reading your messages for loose ends. <a href="#/settings">Settings</a> can change that.
    </Nothing>
  );
}

function List({ sought }: { sought: string }) {
  const [limit, setLimit] = useState(AT_A_TIME);
  const [lingering, setLingering] = useState<Lingering[]>([]);
  // The shorter list stays on the page until the longer has come.
  const [shorter, setShorter] = useState<LooseEnds>();
  const list = useLive<LooseEnds>(path`/api/loose-ends?limit=${String(limit)}&q=${sought}`) ?? shorter;
  if (!list) return null;
  if (list.items.length + lingering.length === 0)
    return sought ? <Nothing>No loose end has those words.</Nothing> : <NothingOpen />;

  const linger = (end: LooseEnd, index: number, stays: boolean) =>
    setLingering((all) => [...all.filter((one) => one.end.id !== end.id), ...(stays ? [{ end, index }] : [])]);
  const live = list.items.filter(({ id }) => !lingering.some(({ end }) => end.id === id));
  return (
    <div class="ends">
      {GROUPS.map((group) => {
        const ends = withLingering(
          live.filter((end) => end.group === group),
          lingering.filter(({ end }) => end.group === group),
        );
        const more = list.counts[group] - list.items.filter((end) => end.group === group).length;
        return (
          ends.length > 0 && (
            <Section key={group} title={HEADINGS[group]}>
              <ul>
                {ends.map((end, index) => (
                  <End key={end.id} end={end} linger={(stays) => linger(end, index, stays)} />
                ))}
              </ul>
              {more > 0 && (
                <button
                  type="button"
                  onClick={() => {
                    setShorter(list);
                    setLimit(2 * limit);
                  }}
                >
                  Show more of the other {more.toLocaleString("en")}
                </button>
              )}
            </Section>
          )
        );
      })}
    </div>
  );
}

export function Open() {
  const [sought, seek] = useState("");
  return (
    <>
      <Search label="Search loose ends" seek={seek} />
      <List key={sought} sought={sought} />
      {!sought && <Promises title="I will follow up" />}
      <Give
        label="A new reminder"
        hint="Remind me at 5 to call Sam"
        blank={{ effect: "remind", about: [], except: [] }}
      />
    </>
  );
}
