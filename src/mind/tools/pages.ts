import { z } from "zod";
import { looksPrivate } from "../../door/lock-screen.ts";
import { UsageError } from "../../events/errors.ts";
import { listPages, removePage, savePage, storedPage, storedPages } from "../../store/mind/pages.ts";
import type { PageKind } from "../../store/mind-tables.ts";
import type { Store } from "../../store/store.ts";
import { pageName, plan, plans, saveData, screen, widget } from "../memory/surfaces.ts";
import { cleaned, section } from "../quoting.ts";
import type { Turn } from "../turns/turn.ts";
import { inTurn, recordDeed, required, tool } from "./tool.ts";

const MOST_PAGES = 200;
export const MOST_FILE_CHARACTERS = 12_000;

const seesAll = ({ policy }: Turn) => policy.sees === "all";

/** Free time may fetch, so it must not read what a turn that saw the owner's life has written. */
export async function pageFor(turn: Turn, store: Store, kind: PageKind, name: string) {
  const page = await storedPage(store, kind, name);
  if (page?.private && !seesAll(turn))
    throw new UsageError("Refused. That was written by a turn that saw your owner's life, and this one may not.");
  return page;
}

export async function checkRoom(store: Store, kind: PageKind, name: string): Promise<void> {
  const others = (await listPages(store, kind)).filter((page) => page.name !== name);
  if (others.length >= MOST_PAGES) throw new UsageError(`There are ${MOST_PAGES} already. Remove one first.`);
}

export const screenTool = tool({
  description:
    "The widget on your owner's phone, and the screen in their home. Give either to replace it, or neither to see " +
    "both. Anyone nearby can read them. The screen's HTML is shown with no scripts and no network.",
  input: z.object({ widget: widget.optional(), screen: screen.optional() }),
  need: () => "its own things",
  clean: (asked) => Boolean(asked.widget ?? asked.screen),
  run: (turn, asked) =>
    inTurn(turn, async (moment) => {
      if (!asked.widget && !asked.screen) {
        const pages = await storedPages(moment.store, "surface");
        return Object.fromEntries(
          pages.map((page) => [
            page.name,
            page.private && !seesAll(turn) ? "not shown to this turn" : JSON.parse(page.text),
          ]),
        );
      }
      const words = asked.widget ? [asked.widget.title, ...asked.widget.lines].join("\n") : "";
      if (looksPrivate(words)) throw new UsageError("Refused. A widget shows nothing about health or money.");
      for (const name of ["widget", "screen"] as const) {
        const data = asked[name];
        if (!data) continue;
        await saveData(moment, "surface", name, data, seesAll(turn));
        await recordDeed(moment, turn, `Put “${data.title}” on the ${name}.`);
      }
      return { shown: true };
    }),
});

export const planTool = tool({
  description: "Checklists that your owner can see and tick. list them all, set one whole, or remove one.",
  input: z.object({ action: z.enum(["list", "set", "remove"]), name: pageName.optional(), plan: plan.optional() }),
  need: () => "the owner's life",
  clean: ({ action }) => action !== "list",
  run: (turn, asked) =>
    inTurn(turn, async (moment) => {
      if (asked.action === "list") return section("plans", await plans(moment.store), 14_000) || "There are none.";
      const name = required(asked.name, "name");
      if (asked.action === "set") {
        await checkRoom(moment.store, "plan", name);
        await saveData(moment, "plan", name, required(asked.plan, "plan"));
      } else if (!(await removePage(moment.store, "plan", name))) throw new UsageError("There is no such plan.");
      await recordDeed(moment, turn, `${asked.action === "set" ? "Wrote" : "Removed"} the plan “${name}”.`);
      return { done: true };
    }),
});

export const isImage = (text: string): boolean => /^data:image\/(?:png|jpeg|gif|webp);base64,[\w+/=]+$/.test(text);

export const files = tool({
  description: "Your own folder, for your projects and drafts. It is flat, and is no part of your owner's disk.",
  input: z.object({
    action: z.enum(["list", "read", "write", "remove"]),
    name: pageName.optional(),
    text: z.string().max(MOST_FILE_CHARACTERS).optional().describe("write: the whole file."),
  }),
  need: () => "its own things",
  clean: ({ action }) => action === "write" || action === "remove",
  run: (turn, { action, ...asked }) =>
    inTurn(turn, async (moment) => {
      const { store, now } = moment;
      if (action === "list")
        return {
          files: (await listPages(store, "file"))
            .filter((page) => seesAll(turn) || !page.private)
            .map(({ name }) => name),
        };
      const name = required(asked.name, "name");
      const page = await pageFor(turn, store, "file", name);
      if (!page && action !== "write") throw new UsageError("There is no such file.");
      if (action === "read") return isImage(page?.text ?? "") ? "It is an image: use `look`." : { text: page?.text };
      if (action === "remove") await removePage(store, "file", name);
      else {
        await checkRoom(store, "file", name);
        await savePage(store, {
          kind: "file",
          name,
          text: cleaned(required(asked.text, "text")),
          at: now,
          private: seesAll(turn),
        });
      }
      await recordDeed(moment, turn, `${action === "write" ? "Wrote" : "Removed"} my file “${name}”.`);
      return { done: true };
    }),
});
