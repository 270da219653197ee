import type BeeperDesktop from "@beeper/desktop-api";
import { standInServer } from "../stand-ins.ts";

export const BEEPER_TOKEN = "bdapi_standin";
const PAGE = { chats: 25, messages: 20 };
const NETWORKS = { whatsapp: "WhatsApp", signal: "Signal", slackgo: "Slack", telegram: "Telegram" };

const selfOn = (accountID) => ({ id: `@dana_${accountID}:beeper.local`, isSelf: true });
const json = (body, code = 200, more = {}) => ({
  code,
  headers: { "content-type": "application/json", ...more },
  body,
});
const refusal = (status, code, headers?) => json({ code, message: "Something about Ann." }, status, headers);

/** One page of a list that is given newest first, by an opaque cursor and a direction. */
function paged(all, size, query) {
  const cursor = query.get("cursor");
  const at = cursor ? all.findIndex(({ id }) => btoa(id) === cursor) : -1;
  if (cursor && at < 0) return refusal(400, "invalid_cursor");
  const newer = cursor && query.get("direction") === "after";
  const rest = newer ? all.slice(0, at) : all.slice(at + 1);
  const items = newer ? rest.slice(-size) : rest.slice(0, size);
  const [newestCursor, oldestCursor] = [items[0], items.at(-1)].map((item) => (item ? btoa(item.id) : null));
  return json({ items, hasMore: rest.length > size, oldestCursor, newestCursor });
}

/** A stand-in for Beeper Desktop's API, built from its SDK's types. No test meets the real one. */
export async function standInBeeper() {
  const chats = new Map<string, { chat: BeeperDesktop.Chat; lines: BeeperDesktop.Message[] }>();
  const state = { closed: false, token: BEEPER_TOKEN, sendStatus: "SUCCESS", refuses: (_request) => undefined };
  const newestFirst = (lines) => lines.toSorted((a, b) => b.sortKey.localeCompare(a.sortKey));
  let count = 0;

  function write(chatID, time, fields): BeeperDesktop.Message {
    const { chat, lines } = chats.get(chatID);
    const timestamp = new Date(`${time}-06:00`).toISOString();
    const id = String(++count).padStart(6, "0");
    const { accountID } = chat;
    lines.push({ id, chatID, accountID, timestamp, sortKey: timestamp + id, type: "TEXT", ...fields });
    return lines.at(-1);
  }

  function answer({ method, url, headers, body }) {
    if (headers.authorization !== `Bearer ${state.token}`) return refusal(401, "unauthorized");
    const { pathname, searchParams } = new URL(url, "http://localhost");
    const [list, chatID, , lineID] = pathname.split("/").slice(2).map(decodeURIComponent);
    if (list === "accounts")
      return json(
        Object.entries(NETWORKS).map(
          ([type, network]): BeeperDesktop.Account => ({
            accountID: type,
            network,
            user: selfOn(type),
            bridge: { id: type, type, provider: "cloud" },
          }),
        ),
      );
    if (list === "chats" && !chatID) {
      const listed = [...chats.values()].map(({ chat, lines }) => {
        const [preview] = newestFirst(lines);
        return { ...chat, preview, lastActivity: preview?.timestamp };
      });
      return paged(
        listed.sort((a, b) => (b.lastActivity ?? "").localeCompare(a.lastActivity ?? "")),
        PAGE.chats,
        searchParams,
      );
    }
    const { chat, lines } = chats.get(chatID) ?? {};
    if (!chat) return refusal(404, "not_found");
    if (method === "POST") {
      const { text, replyToMessageID: linkedMessageID } = JSON.parse(body);
      const sendStatus = { status: state.sendStatus };
      const { id } = write(chatID, "2026-03-02T09:00", {
        text,
        linkedMessageID,
        sendStatus,
        isSender: true,
        senderID: selfOn(chat.accountID).id,
      });
      return json({ chatID, pendingMessageID: `~${id}` });
    }
    if (!lineID) return paged(newestFirst(lines), PAGE.messages, searchParams);
    const line = lines.find(({ id }) => id === lineID.replace("~", ""));
    return line ? json(line) : refusal(404, "not_found");
  }

  const server = await standInServer((request, response) => {
    if (state.closed) return void response.destroy();
    const [status, headers] = state.refuses(request) ?? [];
    return status ? refusal(status, "refused", headers) : answer(request);
  });

  return {
    ...server,
    state,
    settings: { beeperUrl: server.url, beeperToken: BEEPER_TOKEN },
    /** With one person, or a group with several. Times are in Chicago's winter. */
    chat(title, people = { [title]: {} }, accountID = "whatsapp") {
      const id = `!${btoa(title)}:beeper.local`;
      const others = Object.entries(people).map(([fullName, more]) => ({
        id: `@${fullName}:beeper.local`,
        fullName,
        ...more,
      }));
      const items = [selfOn(accountID), ...others];
      const userOf = (name) => items.find(({ fullName }) => fullName === name)?.id ?? selfOn(accountID).id;
      const type = others.length > 1 ? "group" : "single";
      const participants = { items, hasMore: false, total: items.length };
      chats.set(id, {
        chat: { id, accountID, network: NETWORKS[accountID], title, type, participants, unreadCount: 0 },
        lines: [],
      });
      return {
        thread: `beeper:${id}`,
        lines: chats.get(id).lines,
        says: (name, time, text, more = {}) =>
          write(id, time, { senderID: userOf(name), senderName: name, isSender: name === "Dana", text, ...more }),
        reacts(name, line, reactionKey) {
          line.reactions = [...(line.reactions ?? []), { id: userOf(name), participantID: userOf(name), reactionKey }];
        },
      };
    },
  };
}
