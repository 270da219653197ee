import { useState } from "preact/hooks";
import { path } from "../../lib/api.ts";
import { useClock } from "../../lib/overview.ts";
import { sourceTitle } from "../../lib/words.ts";
import { Days } from "../../parts/days.tsx";
import { useLeaf } from "../../parts/leaves.tsx";
import { Nothing } from "../../parts/page.tsx";
import { Search } from "../../parts/search.tsx";
import { Ruling, type ShownMessage } from "./message.tsx";

const EXCERPT_CHARACTERS = 160;

function Messages({ sought }: { sought: string }) {
  const clock = useClock();
  const { items, turner } = useLeaf<ShownMessage>("/api/messages", path`&q=${sought}`);
  if (items?.length === 0)
    return <Nothing>{sought ? "No message has those words." : "No message has come yet."}</Nothing>;
  return (
    <>
      <Days items={items ?? []} clock={clock} keyOf={({ source, id }) => source + id}>
        {({ id, source, from, fromName = from, fromOwner, subject, text, remark, outcomes }) => (
          <>
            <p class="aside">
              <b>
                <bdi>{fromOwner ? "You" : fromName}</bdi>
              </b>{" "}
              · {sourceTitle(source)}
            </p>
            <p class="excerpt" dir="auto">
              {[subject, text].filter(Boolean).join(" · ").slice(0, EXCERPT_CHARACTERS)}
            </p>
            <Ruling remark={remark} outcomes={outcomes} />
            <a class="aside" href={path`#/message/${id}`}>
              What I found, or what I missed
            </a>
          </>
        )}
      </Days>
      {turner}
    </>
  );
}

export function Read() {
  const [sought, seek] = useState("");
  return (
    <>
      <Search label="Search messages" seek={seek} />
      <Messages key={sought} sought={sought} />
    </>
  );
}
