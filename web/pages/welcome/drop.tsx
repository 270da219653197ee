import { useState } from "preact/hooks";
import type { Replay } from "../../../src/server/web/replay.ts";
import { cell } from "../../lib/cell.ts";
import { storedCell } from "../../lib/stored.ts";

/** The export that the replay page is showing. It is sent again when the owner says who they are in it. */
export const dropped = cell<File | undefined>(undefined);

export interface LastReplay {
  name: string;
  /** Who the owner said that they are in it, or nothing. */
  owner: string;
  replayed?: Replay;
}

/** It quotes messages, so it goes with the tab. The file itself does not outlast a reload. */
export const lastReplay = storedCell<LastReplay | undefined>(sessionStorage, "replay", undefined);

function replay(file: File | undefined): void {
  if (!file) return;
  const last = lastReplay.get();
  lastReplay.set({ name: file.name, owner: last?.name === file.name ? last.owner : "" });
  dropped.set(file);
  location.hash = "#/replay";
}

export function Drop() {
  const [over, setOver] = useState(false);
  return (
    <label
      class={over ? "drop over" : "drop"}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        replay(event.dataTransfer?.files[0]);
      }}
    >
      <input type="file" class="unseen" onChange={(event) => replay(event.currentTarget.files?.[0])} />
      <b>Drop an export here, or choose one</b>
      <span class="aside">
        Mail, a WhatsApp or Telegram chat, an SMS backup, a calendar or a zip. Nothing is sent or kept.
      </span>
    </label>
  );
}
