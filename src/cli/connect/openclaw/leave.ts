import { join } from "node:path";
import { openClawFiles } from "../../openclaw/files.ts";
import { heartbeatOf, isOff, ON_WAKE, OTHERWISE } from "../../openclaw/heartbeat.ts";
import { type DisconnectPlanner, fileRemoval } from "../plan.ts";
import { type Edit, reversed, valueAt } from "../record.ts";
import { settingsChange } from "./patch.ts";

const SERVER = ["mcp", "servers", "insula"];

/** A section that the removals would leave empty goes whole: even an empty `heartbeat` changes who has one. */
function withoutHusks(edits: Edit[], held: (path: string[]) => unknown): Edit[] {
  const removes = (path: string[]) => edits.some((edit) => edit.value === undefined && `${edit.path}` === `${path}`);
  const emptied = (path: string[]): boolean => {
    const keys = Object.keys(Object(held(path)));
    return (
      removes(path) ||
      (keys.length > 0 && keys.every((key) => held(path)?.constructor === Object && emptied([...path, key])))
    );
  };
  const widened = edits.map((edit) => {
    const shallowest = Math.max(0, edit.path.indexOf("heartbeat")) + 1;
    const section = edit.path.map((_, depth) => edit.path.slice(0, shallowest + depth)).find(emptied);
    return section ? { path: section } : edit;
  });
  return [...new Map(widened.map((edit) => [`${edit.path}`, edit])).values()];
}

/** Insula's server and its sentence are known by sight, so they go even where the owner has since edited them. */
export const leaveOpenClaw: DisconnectPlanner = async ({ agent, theirs, files }, io) => {
  const { state, path, settings } = openClawFiles(io.env);
  const heartbeat = heartbeatOf(settings, String(agent.agentId ?? "main"));
  const held = (at: string[]) => valueAt(settings, at);
  const recorded = (last: string) => theirs.find((edit) => edit.path.at(-1) === last);
  const edits: Edit[] = reversed(
    theirs.filter((edit) => edit.path[0] === "hooks"),
    held,
  );
  // Hooks that the owner has put to other uses since must go on working.
  const inUse = ["mappings", "presets", "gmail"].some((key) => held(["hooks", key]));
  const undone = edits.filter((edit) => !inUse || edit.path[1] === "internal");
  if (held(SERVER)) undone.push({ path: SERVER });

  if (heartbeat.prompt?.includes(ON_WAKE)) {
    const rest = heartbeat.prompt.replace(ON_WAKE, "").trim();
    const inherited = recorded("prompt")?.value === heartbeat.prompt && recorded("prompt")?.was === undefined;
    undone.push({ path: [...heartbeat.path, "prompt"], value: inherited || rest === OTHERWISE ? undefined : rest });
  }

  const pace = recorded("every")?.was;
  const staysOff = isOff(heartbeat.every) && isOff(pace);
  if (isOff(heartbeat.every) && !staysOff) {
    const every = [...heartbeat.path, "every"];
    const shared = ["agents", "defaults", "heartbeat", "every"];
    undone.push({ path: isOff(held(every)) ? every : shared, value: pace });
  }

  const skill = join(state, "skills", "insula", "SKILL.md");
  const unrecorded = files.some((file) => file.path === skill) ? [] : fileRemoval({ path: skill });
  return {
    changes: [...settingsChange(path, withoutHusks(undone, held), io), ...unrecorded],
    advice: [staysOff ? "OpenClaw's own timer was off before, and stays off." : "OpenClaw's own timer is on."],
  };
};
