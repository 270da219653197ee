// Settings lists these at every visit, so a check and its libraries are loaded only when it is run.
import { NO_SOURCES, namedApart, sourcesFrom } from "../run/daemon/source-edges.ts";
import type { Config, SettingName } from "../settings/all.ts";
import type { Answers, Step } from "./answers.ts";
import type { Changes, SetUpBackend } from "./backend.ts";
import { accountsWith, calendarAnswers, calendarId, mailAnswers, mailId } from "./saved-accounts.ts";
import type { Work } from "./steps.ts";

/** A source, a channel or a model that is set. Nothing in it that is shown is a secret. */
export interface Connection {
  id: string;
  kind: "source" | "channel" | "model";
  /** A source's is its listener's. */
  name: string;
  about?: string;
  /** Where this may not be set, it can only be tested. */
  setting: SettingName;
  /** The step that mends it, and the answers that need not be typed again. */
  step: Step;
  answers: Answers;
  test: Work;
  removal(): Changes | Promise<Changes>;
}

type Source = Omit<Connection, "kind" | "name"> & { alone: Partial<Config> };

const unset = (...names: SettingName[]): Changes => Object.fromEntries(names.map((name) => [name, undefined]));

/** In the order of the daemon's listeners. */
function sourcesIn(config: Config, backend: SetUpBackend): Source[] {
  const file = (setting: "contacts" | "imessage" | "watchFolder", step: Step, answers: Answers = {}): Source[] => {
    const alone = { [setting]: config[setting] };
    const test: Work = async (ask) => ask.good(await (await import("./files.ts")).tryFile(ask, alone));
    return config[setting] ? [{ id: setting, setting, step, answers, alone, test, removal: () => unset(setting) }] : [];
  };
  const calendars = config.calendarUrl.map(
    (account): Source => ({
      id: calendarId(account),
      setting: "calendarUrl",
      step: "calendar",
      answers: calendarAnswers(account),
      alone: { calendarUrl: [account] },
      test: async (ask) => ask.good(await (await import("./calendar.ts")).tryCalendar(ask, account)),
      removal: () => accountsWith(backend, "calendarUrl", undefined, calendarId(account)),
    }),
  );
  const mailboxes = config.imapUrl.map(
    (account): Source => ({
      id: mailId(account),
      setting: "imapUrl",
      step: "mail",
      answers: mailAnswers(account),
      alone: { imapUrl: [account] },
      test: async (ask) => (await import("./mail.ts")).tryMail(ask, account),
      removal: () => accountsWith(backend, "imapUrl", undefined, mailId(account)),
    }),
  );
  const beeper: Source = {
    id: "beeper",
    setting: "beeperToken",
    step: "beeper",
    answers: {},
    alone: { beeperToken: config.beeperToken },
    test: async (ask) => ask.good(await (await import("./beeper.ts")).tryBeeper(ask, config)),
    removal: () => unset("beeperToken", "beeperReplies"),
  };
  return [
    ...file("contacts", "contacts"),
    ...calendars,
    ...mailboxes,
    ...file("imessage", "messages", { imessage: "yes" }),
    ...(config.beeperToken ? [beeper] : []),
    ...file("watchFolder", "watch-folder"),
  ];
}

async function named(sources: Source[], config: Config, { io }: SetUpBackend): Promise<Connection[]> {
  const listed: Connection[] = [];
  for (const { alone, ...source } of sources) {
    const [listener] = await sourcesFrom({ ...config, ...NO_SOURCES, ...alone }, io);
    if (listener) listed.push({ ...source, kind: "source", name: listener.name });
  }
  return namedApart(listed);
}

/** Web Push has no settings of its own: each device turns it on, tests it and turns it off. */
const CHANNELS = [
  { id: "ntfy", name: "ntfy", settings: ["ntfyUrl"] },
  { id: "telegram", name: "Telegram", settings: ["telegramToken", "telegramOwner"] },
  { id: "imessage_self", name: "iMessage", settings: ["imessageSelf"] },
  { id: "twilio", name: "Text messages", settings: ["twilioToken", "twilioSid", "twilioFrom", "twilioTo"] },
] as const;

const channelsIn = (config: Config): Connection[] =>
  CHANNELS.filter(({ settings }) => config[settings[0]]).map(({ id, name, settings }) => ({
    id,
    kind: "channel",
    name,
    about: config.ownerChannel === id ? "Pushes go here." : "Pushes do not go here.",
    setting: settings[0],
    step: "channel",
    answers: { channel: id },
    async test(ask) {
      await (await import("./channel.ts")).tryPhone(ask, { ownerChannel: id });
      ask.good("A test is on its way to your phone.");
    },
    removal: () => ({ ...unset(...settings), ...(config.ownerChannel === id && unset("ownerChannel")) }),
  }));

function modelIn(config: Config): Connection[] {
  const name = config.model ?? config.noticerModel;
  const test: Work = async (ask) => (await import("./model.ts")).tryModel(ask, config);
  if (!name) return [];
  return [
    {
      id: "model",
      kind: "model",
      name,
      setting: "model",
      step: "model",
      answers: {},
      test,
      removal: async () => (await import("./model.ts")).NO_MODEL,
    },
  ];
}

export async function connectionsOf(backend: SetUpBackend): Promise<Connection[]> {
  const config = backend.config();
  return [...(await named(sourcesIn(config, backend), config, backend)), ...channelsIn(config), ...modelIn(config)];
}
