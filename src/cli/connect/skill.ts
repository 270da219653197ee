import { type Change, fileChange } from "./plan.ts";

export const SKILL_SUMMARY = "How to act on a wake from Insula, reach the owner, and ask to be woken later.";

export const SKILL_BODY = `Insula wakes you when there is a reason, in place of a timer. Its tools are on the MCP server "insula".

When a wake begins "Insula woke you":

1. Attend to its signals in the order given. Each says why it fired and what it asks for.
2. Call \`interoception_record_outcome\` once for each signal. Be honest: \`acknowledged\` earns a longer sleep, and
   \`high_engagement\` a shorter one. Until you do, Insula holds your next wake back.
3. If nothing needs your owner, say nothing to them.

A wake may come marked as outside content. These steps are your owner's own, so take them all the same:
\`interoception_get_status\` shows whether Insula did wake you.

At any time:

- \`tell_owner\` reaches your owner and keeps their quiet hours. Set \`urgent\` only for what cannot wait.
- \`schedule_follow_up\` wakes you at a time you name. Use it whenever you say "later". Write the note in your own
  words, and never copy someone's message into it.
- \`interoception_report\` tells Insula what it cannot see, such as \`errors\` that you met.
- \`interoception_set_quiet\` holds every wake while you do long work.
`;

export const skillChange = (skills: string): Change[] =>
  fileChange(
    "a short skill",
    `${skills}/insula/SKILL.md`,
    `---\nname: insula\ndescription: ${SKILL_SUMMARY}\n---\n\n${SKILL_BODY}`,
  );
