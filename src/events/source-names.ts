const NAMES = new Map([
  ["whatsapp", "WhatsApp"],
  ["imessage", "iMessage"],
  ["telegram", "Telegram"],
  ["sms", "SMS"],
  ["signal", "Signal"],
  ["slack", "Slack"],
  ["messenger", "Messenger"],
  ["instagram", "Instagram"],
  ["discord", "Discord"],
  ["linkedin", "LinkedIn"],
  ["beeper", "Beeper"],
]);

/** A source as people write it. */
export const sourceName = (source: string): string => NAMES.get(source) ?? source;

/** How the thread and the id of a line that came through Beeper begin. Its source is the chat's own network. */
export const VIA_BEEPER = "beeper:";

export const isViaBeeper = ({ thread }: { thread: string }): boolean => thread.startsWith(VIA_BEEPER);
