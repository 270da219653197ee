import { EventEmitter } from "node:events";
import type { Message } from "../../src/events/event.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../src/events/time.ts";
import { BINS } from "../oracle/mail.ts";
import type { Caller } from "./machine.ts";
import { nowAndThen, type WorldContext } from "./stage.ts";
import { rawMail } from "./stories.ts";

interface Mail {
  message: Message;
  folder: string;
  uid: number;
  arrivedAt: number;
}

const USES: Record<string, string[]> = {
  INBOX: [],
  Sent: ["\\Sent"],
  Receipts: [],
  Trash: ["\\Trash"],
  Junk: ["\\Junk"],
};
const FOR_RECEIVED = ["INBOX", "Receipts", ...BINS];

const failure = (fields: object) => Object.assign(new Error("It failed."), fields);

/** An IMAP account, in which the owner and their filters move mail about, and whose folders may be renumbered. */
export class MailServer {
  readonly #stage: WorldContext;
  readonly #troubled: () => boolean;
  readonly #mails: Mail[] = [];
  readonly #folders = new Map(Object.keys(USES).map((path) => [path, { uidValidity: 1, uidNext: 1 }]));

  constructor(stage: WorldContext, troubled: () => boolean) {
    this.#stage = stage;
    this.#troubled = troubled;
    nowAndThen(stage, 8 * HOUR, () => this.#moveOne());
    nowAndThen(stage, 15 * DAY, () => this.#renumber(stage.dice.pick(Object.keys(USES))));
  }

  deliver(message: Message): void {
    const { timeline, dice } = this.#stage;
    const mail = { message, folder: "", uid: 0, arrivedAt: timeline.now };
    this.#mails.push(mail);
    this.#put(mail, message.fromOwner ? "Sent" : dice.chance(0.1) ? "Receipts" : "INBOX");
  }

  #numbers = (path: string) => this.#folders.get(path) ?? { uidValidity: 0, uidNext: 0 };
  #mailsIn = (path: string) => this.#mails.filter(({ folder }) => folder === path);

  #put(mail: Mail, folder: string): void {
    Object.assign(mail, { folder, uid: this.#numbers(folder).uidNext++ });
    this.#stage.oracle.mail.put(mail.message, folder);
  }

  /** Mostly one that says something, or that was lately thrown away. */
  #moveOne(): void {
    const { oracle, dice } = this.#stage;
    const recent = this.#mails.filter(({ folder }) => folder !== "Sent").slice(-25);
    const binned = recent.filter(({ folder }) => BINS.includes(folder));
    const among = dice.pick([recent, binned, recent.filter(({ message }) => message.text.length > 25)]);
    const mail: Mail | undefined = dice.pick(among);
    if (!mail) return;
    oracle.count("mails moved");
    this.#put(mail, dice.pick(FOR_RECEIVED.filter((folder) => folder !== mail.folder)));
  }

  #renumber(path: string): void {
    const numbers = Object.assign(this.#numbers(path), { uidNext: 1 });
    numbers.uidValidity += 1;
    for (const mail of this.#mailsIn(path).reverse()) mail.uid = numbers.uidNext++;
  }

  /** As much of an `ImapFlow` as the mail source uses. Only a login that `isRight` is let in. */
  client({ wait }: Caller, isRight: () => boolean) {
    const { timeline, dice, endAt, tempt } = this.#stage;
    const mishap = this.#troubled() && dice.pick(["refuses", "hangs", "cuts", "throws", "slow"] as const);
    let [path, openedUnder, commandsLeft] = ["", 0, dice.between(1, 12)];
    const line = Object.assign(new EventEmitter(), {
      usable: true,
      mailbox: { flags: new Set<string>(), exists: 0 },
      close(): void {
        line.usable = false;
      },
    });
    /** A server hangs up on whoever has a folder open while it is renumbered. */
    const stillOpen = () => {
      if (openedUnder !== this.#numbers(path).uidValidity) throw failure({ code: "NoConnection" });
      return this.#mailsIn(path);
    };

    const command =
      <Args extends unknown[], Result>(answer: (...args: Args) => Result) =>
      async (...args: Args) => {
        commandsLeft -= 1;
        if (mishap === "slow") await wait(dice.between(SECOND, 15 * SECOND));
        if (mishap === "hangs" && commandsLeft === 0) await wait(dice.between(4 * MINUTE, 10 * HOUR));
        if (mishap === "throws" && commandsLeft === 0)
          throw new Error(`cannot parse: ${this.#mails.at(-1)?.message.text}`);
        if (mishap === "cuts" && commandsLeft === 0) line.close();
        if (!line.usable) throw failure({ code: "NoConnection" });
        if (timeline.now < endAt && dice.chance(0.01)) this.#moveOne();
        return answer(...args);
      };

    return Object.assign(line, {
      capabilities: new Set<string>(),
      async connect() {
        await wait(0);
        if (mishap === "refuses") throw failure({ code: "ECONNREFUSED" });
        if (!isRight()) throw failure({ authenticationFailed: true, responseStatus: "NO" });
      },
      logout: async () => {},
      list: command(() =>
        Object.entries(USES).map(([path, flags]) => ({ path, name: path, parent: [], flags: new Set(flags) })),
      ),
      status: command((path: string) => ({ ...this.#numbers(path) })),
      mailboxOpen: command((opened: string) => {
        path = opened;
        line.mailbox.exists = this.#mailsIn(path).length;
        openedUnder = this.#numbers(path).uidValidity;
        return { ...this.#numbers(path), exists: line.mailbox.exists };
      }),
      search: command(({ uid = "1:Infinity", since }: { uid?: string; since?: Date }) => {
        const [from = 0, to = 0] = uid.split(":").map(Number);
        const found = stillOpen().filter((mail) => mail.uid >= from && mail.uid <= to);
        return found.filter(({ arrivedAt }) => arrivedAt >= Number(since ?? 0)).map((mail) => mail.uid);
      }),
      fetchAll: command((uids: string, wanted: { source?: unknown }) => {
        const asked = new Set(uids.split(",").map(Number));
        if (wanted.source) tempt();
        return stillOpen()
          .filter(({ uid }) => asked.has(uid))
          .map(({ uid, message, arrivedAt }) => ({
            uid,
            internalDate: new Date(arrivedAt),
            headers: `Message-ID: <${message.id}>`,
            source: wanted.source && rawMail(message),
          }));
      }),
    });
  }
}
