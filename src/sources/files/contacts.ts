import { readFileSync, statSync } from "node:fs";
import { stableId } from "../../events/stable-id.ts";
import { MINUTE } from "../../events/time.ts";
import type { Listener } from "../../mind/edges/listener.ts";
import { readContacts } from "../../readers/vcard.ts";
import { failed, SourceFault } from "../source.ts";
import { fileFault } from "./changes.ts";

/** Read again whenever it changes. */
export const contactsFile = (path: string): Listener => ({
  name: "contacts file",
  fingerprint: stableId(path),
  everyMs: 5 * MINUTE,
  limitMs: MINUTE,
  async poll({ cursor }) {
    try {
      const { size, mtimeMs } = statSync(path);
      const version = stableId(size, mtimeMs);
      if (version === cursor) return { status: "heard", events: [] };
      const contacts = readContacts(readFileSync(path, "utf8"));
      if (contacts.length > 0) return { status: "heard", events: [], contacts, cursor: version };
      throw new SourceFault(`${path} holds no vCard with a number or an address: export it again, as UTF-8`);
    } catch (cause) {
      return failed(fileFault(path, cause));
    }
  },
});
