// As much of Beeper's answers as Insula reads. The SDK types them and checks nothing.
import { z } from "zod";

const words = z.string().nullish();
const flag = z.boolean().nullish();
const instant = z.string().transform(Date.parse).pipe(z.number());

const user = z.object({ id: z.string(), fullName: words, phoneNumber: words, email: words, isSelf: flag });

export const accountsShape = z.array(
  z.object({
    accountID: z.string(),
    network: words,
    user: user.nullish(),
    bridge: z.object({ type: words }).nullish(),
  }),
);

export const chatShape = z.object({
  id: z.string(),
  accountID: z.string(),
  network: words,
  title: words,
  type: z.string(),
  participants: z.object({ items: z.array(user) }),
  isReadOnly: flag,
  lastActivity: instant.nullish(),
  preview: z.object({ id: z.string() }).nullish(),
});

export const messageShape = z.object({
  id: z.string(),
  senderID: z.string(),
  senderName: words,
  timestamp: instant,
  type: words,
  text: words,
  isSender: flag,
  isDeleted: flag,
  isHidden: flag,
  linkedMessageID: words,
  sendStatus: z.object({ status: z.string() }).nullish(),
  attachments: z
    .array(z.object({ type: words, fileName: words, transcription: z.object({ transcription: words }).nullish() }))
    .nullish(),
  reactions: z.array(z.object({ participantID: z.string(), reactionKey: z.string() })).nullish(),
});

export type Account = z.output<typeof accountsShape>[number];
export type BeeperChat = z.output<typeof chatShape>;
export type BeeperMessage = z.output<typeof messageShape>;
