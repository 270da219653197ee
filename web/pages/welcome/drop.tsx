import { useState } from "preact/hooks";
import { cell } from "../../lib/cell.ts";

/** The export that the replay page is showing. It is sent again when the owner says who they are in it. */
export const dropped = cell<File | undefined>(undefined);

function replay(file: File | undefined): void {
  if (!file) return;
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
      <span class="aside">Mail, a WhatsApp or Telegram chat, an SMS backup, or a zip. Nothing is sent or kept.</span>
    </label>
  );
}
