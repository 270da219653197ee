const NAMES = new Map([
  ["whatsapp", "WhatsApp"],
  ["imessage", "iMessage"],
  ["telegram", "Telegram"],
  ["sms", "SMS"],
]);

/** A source as people write it. */
export const sourceName = (source: string): string => NAMES.get(source) ?? source;
