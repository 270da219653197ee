import { type OpenAPIHono, z } from "@hono/zod-openapi";
import type { Bookmark } from "../port/looking-back.ts";
import type { PassKind } from "../port/passes.ts";
import type { MindPort } from "../port/port.ts";
import type { TokenRole } from "../settings/tokens.ts";
import { Refusal, STATUSES } from "./refusals.ts";

/** Whose mind a token opens, and as whom. */
export interface Caller {
  role: TokenRole | Exclude<PassKind, "session">;
  mind: MindPort;
}

/** Under /api and at /mcp, `context.var.mind` is the caller's own. A route knows no other. */
export type Routes = OpenAPIHono<{ Variables: Caller }>;

export const json = <Schema extends z.ZodType>(description: string, schema: Schema) => ({
  description,
  content: { "application/json": { schema } },
});

export const jsonBody = <Schema extends z.ZodType>(schema: Schema) => ({
  body: { required: true, content: { "application/json": { schema } } },
});

const error = z.object({
  error: z.string().describe("For a person. Its wording may change."),
  code: z.enum(Object.keys(STATUSES)),
  fields: z.array(z.object({ field: z.string(), problem: z.string() })).optional(),
});

export const problem = (description: string) => json(description, error);

/** What any route behind the token may answer. */
export const REFUSALS = {
  400: problem("The request is wrong, and changed nothing."),
  401: problem("The token is missing or wrong."),
};

export const time = z.iso.datetime();

export const limit = (fallback: number) => z.coerce.number().int().min(1).max(1000).default(fallback);

export const bookmark = z
  .string()
  .regex(/^-?\d{1,15}_./, "must be the last page's next")
  .transform((text): Bookmark => ({ at: Number.parseInt(text, 10), id: text.slice(text.indexOf("_") + 1) }))
  .optional()
  .describe("The last page's `next`.");

/** The `next` of a page. */
export const bookmarkText = (next: Bookmark | undefined): string | null => (next ? `${next.at}_${next.id}` : null);

export const byId = { params: z.object({ id: z.string() }) };

/** What was looked up, or a 404 that says where to find the ids. */
export function found<Thing>(thing: Thing | undefined | false, listedAt: string): Exclude<Thing, false> {
  if (thing === undefined || thing === false)
    throw new Refusal("not_found", `There is nothing with that id. ${listedAt} lists them.`);
  return thing as Exclude<Thing, false>;
}

export const REFUSALS_BY_ID = { ...REFUSALS, 404: problem("There is nothing with that id.") };

export const listOf = <Schema extends z.ZodType>(item: Schema) => ({
  200: json("The list.", z.object({ items: z.array(item) })),
  ...REFUSALS,
});

export const REMOVED = { 200: json("It is gone.", z.object({ removed: z.literal(true) })), ...REFUSALS_BY_ID };

/** `DELETE list/{id}`. `remove` gives false when there is no such thing. */
export function removalRoute(
  routes: Routes,
  { list, summary }: { list: string; summary: string },
  remove: (mind: MindPort, id: string) => Promise<boolean>,
): void {
  routes.openapi(
    { method: "delete", path: `${list}/{id}`, summary, request: byId, responses: REMOVED },
    async (context) => {
      const removed = await remove(context.var.mind, context.req.valid("param").id);
      return context.json({ removed: found(removed, list) }, 200);
    },
  );
}
