import type { Config } from "../settings/all.ts";
import { checkedSetting } from "../settings/load.ts";
import type { Interview } from "./interview.ts";

export async function tryBeeper(ask: Interview, { beeperUrl: url, beeperToken: token = "" }: Config): Promise<string> {
  const { checkBeeper } = await import("../sources/beeper/client.ts");
  const networks = await ask.while("Asking Beeper", () => checkBeeper({ url, token }, ask.io));
  return networks.length > 0 ? `Beeper carries ${networks.join(", ")}.` : "Beeper answers, but has no account yet.";
}

export async function beeper(ask: Interview): Promise<void> {
  const { beeperToken: saved, beeperUrl: usual } = ask.config();
  const wanted = saved ? "Change Beeper's token?" : "Hear WhatsApp, Signal, Slack and more, through Beeper Desktop?";
  if (!(await ask.wants("beeper-token", wanted))) return;
  const beeperToken = await ask.ask({
    flag: "beeper-token",
    check: (answer) => checkedSetting("beeperToken", { value: answer.trim(), where: "That" }),
    message: "Beeper's access token",
    about:
      "Install Beeper Desktop from https://www.beeper.com, add your chats to it, and leave it running. In its " +
      'Settings, under Integrations or Developers, turn the API on and press + beside "Approved connections".',
    secret: true,
  });
  const address = ask.backend.maySet("beeperUrl") && {
    beeperUrl: await ask.setting("beeperUrl", {
      flag: "beeper-url",
      message: "Where its API answers",
      otherwise: usual,
    }),
  };
  const found = await tryBeeper(ask, ask.config({ beeperToken, ...address }));
  const replies = await ask.choose(
    "beeper-replies",
    "May Insula write in those chats?",
    { no: ["No", "it only reads"], yes: ["Yes", "it may reply there, and a reply is sent from your own account"] },
    ask.config().beeperReplies === "on" ? "yes" : "no",
  );
  await ask.save({ beeperToken, ...address, beeperReplies: replies === "yes" ? "on" : undefined });
  ask.good(found);
}
