import type { Attempt } from "./phone.ts";

/** The thread of the owner's own chat with Insula, where Insula has an account or a number of its own. */
export const OWN_THREAD = "insula";

/** Where Insula writes as the owner, its line comes back as theirs. This opening tells everyone, Insula too, whose it is. */
export const OWN_MARK = "Insula: ";

/** A chat, named as its messages name it. */
export interface Chat {
  source: string;
  thread: string;
}

export interface Reply extends Chat {
  /** The same for every try, for receivers that drop duplicates. */
  key: string;
  text: string;
  /** The id of the message that it answers. */
  replyTo?: string;
}

/** A way to write in chats. Whether Insula may is decided before a reply gets here. */
export interface ChatTransport {
  /** Of several transports, the first that reaches a chat is used. */
  reaches(chat: Chat): boolean;
  /** True for the owner's own chat with Insula, which `send_message` refuses. */
  isOwnersOwn?(chat: Chat): boolean;
  /** True for a line in the owner's name that Insula itself sent, where a chat gives those back. */
  sentIt?(line: Chat & { text: string }): boolean;
  /** Gives up within a minute and a half. A rejection counts as "unconfirmed". */
  send(reply: Reply): Promise<Attempt>;
}

export const chatKey = ({ source, thread }: Chat): string => JSON.stringify([source, thread]);
