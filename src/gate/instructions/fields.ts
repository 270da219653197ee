import type { Effect, Rule } from "./rule.ts";

type Field = keyof Rule;

const STANDING: Field[] = ["about", "except", "days", "hours", "outside", "from", "until"];
const SCHEDULED: Field[] = ["at", "repeat", "days", "from", "until"];

/** The fields that each effect reads, and those that it cannot do without. */
export const RULE_FIELDS: Record<Effect, { takes: Field[]; needs?: [Field, string] }> = {
  "leave-alone": { takes: STANDING },
  "never-push": { takes: STANDING },
  wait: { takes: STANDING },
  "always-push": { takes: [...STANDING, "anyHour"] },
  vip: { takes: [...STANDING, "anyHour"] },
  "right-away": { takes: [...STANDING, "anyHour", "once"] },
  lead: { takes: ["about", "except", "from", "until", "leadMinutes"], needs: ["leadMinutes", "How long before?"] },
  remind: { takes: [...SCHEDULED, "text"] },
  await: { takes: ["about", "at", "text", "push"], needs: ["at", "By when should they have replied?"] },
  "loose-ends": { takes: SCHEDULED },
  group: { takes: ["about", "text"], needs: ["text", "What is the group called?"] },
};
